package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
	"spiderbot/render"
)

// dueTip returns a tip that the player has not had and that this board gives
// cause for, or zero. Of two, the one whose moment passes sooner comes first.
func dueTip(g play.Game) play.Tip {
	unshown := func(tip play.Tip) bool { return g.TipsShown&tip == 0 }
	switch {
	case g.Table != nil || g.Status != play.Playing || g.Stuck() || g.BackAndForth || g.Unfillable():
		return 0
	case unshown(play.TipFinishedRun) && g.Last.Completed != 0:
		return play.TipFinishedRun
	case unshown(play.TipDeal) && g.Last.Action.Kind == engine.DealRow:
		return play.TipDeal
	case unshown(play.TipFirstBoard):
		return play.TipFirstBoard
	case unshown(play.TipEmptyColumn) && g.View.EmptyColumns() != 0 && g.View.DealsLeft > 0:
		return play.TipEmptyColumn
	case unshown(play.TipFold) && !g.Settings.TextBoard && render.Folds(g.View):
		return play.TipFold
	}
	return 0
}

// boardWithTip is board, with any tip that is due.
func (r *request) boardWithTip(g play.Game, note string) screen {
	tip := dueTip(g)
	if tip == 0 {
		return r.board(g, note)
	}
	// A tip that cannot be recorded waits for its next chance.
	if first, _ := r.play.TakeTip(r.ctx, r.who, tip); !first {
		return r.board(g, note)
	}
	s := r.boardPlus(g, note, r.labelsButton(g).onlyIf(tip == play.TipFirstBoard))
	s.banner = r.words.Tip(tip)
	s.note = say.Lines(s.note, s.banner)
	return s
}

// labelsButton offers the other way to label moves.
func (r *request) labelsButton(g play.Game) button {
	if g.Settings.CardLabels {
		return newButton(r.say(say.ByColumn), doLabels, g.Ref, numbers(0))
	}
	return newButton(r.say(say.ByCard), doLabels, g.Ref, numbers(1))
}

func (r *request) switchLabels(g play.Game) (_ discord.Reply, err error) {
	g.Settings, err = r.play.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.CardLabels = r.button.arg == numbers(1) })
	if err != nil {
		return discord.Reply{}, err
	}
	note := say.LabelsByColumn
	if g.Settings.CardLabels {
		note = say.LabelsByCard
	}
	return r.show(g, r.boardPlus(g, r.say(note), r.labelsButton(g)))
}

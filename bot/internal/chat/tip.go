package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/render"
)

const doLabels widget.Verb = "labels" // 1 by card, 0 by column

var tipRoutes = []route{
	{verb: doLabels, run: ofPressedGame(switchLabels)},
}

// boardWithTip is board, with any tip that is due.
func boardWithTip(r *request, g play.Game, note string) screen {
	tip := r.games.TakeTip(r.ctx, r.who, g, func() bool { return !g.Settings.TextBoard && render.Folds(g.View) })
	s := boardPlus(r, g, note, labelsButton(r, g).OnlyIf(tip == play.TipFirstBoard))
	if tip != 0 {
		s.banner = r.words.Tip(tip)
		s.note = say.Lines(s.note, s.banner)
	}
	return s
}

// labelsButton offers the other way to label moves.
func labelsButton(r *request, g play.Game) widget.Button {
	if g.Settings.CardLabels {
		return widget.New(r.say(say.ByColumn), doLabels, g.Ref, widget.Numbers(0))
	}
	return widget.New(r.say(say.ByCard), doLabels, g.Ref, widget.Numbers(1))
}

func switchLabels(r *request, g play.Game) (_ discord.Reply, err error) {
	g.Settings, err = r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.CardLabels = r.button.Arg == widget.Numbers(1) })
	if err != nil {
		return discord.Reply{}, err
	}
	note := say.LabelsByColumn
	if g.Settings.CardLabels {
		note = say.LabelsByCard
	}
	return r.show(g, boardPlus(r, g, r.say(note), labelsButton(r, g)))
}

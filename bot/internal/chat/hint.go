package chat

import (
	"errors"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doHint     widget.Verb = "hint" // nothing, or which hint, from 0
	doPlan     widget.Verb = "plan" // the same
	doUnranked widget.Verb = "unranked!"
)

var hintRoutes = []route{
	{verb: doHint, run: ofUnchangedGame(showHint)},
	{verb: doHint, scope: widget.Shared, run: ofUnchangedGame(showHint), reply: forPlayer},
	{verb: doPlan, run: playPlan, harmless: true},
	{verb: doUnranked, run: goUnranked},
}

// showHint draws one hint and gives its reason. The third row holds the first move
// of every hint, and Hint steps on to the next.
func showHint(r *request, g play.Game) (discord.Reply, error) {
	hinted, hints, err := r.games.Hints(r.ctx, r.who, g.Ref)
	switch {
	case errors.Is(err, play.ErrNoHintsLeft):
		return r.show(g, r.ask(g, r.say(say.AskUnranked), on(g, r.say(say.GoUnranked), doUnranked)))
	case err != nil:
		return discord.Reply{}, err
	}
	g = hinted
	c, text := r.pad(g).usual(), r.words.NoHint(g)
	if len(hints) > 0 {
		shown := indexIn(r.button.Arg, len(hints))
		c.third, c.plan = nil, hints[shown].Line
		for _, h := range hints {
			if h.Action.Kind == engine.Move {
				c.third = append(c.third, h.Action)
			}
		}
		next := (shown + 1) % len(hints)
		c.hint = widget.New(r.words.NextHint(shown, len(hints)), doHint, g.Ref, strconv.Itoa(next)).In(widget.Steps).OnlyIf(len(hints) > 1)
		c.extra, text = planButton(r, g, shown, c.plan), r.words.Hint(g.Board, hints[shown])
	}
	c.prompt = text
	return r.show(g, boardOf(r, c, g, ""))
}

func planButton(r *request, g play.Game, hint int, plan engine.Line) widget.Button {
	return widget.New(r.words.PlanLabel(len(plan)), doPlan, g.Ref, strconv.Itoa(hint)).Styled(discord.Success).OnlyIf(len(plan) > 1 && !shared.Of(g).Record.Turns)
}

func playPlan(r *request) (discord.Reply, error) {
	g, err := r.games.PlayPlan(r.ctx, r.who, r.button.Game, indexIn(r.button.Arg, widget.PerRow))
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, r.words.PlayedAll(g.Revision-r.button.Game.Revision, g))
}

func goUnranked(r *request) (discord.Reply, error) {
	g, err := r.games.GoUnranked(r.ctx, r.who, r.button.Game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.WentUnranked)))
}

package chat

import (
	"cmp"
	"errors"
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doHint     widget.Verb = "hint" // nothing, or askFirst
	doPlan     widget.Verb = "plan"
	doUnranked widget.Verb = "unranked!"
)

var hintRoutes = []route{
	{verb: doHint, run: ofUnchangedGame(showHint)},
	{verb: doPlan, run: playPlan, harmless: true},
	{verb: doUnranked, run: goUnranked},
}

// hintButton asks first if a second tap could spend one of a ranked attempt's
// few hints. The board's own actions leave it where it was.
func hintButton(r *request, g play.Game) widget.Button {
	steady := slices.Contains([]widget.Verb{doMove, doDeal, doHint, doPlan}, r.button.Verb)
	exposed := g.HintsLeft > 0 && r.in.Ephemeral && !steady && r.tapped().Meets(widget.BoardsHint)
	return wary(g, r.words.HintLabel(g), doHint, exposed).Icon(widget.IconHint)
}

// showHint draws the hints on the table and puts them on the third row, in order.
// A number on the buttons would widen them, and wrap the row on a phone.
func showHint(r *request, g play.Game) (discord.Reply, error) {
	if r.button.Arg == askFirst {
		return r.show(g, r.ask(question{
			text: r.words.AskHint(g), yes: []widget.Button{on(g, r.say(say.ReallyHint), doHint).Styled(discord.Success)}, back: backButton(r, g),
		}))
	}
	hinted, hints, err := r.games.Hints(r.ctx, r.who, g.Ref)
	switch {
	case errors.Is(err, play.ErrNoHintsLeft):
		return askUnranked(r, g)
	case err != nil:
		return discord.Reply{}, err
	}
	g = hinted
	c := r.pad(g).usual()
	var arrows []engine.Action
	c.third = nil
	if len(hints) == 0 && !g.Unfillable() && !g.DeadEnd() {
		c.third = waysOut(r, g) // Only pointless moves are left, which is as good as stuck.
	}
	for _, h := range hints {
		arrows = append(arrows, h.Action)
		c.third = append(c.third, r.pad(g).moveButton(h.Action).Styled(discord.Success))
	}
	if len(hints) > 0 && len(hints[0].Line) > 1 && len(g.Finish) == 0 {
		c.extra = on(g, r.words.PlanLabel(len(hints[0].Line)), doPlan).Styled(discord.Success)
	}
	s := boardOf(r, c, g, r.words.Hints(hints, g))
	s.banner = cmp.Or(s.banner, r.words.Hints(hints[:min(len(hints), 1)], g))
	s.arrows = arrows
	return r.show(g, s)
}

func playPlan(r *request) (discord.Reply, error) {
	g, err := r.games.PlayPlan(r.ctx, r.who, r.button.Game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, r.words.PlayedAll(g.Revision-r.button.Game.Revision, g))
}

// askUnranked offers more hints, at the price of the ranked attempt.
func askUnranked(r *request, g play.Game) (discord.Reply, error) {
	return r.show(g, r.ask(question{
		text: r.say(say.AskUnranked), yes: []widget.Button{on(g, r.say(say.GoUnranked), doUnranked)}, back: on(g, r.say(say.StayRanked), doBoard),
	}))
}

func goUnranked(r *request) (discord.Reply, error) {
	g, err := r.games.GoUnranked(r.ctx, r.who, r.button.Game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.WentUnranked)))
}

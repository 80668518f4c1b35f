package bot

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// hintSpot is where Hint stands on a board.
var hintSpot = spot{span{3, math.MaxInt}, span{1, 3}}

// hintButton asks first if a second tap could spend one of a ranked attempt's
// few hints. The board's own actions leave it where it was.
func (r *request) hintButton(g play.Game) button {
	steady := slices.Contains([]verb{doMove, doDeal, doHint, doPlan}, r.button.verb)
	exposed := g.HintsLeft > 0 && r.in.Ephemeral && !steady && r.tapped().meets(hintSpot)
	return wary(g, r.words.HintLabel(g), doHint, exposed).icon(iconHint)
}

// hint draws the hints on the table and puts them on the third row, in order.
// A number on the buttons would widen them, and wrap the row on a phone.
func (r *request) hint(g play.Game) (discord.Reply, error) {
	if r.button.arg == askFirst {
		return r.show(g, r.ask(question{
			text: r.words.AskHint(g), yes: []button{on(g, r.say(say.ReallyHint), doHint).styled(discord.Success)}, back: r.backButton(g),
		}))
	}
	hinted, hints, err := r.play.Plans(r.ctx, r.who, g.Ref)
	switch {
	case errors.Is(err, play.ErrNoHintsLeft):
		return r.askUnranked(g)
	case err != nil:
		return discord.Reply{}, err
	}
	g = hinted
	c := r.usual(g)
	var arrows []engine.Action
	c.third = nil
	if len(hints) == 0 && !g.Unfillable() && !g.Stuck() && !g.BackAndForth {
		c.third = r.waysOut(g) // Only pointless moves are left, which is as good as stuck.
	}
	for _, h := range hints {
		arrows = append(arrows, h.Action)
		c.third = append(c.third, r.moveButton(g, h.Action).styled(discord.Success))
	}
	if len(hints) > 0 && len(hints[0].Line) > 1 && len(g.Finish) == 0 {
		c.extra = on(g, r.words.PlanLabel(len(hints[0].Line)), doPlan).styled(discord.Success)
	}
	s := r.boardOf(c, g, r.words.Hints(hints, g))
	s.banner = cmp.Or(s.banner, r.words.Hints(hints[:min(len(hints), 1)], g))
	s.arrows = arrows
	return r.show(g, s)
}

func (r *request) playPlan() (discord.Reply, error) {
	g, err := r.play.PlayPlan(r.ctx, r.who, r.button.game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, r.words.PlayedAll(g.Revision-r.button.game.Revision, g))
}

// askUnranked offers more hints, at the price of the ranked attempt.
func (r *request) askUnranked(g play.Game) (discord.Reply, error) {
	return r.show(g, r.ask(question{
		text: r.say(say.AskUnranked), yes: []button{on(g, r.say(say.GoUnranked), doUnranked)}, back: on(g, r.say(say.StayRanked), doBoard),
	}))
}

func (r *request) goUnranked() (discord.Reply, error) {
	g, err := r.play.GoUnranked(r.ctx, r.who, r.button.game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.WentUnranked)))
}

package bot

import (
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// hint draws the hints on the table and puts them on the third row, in order.
// A number on the buttons would widen them, and wrap the row on a phone.
func (r *request) hint(g play.Game) (discord.Reply, error) {
	hinted, hints, err := r.play.Hints(r.ctx, r.who, g.Ref)
	switch {
	case errors.Is(err, play.ErrNoHintsLeft):
		return r.askUnranked(g)
	case err != nil:
		return discord.Reply{}, err
	}
	g = hinted
	c := r.usual(g)
	var arrows []engine.Action
	if c.third = nil; len(hints) == 0 && !g.Unfillable() && !g.Stuck() {
		c.third = r.waysOut(g) // Only pointless moves are left, which is as good as stuck.
	}
	for _, h := range hints {
		arrows = append(arrows, h.Action)
		c.third = append(c.third, r.moveButton(g, h.Action).styled(discord.Success))
	}
	s := r.boardOf(c, g, r.words.Hints(hints, g))
	s.arrows = arrows
	return r.show(g, s)
}

// askUnranked offers more hints, at the price of the ranked attempt.
func (r *request) askUnranked(g play.Game) (discord.Reply, error) {
	return r.show(g, screen{note: r.say(say.AskUnranked), rows: []discord.Row{
		row(on(g, r.say(say.GoUnranked), doUnranked).styled(discord.Danger)),
		row(on(g, r.say(say.StayRanked), doBoard).styled(discord.Primary)),
	}})
}

func (r *request) goUnranked() (discord.Reply, error) {
	g, err := r.play.GoUnranked(r.ctx, r.who, r.button.game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.WentUnranked)))
}

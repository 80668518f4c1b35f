package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// hint draws the hints on the table and puts them on the third row, in order.
// A number on the buttons would widen them, and wrap the row on a phone.
func (r *request) hint(g play.Game) (discord.Reply, error) {
	g, hints, err := r.play.Hints(r.ctx, r.who, g.Ref)
	if err != nil {
		return discord.Reply{}, err
	}
	c := usual(g)
	var arrows []engine.Action
	if c.third = nil; len(hints) == 0 && !g.Unfillable() && !g.Stuck() {
		c.third = waysOut(g) // Only pointless moves are left, which is as good as stuck.
	}
	for _, h := range hints {
		arrows = append(arrows, h.Action)
		c.third = append(c.third, moveButton(g, h.Action).styled(discord.Success))
	}
	s := c.screen(g, say.Hints(hints, g))
	s.arrows = arrows
	return r.show(g, s)
}

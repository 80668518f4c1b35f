package chat

import (
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/bot/internal/discord"
)

func TestALeaderWhoseTermHasLapsedSendsNothing(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	reader := r.player("one")
	posts := func() int { return len(r.channel.Messages(reader.user)) }
	r.advance(day)
	var valid atomic.Bool
	leading := discord.WithPermit(t.Context(), valid.Load)
	before := posts()
	r.bot.Tick(leading)
	equal(reader, "new posts, and failures recorded", [...]int{posts() - before, r.count("places WHERE problem <> ''")}, [...]int{0, 0})
	valid.Store(true)
	r.advance(time.Minute)
	r.bot.Tick(leading)
	equal(reader, "new posts by the next leader", posts()-before, 1)
}

package chat

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/gate"
)

// restartByHTTP puts a bot with an endpoint, and no memory, in the last one's place.
func (r *rig) restartByHTTP() (url string) {
	r.t.Helper()
	r.stop()
	tune := r.tune
	r.tune = func(c *discord.Config) {
		tune(c)
		c.Endpoint, c.Timings.Leave = true, time.Millisecond
	}
	listener, err := gate.NewBudget().Listen("127.0.0.1:0")
	must(r.t, err)
	r.startWith(func(b *wired, ctx context.Context) error {
		answered := make(chan error, 1)
		go func() { answered <- b.client.ServeEndpoint(ctx, listener, OnceOnly{b.chat}, nil) }()
		if err := b.serve(ctx); err != nil {
			return err
		}
		return <-answered
	})
	url = "http://" + listener.Addr().String() + discord.EndpointPath
	must(r.t, r.discord.SetEndpoint(r.t.Context(), url))
	return url
}

// overheard waits for an interaction, and returns the request that carried it.
func (p *player) overheard(pending *discordtest.Pending) discordtest.Delivery {
	p.t.Helper()
	p.got(pending.Wait())
	return pending.Delivery()
}

func (p *player) overhearPress(label string) discordtest.Delivery {
	p.t.Helper()
	return p.overheard(p.user.StartPress(p.sees, p.button(label).ID))
}

// replay sends requests again, to a restarted bot.
func (r *rig) replay(requests ...discordtest.Delivery) {
	r.t.Helper()
	url := r.restartByHTTP()
	for _, d := range requests {
		if status, err := r.discord.Deliver(r.t.Context(), url, d); err != nil || status != 202 {
			r.t.Fatalf("the replay got %d, %v", status, err)
		}
	}
}

func TestAReplayedDeleteOrResetSparesWhatCameAfter(t *testing.T) {
	r := newRig(t)
	r.restartByHTTP()
	p := r.player("one").wins(1, 0)
	deletion := p.run("spider privacy").press("Delete").overhearPress("Yes")
	reset := p.wins(1, 0).run("spider stats").press("Reset").overhearPress("Yes")
	before := p.wins(2, 0).stats()

	callbacks := r.discord.Requests(discordtest.Callback)
	r.replay(deletion, reset)
	equal(p, "statistics", p.stats(), before)
	equal(p, "games", r.count("games"), 2)
	equal(p, "callbacks", r.discord.Requests(discordtest.Callback), callbacks)
}

func TestAReplayedMoveIsPlayedOnceAndStoresNoID(t *testing.T) {
	r := newRig(t)
	r.restartByHTTP()
	p := r.player("one").shuffle(1)
	ids := r.count("once_keys")
	move := p.overheard(p.user.StartPress(p.sees, p.sees.Buttons()[slices.IndexFunc(p.sees.Buttons(), func(b discordtest.Button) bool {
		return strings.Contains(b.ID, ":move:") && !b.Disabled
	})].ID))
	undo := p.overhearPress("Undo")
	equal(p, "stored ids", r.count("once_keys"), ids)
	typed := p.overheard(p.user.StartRun(p.in, "spider move", discordtest.String("moves", "deal")))
	r.replay(move, undo, typed)
	equal(p, "actions", p.game().Revision, 3)
	equal(p, "edits", r.discord.Requests(discordtest.ReplyEdit), 0)
}

func TestAReplayedCommandOpensNoSecondRace(t *testing.T) {
	r := newRig(t)
	r.restartByHTTP()
	p := r.player("one")
	race := p.overheard(p.user.StartRun(p.in, "spider race"))
	r.replay(race)
	equal(p, "contests", r.count("contests"), 1)
}

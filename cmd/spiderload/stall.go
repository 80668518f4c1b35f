package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"spiderbot/bot/discordtest"
)

// stall has players ask for their boards all at once, while Discord takes
// s.Stall over every request. It does so twice: with requests that take effect
// and are answered late, and with ones that take effect late, and so miss their
// deadline. Nothing that goes unanswered here is a failure. The taps that
// follow show whether the bot has recovered.
func (s scenario) stall(ctx context.Context, people *crowd, g gauge, out io.Writer) error {
	members := people.members[:min(s.Stalled, len(people.members))]
	for _, round := range []struct {
		name        string
		afterEffect bool
	}{{"answers", true}, {"acts", false}} {
		cure := people.discord.Inject(discordtest.Fault{Delay: s.Stall, AfterEffect: round.afterEffect})
		began := time.Now()
		var asking sync.WaitGroup
		var served atomic.Int64
		for _, m := range members {
			m.step = m.resume
			asking.Go(func() {
				if m.tap() == nil {
					served.Add(1)
				}
			})
		}
		asking.Wait()
		took := time.Since(began)
		// The bot is still waiting for answers that the players are not.
		waitUntilQuiet(ctx, people.discord, s.Stall+time.Second)
		cure()
		now, err := g.read()
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "Discord %s after %s: %d of %d players got a board, in %.0f s; %.0f MB at the peak so far.\n",
			round.name, s.Stall, served.Load(), len(members), took.Seconds(), now.peak)
	}
	return people.sitDown(ctx)
}

// waitUntilQuiet returns once the bot has sent nothing for that long.
func waitUntilQuiet(ctx context.Context, discord *discordtest.Server, quiet time.Duration) {
	for seen := -1; ctx.Err() == nil && seen != discord.Requests(discordtest.AnyRoute); {
		seen = discord.Requests(discordtest.AnyRoute)
		select {
		case <-time.After(quiet):
		case <-ctx.Done():
		}
	}
}

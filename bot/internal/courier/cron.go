package courier

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/robfig/cron/v3"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
)

// The times at which cron runs a round of each sender, and the tidying. The first
// includes the start of each minute, when posts fall due.
const (
	often      = "*/5 * * * * *"
	eachMinute = "0 * * * * *"
)

// Term is one spell of a process as the leader.
type Term interface {
	Valid() bool
	Elected() bool
}

// Lead runs the leader's senders, and tidy, until ctx ends. Rounds keep no state: each
// asks the database what is due, so missed, repeated and doubled ones do no harm.
// It sends nothing while the term is not valid.
func (c *Courier) Lead(ctx context.Context, term Term, tidy func(context.Context) error) error {
	var caughtUp atomic.Bool // false at first, and again after any lapse of the lead
	permit := func() bool {
		valid := term.Valid()
		if !valid {
			caughtUp.Store(false)
		}
		return valid
	}
	ctx = discord.WithPermit(ctx, permit)
	timer, err := c.timer(ctx, false)
	if err != nil {
		return err
	}
	first := timer.Entries()[0].WrappedJob
	_, err = timer.AddFunc(eachMinute, func() {
		if permit() {
			c.report(ctx, "Cannot delete expired data", outbox.Key{}, tidy(ctx))
		}
	})
	if err != nil {
		return err
	}
	timer.Start()
	defer func() { <-timer.Stop().Done() }()
	// What fell due, or was cut short, while nobody could post does not wait for cron.
	for {
		if permit() && !caughtUp.Load() && c.takeOver(ctx, term) {
			caughtUp.Store(true)
			first.Run()
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
	}
}

// Run runs the senders that every process must, until ctx ends.
func (c *Courier) Run(ctx context.Context) error {
	timer, err := c.timer(ctx, true)
	if err != nil {
		return err
	}
	timer.Start()
	<-ctx.Done()
	<-timer.Stop().Done()
	return nil
}

// timer schedules the senders that have an Own, or those that do not.
func (c *Courier) timer(ctx context.Context, own bool) (*cron.Cron, error) {
	log := cron.PrintfLogger(slog.NewLogLogger(c.log.Handler(), slog.LevelError))
	// In the other order, one panic would stop a sender for good.
	timer := cron.New(cron.WithSeconds(), cron.WithLocation(time.UTC), cron.WithLogger(log), cron.WithChain(cron.SkipIfStillRunning(log), cron.Recover(log)))
	for _, sender := range c.senders {
		if (sender.Own != nil) != own {
			continue
		}
		_, err := timer.AddFunc(often, func() {
			if discord.HasPermit(ctx) {
				c.round(ctx, sender)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return timer, nil
}

// takeOver ends the claims of earlier leaders, and reports whether it could. With
// no election they are left to run out, since their holder may be alive.
func (c *Courier) takeOver(ctx context.Context, term Term) bool {
	if !term.Elected() {
		return true
	}
	err := c.box.EndClaims(ctx)
	c.report(ctx, "Cannot take over the jobs that were under way", outbox.Key{}, err)
	return err == nil
}

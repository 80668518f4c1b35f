package bot

import (
	"context"
	"iter"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/robfig/cron/v3"
	"golang.org/x/sync/errgroup"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

const (
	// inFlight is how many posts may be on their way at once. It is far more
	// than the rate limit needs, so that slow servers do not hold up the rest.
	inFlight = 128
	// postGrace is how long a shutdown waits for posts that are on their way.
	postGrace = 5 * time.Second
)

// job is work that cron does at the times of spec.
type job struct {
	spec string
	run  func(context.Context)
}

const (
	eachMinute = "* * * * *"
	often      = "@every 5s"
)

// jobs lists cron's work. The first job also runs when a leader catches up.
func (b *Bot) jobs() []job {
	return []job{
		{eachMinute, b.postDue}, {often, b.editDue}, {often, b.announceDue}, {often, b.editRaces}, {eachMinute, b.editTables},
		{eachMinute, b.crownDue}, {eachMinute, b.remindDue}, {eachMinute, b.tidy},
	}
}

// term is what cron asks of a [play.Term].
type term interface {
	Valid() bool
	Elected() bool
}

// runCron ticks until ctx ends. Jobs keep no state: each run asks the
// database what is due, so missed, repeated and doubled ticks do no harm.
// It sends nothing while the term is not valid.
func (b *Bot) runCron(ctx context.Context, term term) error {
	var caughtUp atomic.Bool // false at first, and again after any lapse of the lead
	permit := func() bool {
		if !term.Valid() {
			caughtUp.Store(false)
			return false
		}
		return true
	}
	ctx = discord.WithPermit(ctx, permit)
	log := cron.PrintfLogger(slog.NewLogLogger(b.log.Handler(), slog.LevelError))
	// In the other order, one panic would stop a job for good.
	c := cron.New(cron.WithLocation(time.UTC), cron.WithLogger(log), cron.WithChain(cron.SkipIfStillRunning(log), cron.Recover(log)))
	for _, job := range b.jobs() {
		run := func() {
			if permit() { // Otherwise it would claim what it may not send.
				job.run(ctx)
			}
		}
		if _, err := c.AddFunc(job.spec, run); err != nil {
			return err
		}
	}
	postDue := c.Entries()[0].WrappedJob
	c.Start()
	defer func() { <-c.Stop().Done() }()
	// What fell due, or was cut short, while nobody could post does not wait for the minute.
	for {
		if permit() && !caughtUp.Load() && b.takeOver(ctx, term) {
			caughtUp.Store(true)
			postDue.Run()
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
	}
}

// takeOver ends the claims of earlier leaders, and reports whether it could. With
// no election they are left to run out, since their holder may be alive.
func (b *Bot) takeOver(ctx context.Context, term term) bool {
	if !term.Elected() {
		return true
	}
	err := b.play.EndClaims(ctx)
	b.report(ctx, "Cannot take over the posts that were under way", "", err)
	return err == nil
}

// Tick does at once what is due: posts, edits, roles, reminders and deletions.
// [Bot.Run] does so by itself; Tick is for a caller that has moved the clock.
func (b *Bot) Tick(ctx context.Context) {
	for _, job := range b.jobs() {
		job.run(ctx)
	}
	b.editRacesByToken(ctx)
}

func (b *Bot) postDue(ctx context.Context) {
	b.report(ctx, "Cannot check the clock", "", b.play.MendClock(ctx))
	servers, err := b.play.DueServers(ctx)
	b.report(ctx, "Cannot list the posts that are due", "", err)
	deliver(ctx, b.log, b.sendPost, func(yield func(play.Post) bool) {
		for _, server := range servers {
			if post, due := b.claimPost(ctx, server); due && !yield(post) || ctx.Err() != nil {
				return
			}
		}
	})
	// The new posts go first, since they share a rate limit with the old ones' last edits.
	b.report(ctx, "Cannot close the days that are over", "", b.play.CloseDays(ctx))
}

func (b *Bot) editDue(ctx context.Context) { drain(ctx, b, "edits", b.play.ClaimEdits, b.editPost) }

func (b *Bot) announceDue(ctx context.Context) {
	drain(ctx, b, "announcements", b.play.ClaimNotices, b.sendNotice)
}

func (b *Bot) crownDue(ctx context.Context) { drain(ctx, b, "roles", b.play.ClaimCrownings, b.crown) }

func (b *Bot) tidy(ctx context.Context) {
	b.report(ctx, "Cannot delete expired data", "", b.play.Tidy(ctx))
}

// drain claims work and does it, until none is due. What is claimed is not due
// again until it has been done or its claim has run out.
func drain[T any](ctx context.Context, b *Bot, what string, claim func(context.Context) ([]T, error), do func(context.Context, T)) {
	for ctx.Err() == nil {
		due, err := claim(ctx)
		b.report(ctx, "Cannot list the "+what+" that are due", "", err)
		if len(due) == 0 {
			return
		}
		deliver(ctx, b.log, do, slices.Values(due))
	}
}

// deliver calls send for each item, side by side, and waits for them all.
func deliver[T any](ctx context.Context, log *slog.Logger, send func(context.Context, T), items iter.Seq[T]) {
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(postGrace, cancel) })()
	var group errgroup.Group
	group.SetLimit(inFlight)
	for item := range items {
		group.Go(func() error {
			defer func() {
				if v := recover(); v != nil {
					log.Error("Background work panicked", "panic", v, "stack", string(debug.Stack()))
				}
			}()
			send(sending, item)
			return nil
		})
	}
	_ = group.Wait() // Each item records its own failure.
}

// report logs an error of background work, unless a shutdown caused it.
func (b *Bot) report(ctx context.Context, what, server string, err error) {
	if err != nil && ctx.Err() == nil {
		b.log.Error(what, "server", server, "error", err)
	}
}

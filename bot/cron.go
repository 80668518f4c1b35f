package bot

import (
	"context"
	"iter"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"github.com/robfig/cron/v3"
	"golang.org/x/sync/errgroup"

	"spiderbot/bot/play"
)

const (
	// inFlight is how many posts may be on their way at once. It is far more
	// than the rate limit needs, so that slow servers do not hold up the rest.
	inFlight = 128
	// postGrace is how long a shutdown waits for posts that are on their way.
	postGrace = 5 * time.Second
)

// runCron ticks until ctx ends. A tick carries no knowledge: it asks the
// database what is due, so missed, repeated and doubled ticks do no harm.
func (b *Bot) runCron(ctx context.Context) error {
	log := cron.PrintfLogger(slog.NewLogLogger(b.log.Handler(), slog.LevelError))
	// In the other order, one panic would stop a job for good.
	c := cron.New(cron.WithLocation(time.UTC), cron.WithLogger(log), cron.WithChain(cron.SkipIfStillRunning(log), cron.Recover(log)))
	for _, job := range []struct {
		spec string
		run  func(context.Context)
	}{{"* * * * *", b.postDue}, {"@every 5s", b.editDue}, {"* * * * *", b.tidy}} {
		if _, err := c.AddFunc(job.spec, func() { job.run(ctx) }); err != nil {
			return err
		}
	}
	atStart := c.Entries()[0].WrappedJob
	c.Start()
	atStart.Run() // What fell due while the bot was down does not wait for the minute.
	<-ctx.Done()
	<-c.Stop().Done()
	return nil
}

// Tick does at once what is due: posts, edits of their standings, and deletions.
// [Bot.Run] does so by itself; Tick is for a caller that has moved the clock.
func (b *Bot) Tick(ctx context.Context) {
	b.postDue(ctx)
	b.editDue(ctx)
	b.tidy(ctx)
}

func (b *Bot) postDue(ctx context.Context) {
	servers, err := b.play.DueServers(ctx)
	b.report(ctx, "Cannot list the posts that are due", "", err)
	b.deliver(ctx, b.sendPost, func(yield func(play.Post) bool) {
		for _, server := range servers {
			if post, due := b.claimPost(ctx, server); due && !yield(post) || ctx.Err() != nil {
				return
			}
		}
	})
}

func (b *Bot) editDue(ctx context.Context) {
	posts, err := b.play.ClaimEdits(ctx)
	b.report(ctx, "Cannot list the posts to edit", "", err)
	b.deliver(ctx, b.editPost, slices.Values(posts))
}

func (b *Bot) tidy(ctx context.Context) {
	b.report(ctx, "Cannot delete expired data", "", b.play.Tidy(ctx))
}

// deliver calls send for each post, side by side, and waits for them all.
func (b *Bot) deliver(ctx context.Context, send func(context.Context, play.Post), posts iter.Seq[play.Post]) {
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(postGrace, cancel) })()
	var group errgroup.Group
	group.SetLimit(inFlight)
	for post := range posts {
		group.Go(func() error {
			defer func() {
				if v := recover(); v != nil {
					b.log.Error("A daily post panicked", "server", post.Server, "panic", v, "stack", string(debug.Stack()))
				}
			}()
			send(sending, post)
			return nil
		})
	}
	_ = group.Wait() // Each post records its own failure.
}

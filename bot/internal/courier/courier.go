// Package courier sends whatever the outbox holds. It claims each job, has its kind's
// sender do it, and records the outcome. It knows no mode: the senders do.
package courier

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
)

const (
	// usualAtOnce is how many jobs of one kind may be under way together. It is far
	// more than the rate limit needs, so that slow servers do not hold up the rest.
	usualAtOnce = 128
	// grace is how long a shutdown waits for jobs that are under way.
	grace = 5 * time.Second
)

// Sender says how the jobs of one kind are done.
type Sender struct {
	Kind outbox.Kind
	// Do reads what there is to send, if anything, and sends it. After an error the
	// job is tried again: see [Retry].
	Do func(context.Context, outbox.Job) error
	// Before and After, if set, run around each round of the kind's jobs.
	Before, After func(context.Context) error
	AtOnce        int // zero for the usual number
	// Own is set for jobs that only a certain process can do. It reports whether this
	// one can. Such a sender runs in every process, and the others only in the leader.
	Own func(outbox.Key) bool
}

// Courier is safe for concurrent use.
type Courier struct {
	box     *outbox.Outbox
	log     *slog.Logger
	senders []Sender
	// unrecorded holds, by nonce, the ids of messages that were sent while the
	// database took no writes. It spares a search, which the bot may not be allowed.
	unrecorded sync.Map
}

// New returns a courier with no senders.
func New(box *outbox.Outbox, log *slog.Logger) *Courier { return &Courier{box: box, log: log} }

// Add adds senders. It must come before any other call.
func (c *Courier) Add(senders ...Sender) { c.senders = append(c.senders, senders...) }

// Tick does at once, sender by sender, all that is due.
func (c *Courier) Tick(ctx context.Context) {
	for _, sender := range c.senders {
		c.round(ctx, sender)
	}
}

// Now does at once those of these jobs that are due, in any process.
func (c *Courier) Now(ctx context.Context, keys ...outbox.Key) {
	if len(keys) == 0 {
		return
	}
	jobs, err := c.box.ClaimThese(ctx, keys...)
	c.report(ctx, "Cannot claim jobs", keys[0], err)
	var running sync.WaitGroup
	for _, job := range jobs {
		sender := c.senders[slices.IndexFunc(c.senders, func(r Sender) bool { return r.Kind == job.Kind })]
		running.Go(func() { c.do(ctx, sender, job) })
	}
	running.Wait()
}

// round does a sender's jobs until none is due.
func (c *Courier) round(ctx context.Context, sender Sender) {
	key := outbox.Key{Kind: sender.Kind}
	if sender.Before != nil {
		c.report(ctx, "Cannot prepare for jobs", key, sender.Before(ctx))
	}
	due, err := c.box.Due(ctx, sender.Kind)
	c.report(ctx, "Cannot list the jobs that are due", key, err)
	if sender.Own != nil {
		c.Now(ctx, slices.DeleteFunc(due, func(job outbox.Key) bool { return !sender.Own(job) })...)
	} else if len(due) > 0 {
		c.drain(ctx, sender)
	}
	if sender.After != nil {
		c.report(ctx, "Cannot follow up on jobs", key, sender.After(ctx))
	}
}

// drain claims jobs as fast as there is room for them, so that none waits on its claim.
func (c *Courier) drain(ctx context.Context, sender Sender) {
	room := cmp.Or(sender.AtOnce, usualAtOnce)
	ended, running := make(chan struct{}, room), 0
	for {
		for ; len(ended) > 0; running-- {
			<-ended
		}
		if running < room && ctx.Err() == nil && discord.HasPermit(ctx) {
			jobs, err := c.box.Claim(ctx, sender.Kind, room-running)
			c.report(ctx, "Cannot claim jobs", outbox.Key{Kind: sender.Kind}, err)
			for _, job := range jobs {
				running++
				go func() {
					c.do(ctx, sender, job)
					ended <- struct{}{}
				}()
			}
		}
		if running == 0 {
			return
		}
		select {
		case <-ended:
			running--
		case <-time.After(time.Second): // More may have fallen due behind a slow one.
		}
	}
}

// do does one claimed job, and records what became of it.
func (c *Courier) do(ctx context.Context, sender Sender, job outbox.Job) {
	defer func() {
		if v := recover(); v != nil {
			c.log.Error("Background work panicked", "panic", v, "stack", string(debug.Stack()))
		}
	}()
	working, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.box.Left(job))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	err := sender.Do(discord.WithPermit(working, func() bool { return c.box.Left(job) > 0 }), job)
	switch recording := context.WithoutCancel(ctx); {
	case err == nil:
		err = c.box.Done(recording, job)
	case errors.Is(err, discord.ErrNoPermit) || working.Err() != nil:
		return // The job is due again when its claim ends.
	default:
		c.log.Warn("A message failed, and will be tried again", "job", job.Kind, "server", job.Place, "error", err)
		err = c.box.Failed(recording, job, failureOf(err))
	}
	c.report(ctx, "Cannot record a job", job.JobKey, err)
}

// report logs an error of background work, unless a shutdown caused it.
func (c *Courier) report(ctx context.Context, what string, job outbox.Key, err error) {
	if err != nil && ctx.Err() == nil {
		c.log.Error(what, "job", job.Kind, "server", job.Place, "error", err)
	}
}

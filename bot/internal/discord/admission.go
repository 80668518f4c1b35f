package discord

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// mostAtWork is how many handlers may be drawing at once. More would gain no
	// speed, and each holds a canvas.
	mostAtWork = 16
	// longestTurn is when a handler stops counting as one of those: by then it
	// is waiting for something, such as a lock. One that gives an interim message
	// stops counting at once.
	longestTurn = 250 * time.Millisecond
	// longQueue is how many interactions must be waiting for a further one to be
	// deferred at once. In such a burst it may have been slow to arrive, too.
	longQueue = 128
	// uploadBudget is the bytes of files that may be on their way to Discord:
	// over 300 pictures, or more than a second of taps at 250 a second.
	uploadBudget = 16 << 20
	// mostWaiting is how many interactions may be waiting for a turn before
	// further ones are turned away, and mostInFlight before they are ignored.
	mostWaiting  = 1200
	mostInFlight = 2000
)

// admission bounds the memory that replies hold while Discord is slow. An
// interaction waits for its turn before its handler runs, when it is small and
// has changed nothing. It is deferred meanwhile, like any slow one.
type admission struct {
	inFlight, waiting atomic.Int32
	turns, uploads    *semaphore.Weighted
}

func newAdmission() *admission {
	return &admission{turns: semaphore.NewWeighted(mostAtWork), uploads: semaphore.NewWeighted(uploadBudget)}
}

// enter waits until a handler may run, for as long as patience lasts. The
// caller must call leave when the reply is ready, and may do so earlier too.
func (a *admission) enter(patience context.Context) (leave func(), admitted bool) {
	defer a.waiting.Add(-1)
	if a.waiting.Add(1) > mostWaiting || a.turns.Acquire(patience, 1) != nil {
		return nil, false
	}
	endTurn := sync.OnceFunc(func() { a.turns.Release(1) })
	// The semaphore is fair, so this waits behind every reply that has no room yet.
	if a.uploads.Acquire(patience, 1) != nil {
		endTurn()
		return nil, false
	}
	a.uploads.Release(1)
	overdue := time.AfterFunc(longestTurn, endTurn)
	return func() {
		overdue.Stop()
		endTurn()
	}, true
}

// reserve waits for room to send a file, and keeps it until ctx ends.
func (a *admission) reserve(ctx context.Context, file *File) {
	if file == nil {
		return
	}
	// One large export must not take the room of every picture.
	size := min(int64(len(file.Data)), uploadBudget/4)
	if a.uploads.Acquire(ctx, size) == nil {
		context.AfterFunc(ctx, func() { a.uploads.Release(size) })
	}
}

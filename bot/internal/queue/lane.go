package queue

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

// jobTimeout is far above any job's budget. It ends one only on a machine that
// has all but stopped.
const jobTimeout = 2 * time.Minute

// lane is a queue for one kind of job, served in order of arrival. No job waits
// behind those of another lane.
type lane struct {
	slots    chan struct{}
	admitted atomic.Int32 // running or waiting
	capacity int32
	patience time.Duration // the longest wait for a turn
	work     Work          // what a player who waits here is told; zero for nothing
}

func newLane(workers int, capacity int32, patience time.Duration, work Work) lane {
	return lane{slots: make(chan struct{}, workers), capacity: capacity, patience: patience, work: work}
}

// do waits for a turn and does the job. It returns ErrBusy if the lane is full,
// or if the wait or the job runs out of time.
func (l *lane) do(ctx context.Context, job func(context.Context) error) error {
	defer l.admitted.Add(-1)
	if l.admitted.Add(1) > l.capacity {
		return ErrBusy
	}
	tellWaiting(ctx, l.work)
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
	case <-time.After(l.patience):
		return fmt.Errorf("no turn in %s: %w", l.patience, ErrBusy)
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeoutCause(ctx, jobTimeout, ErrBusy)
	defer cancel()
	err := job(ctx)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (l *lane) running() int32 { return int32(len(l.slots)) }

package play

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
)

// lane is a kind of solver work. Hints and other quick jobs have their own, so
// that they do not wait behind searches a hundred times as long.
type lane struct {
	slots    chan struct{}
	admitted int // running or waiting
	capacity int
}

// jobTimeout is far above any job's budget. It ends one only on a machine that
// has all but stopped.
const jobTimeout = 2 * time.Minute

// longestPause leaves a search about an eighth of a core however many taps there are.
const longestPause = 7 * time.Millisecond

// queue bounds the solver's use of processor and memory. Taps never enter it.
type queue struct {
	mu              sync.Mutex
	quick, searches lane
	owners          map[string]bool    // who has a job
	interrupt       context.CancelFunc // ends the pool's search, if there is one

	taps       atomic.Int32 // requests in progress, but for those that are in the queue
	spareCores int32
}

func newQueue() *queue {
	// A core stays free for taps, and no more than two searches hold memory.
	workers := min(max(runtime.GOMAXPROCS(0)-1, 1), 2)
	return &queue{
		quick:      lane{slots: make(chan struct{}, workers), capacity: 64},
		searches:   lane{slots: make(chan struct{}, workers), capacity: 16},
		owners:     map[string]bool{},
		spareCores: int32(max(runtime.GOMAXPROCS(0)-workers, 1)),
	}
}

// run waits for a turn in the lane and does the job.
func (q *queue) run(ctx context.Context, l *lane, owner string, job func(context.Context) error) error {
	if err := q.admit(l, owner); err != nil {
		return err
	}
	q.taps.Add(-1)
	defer func() {
		q.taps.Add(1)
		q.mu.Lock()
		defer q.mu.Unlock()
		delete(q.owners, owner)
		l.admitted--
	}()
	ctx, cancel := context.WithTimeout(ctx, jobTimeout)
	defer cancel()
	return l.do(ctx, job)
}

func (q *queue) admit(l *lane, owner string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.owners[owner]:
		return ErrWorking
	case l.admitted >= l.capacity:
		return ErrBusy
	}
	q.owners[owner] = true
	l.admitted++
	if l == &q.searches && q.interrupt != nil {
		q.interrupt()
	}
	return nil
}

func (l *lane) do(ctx context.Context, job func(context.Context) error) error {
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
		return job(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// whenIdle does a search that gives way to players: it returns ErrBusy if one
// of theirs is there, and is cancelled if one arrives.
func (q *queue) whenIdle(ctx context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	q.mu.Lock()
	busy := q.searches.admitted > 0
	q.interrupt = cancel
	q.mu.Unlock()
	if busy {
		return ErrBusy
	}
	return q.searches.do(ctx, job)
}

// solve searches at the fast effort. Go has no priorities, so the search stands
// aside by itself while taps fill the other cores.
func (q *queue) solve(ctx context.Context, p engine.Position, rules engine.Rules, nodes int64) (solver.Result, error) {
	return solver.Solve(ctx, p, solver.Options{Rules: rules, Nodes: nodes, Pause: func() {
		for waited := time.Duration(0); waited < longestPause && q.taps.Load() >= q.spareCores; waited += time.Millisecond {
			time.Sleep(time.Millisecond)
		}
	}})
}

// InTurn does a job that takes some tens of milliseconds, such as a hint, where
// it cannot slow anyone's taps. It returns [ErrBusy] or [ErrWorking] rather than
// let such jobs pile up.
func (s *Service) InTurn(ctx context.Context, who Actor, job func() error) error {
	return s.queue.run(ctx, &s.queue.quick, who.Player, func(context.Context) error { return job() })
}

// search does a long job for a player, within their allowance.
func (s *Service) search(ctx context.Context, who Actor, job func(context.Context) error) error {
	if err := s.limits.spend(who.Player, searches, s.now()); err != nil {
		return err
	}
	return s.queue.run(ctx, &s.queue.searches, who.Player, job)
}

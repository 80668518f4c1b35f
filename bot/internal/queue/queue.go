// Package queue bounds what players can ask of the machine: it has a queue for each
// kind of slow work, and a rate limit for each thing that a player can repeat.
package queue

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
)

const (
	// trialPauses is how long a search may run before it counts as a long one.
	// The solver pauses after a fixed amount of work, about once a millisecond,
	// so this is about a quarter of a second. Most searches end within it.
	trialPauses = 250
	// longestPause leaves a search about an eighth of a core however many taps there are.
	longestPause = 7 * time.Millisecond
	// longestWait is how long a job waits for a turn before the player hears "busy".
	longestWait = 45 * time.Second
)

// Refusals.
var (
	ErrBusy    = errors.New("the queue is full")
	ErrWorking = errors.New("the player already has a job in the queue")
)

// Queue bounds the use of processor and memory by slow work. Taps never enter it.
//
// Nobody knows beforehand how long a search will take, so each has a short trial
// first. Only one that outlasts it joins the long searches, and starts again
// there: while it waits, it holds no memory.
type Queue struct {
	quick    lane // hints and statistics cards
	deals    lane // new deals, and the trials of deals that were asked for by number
	files    lane // GIFs and exports
	reviews  lane
	trials   lane // the trials of other searches
	searches lane // those that outlasted their trial

	mu        sync.Mutex
	owners    map[jobOwner]bool  // who has a job
	interrupt context.CancelFunc // ends the pool's search, if there is one

	taps       atomic.Int32 // requests in progress, but for those that are in the queue
	spareCores int32
}

// jobOwner may have one job at a time. A player may wait for a deal beside any
// other job, so that one who tires of a search can still start a new game.
type jobOwner struct {
	name    string
	dealing bool
}

// New returns empty queues.
func New() *Queue {
	// A core stays free for taps, and no more than two long searches hold memory.
	workers := min(max(runtime.GOMAXPROCS(0)-1, 1), 2)
	return &Queue{
		quick:      newLane(workers, 256, longestWait, 0),
		deals:      newLane(workers, 512, 2*longestWait, Dealing),
		files:      newLane(1, 32, longestWait, Packing),
		reviews:    newLane(1, 32, longestWait, Reviewing),
		trials:     newLane(workers, 64, longestWait, Searching),
		searches:   newLane(workers, 16, longestWait, Searching),
		owners:     map[jobOwner]bool{},
		spareCores: int32(max(runtime.GOMAXPROCS(0)-workers, 1)),
	}
}

// enter makes a job its owner's only one, until leave is called.
func (q *Queue) enter(l *lane, name string) (leave func(), err error) {
	owner := jobOwner{name, l == &q.deals}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.owners[owner] {
		return nil, ErrWorking
	}
	q.owners[owner] = true
	if l != &q.quick && q.interrupt != nil {
		q.interrupt()
	}
	q.taps.Add(-1)
	return func() {
		q.taps.Add(1)
		q.mu.Lock()
		defer q.mu.Unlock()
		delete(q.owners, owner)
	}, nil
}

// run does a job that is known to be short.
func (q *Queue) run(ctx context.Context, l *lane, owner string, job func(context.Context) error) error {
	leave, err := q.enter(l, owner)
	if err != nil {
		return err
	}
	defer leave()
	return l.do(ctx, job)
}

var errTrialOver = errors.New("the search outlasted its trial")

// trial is what is left of a search's short first run.
type trial struct {
	pauses int
	end    context.CancelCauseFunc
}

type (
	trialKey struct{} // holds a *trial
	longKey  struct{} // is set for work that gives way to short jobs
)

// runSearch gives a job its trial in l and, if that is not enough, runs it again
// among the long searches.
func (q *Queue) runSearch(ctx context.Context, l *lane, owner string, job func(context.Context) error) error {
	leave, err := q.enter(l, owner)
	if err != nil {
		return err
	}
	defer leave()
	err = l.do(ctx, func(ctx context.Context) error {
		ctx, end := context.WithCancelCause(ctx)
		defer end(nil)
		err := job(context.WithValue(ctx, trialKey{}, &trial{trialPauses, end}))
		if errors.Is(err, context.Canceled) && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	})
	if !errors.Is(err, errTrialOver) {
		return err
	}
	return q.searches.do(context.WithValue(ctx, longKey{}, true), job)
}

// WhenIdle does a search that gives way to players: it returns ErrBusy if a slow
// job of theirs is there, and is cancelled if one arrives.
func (q *Queue) WhenIdle(ctx context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.WithValue(ctx, longKey{}, true))
	defer cancel()
	q.mu.Lock()
	q.interrupt = cancel
	q.mu.Unlock()
	for _, l := range []*lane{&q.deals, &q.files, &q.reviews, &q.trials, &q.searches} {
		if l.admitted.Load() > 0 {
			return ErrBusy
		}
	}
	return job(ctx)
}

// Solve searches at the fast effort.
func (q *Queue) Solve(ctx context.Context, p engine.Position, rules engine.Rules, nodes int64) (solver.Result, error) {
	return solver.Solve(ctx, p, solver.Options{Rules: rules, Nodes: nodes, Pause: q.Pause(ctx)})
}

// Pause returns what a search calls about once a millisecond. Go has no priorities,
// so the search stands aside by itself while more urgent work fills the other cores.
func (q *Queue) Pause(ctx context.Context) func() {
	onTrial, _ := ctx.Value(trialKey{}).(*trial)
	urgent := q.taps.Load
	if ctx.Value(longKey{}) != nil {
		urgent = func() int32 {
			return q.taps.Load() + q.quick.running() + q.deals.running() + q.files.running() + q.trials.running()
		}
	}
	return func() {
		if onTrial != nil {
			if onTrial.pauses--; onTrial.pauses < 0 {
				onTrial.end(errTrialOver)
			}
		}
		for waited := time.Duration(0); waited < longestPause && urgent() >= q.spareCores; waited += time.Millisecond {
			time.Sleep(time.Millisecond)
		}
	}
}

// Tap counts a request as in progress until done is called. Searches give way to it.
func (q *Queue) Tap() (done func()) {
	q.taps.Add(1)
	return func() { q.taps.Add(-1) }
}

// Quick does a job that takes some tens of milliseconds, such as a hint, where
// it cannot slow anyone's taps.
func (q *Queue) Quick(ctx context.Context, owner string, job func() error) error {
	return q.run(ctx, &q.quick, owner, func(context.Context) error { return job() })
}

// Deal does a job that makes any new deal or puzzle.
func (q *Queue) Deal(ctx context.Context, owner string, job func(context.Context) error) error {
	return q.run(ctx, &q.deals, owner, job)
}

// File does a job that makes a large file.
func (q *Queue) File(ctx context.Context, owner string, job func(context.Context) error) error {
	return q.run(ctx, &q.files, owner, job)
}

// Review does a job that looks back over a game. It should call [Queue.Pause], and then gives way to short jobs.
func (q *Queue) Review(ctx context.Context, owner string, job func(context.Context) error) error {
	return q.run(context.WithValue(ctx, longKey{}, true), &q.reviews, owner, job)
}

// Search does a job that calls [Queue.Solve]. The job must pass its context on,
// one call at a time, and return that context's error. A long job is cancelled and
// then called again, so it must be safe to repeat.
func (q *Queue) Search(ctx context.Context, owner string, job func(context.Context) error) error {
	return q.runSearch(ctx, &q.trials, owner, job)
}

// Certify is [Queue.Search] for a deal that a player has asked for by number.
func (q *Queue) Certify(ctx context.Context, owner string, job func(context.Context) error) error {
	return q.runSearch(ctx, &q.deals, owner, job)
}

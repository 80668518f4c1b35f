package queue

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
)

func wantErr(t testing.TB, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

func nothing(context.Context) error { return nil }

// occupy fills a lane with jobs of players "0", "1" and so on, until release is called.
func occupy(t *testing.T, q *Queue, l *lane, jobs int32) (release func()) {
	var running sync.WaitGroup
	started, done := make(chan struct{}, jobs), make(chan struct{})
	for i := range jobs {
		running.Go(func() {
			wantErr(t, "a queued job", q.run(t.Context(), l, fmt.Sprint(i), func(context.Context) error {
				started <- struct{}{}
				<-done
				return nil
			}), nil)
		})
	}
	for range min(int(jobs), cap(l.slots)) {
		<-started
	}
	for l.admitted.Load() < jobs {
		runtime.Gosched()
	}
	return func() { close(done); running.Wait() }
}

// longSearch pauses as often as a search that just outlasts its trial.
func longSearch(q *Queue, calls *int) func(context.Context) error {
	return func(ctx context.Context) error {
		*calls++
		pause := q.Pause(ctx)
		for range trialPauses + 1 {
			pause()
		}
		return ctx.Err()
	}
}

func TestLongSearchesHoldUpNothingElse(t *testing.T) {
	q, ctx := New(), t.Context()
	defer occupy(t, q, &q.searches, q.searches.capacity)()
	wantErr(t, "a hint", q.Quick(ctx, "player", func() error { return nil }), nil)
	wantErr(t, "a short search", q.Search(ctx, "player", nothing), nil)
	wantErr(t, "a deal by number", q.Certify(ctx, "player", nothing), nil)
	wantErr(t, "a file", q.File(ctx, "player", nothing), nil)
	wantErr(t, "a deal for a player who is searching", q.Deal(ctx, "0", nothing), nil)

	wantErr(t, "one long search too many", q.Search(ctx, "player", longSearch(q, new(0))), ErrBusy)
	wantErr(t, "a player's second job", q.Quick(ctx, "0", nil), ErrWorking)
	wantErr(t, "the pool's search", q.WhenIdle(ctx, nothing), ErrBusy)
}

func TestABurstOfPlayersCanAllWaitForDeals(t *testing.T) {
	q := New()
	occupy(t, q, &q.deals, 220)()
}

func TestASearchThatOutlastsItsTrialStartsAgainAndIsAnnounced(t *testing.T) {
	q := New()
	var told []Work
	var calls int
	ctx := WhenWaiting(t.Context(), func(w Work) { told = append(told, w) })
	wantErr(t, "the search", q.Search(ctx, "player", longSearch(q, &calls)), nil)
	if calls != 2 || !slices.Equal(told, []Work{Searching, Searching}) {
		t.Errorf("the job was called %d times, and the player told %v", calls, told)
	}
}

func solve(ctx context.Context, q *Queue) (solver.Result, error) {
	deal, err := engine.Numbered(engine.Beginner, 12)
	if err != nil {
		return solver.Result{}, err
	}
	return q.Solve(ctx, deal.Position(), engine.Rules{}, 0)
}

func TestTheSolverStopsAtTheEndOfATrial(t *testing.T) {
	ctx, end := context.WithCancelCause(t.Context())
	_, err := solve(context.WithValue(ctx, trialKey{}, &trial{1, end}), New())
	wantErr(t, "the search", err, context.Canceled)
	wantErr(t, "its cause", context.Cause(ctx), errTrialOver)
}

func TestASearchEndsHoweverManyTapsAreInProgress(t *testing.T) {
	q := New()
	for range q.spareCores + 1 {
		defer q.Tap()()
	}
	if found, err := solve(t.Context(), q); err != nil || found.Verdict != solver.Won {
		t.Errorf("verdict %v, error %v", found.Verdict, err)
	}
}

func TestAWaitThatRunsOutIsBusy(t *testing.T) {
	q := New()
	release := occupy(t, q, &q.trials, int32(cap(q.trials.slots)))
	q.trials.patience = time.Millisecond
	wantErr(t, "a search", q.Search(t.Context(), "player", nil), ErrBusy)
	release()
	q.trials.patience = time.Minute
	wantErr(t, "the next", q.Search(t.Context(), "player", nothing), nil)
}

func TestThePoolGivesWayToAPlayer(t *testing.T) {
	q := New()
	started, stopped := make(chan struct{}), make(chan error)
	go func() {
		stopped <- q.WhenIdle(t.Context(), func(ctx context.Context) error { close(started); <-ctx.Done(); return ctx.Err() })
	}()
	<-started
	wantErr(t, "the player's search", q.Search(t.Context(), "player", nothing), nil)
	wantErr(t, "the pool's search", <-stopped, context.Canceled)
}

func TestAPanickingJobFreesItsTurn(t *testing.T) {
	q := New()
	for range 3 {
		func() {
			defer func() { _ = recover() }()
			_ = q.Quick(t.Context(), "player", func() error { panic("a bug") })
		}()
	}
	wantErr(t, "the next job", q.Quick(t.Context(), "player", func() error { return nil }), nil)
}

func TestEachPlayerHasEachAllowanceAndGetsItBack(t *testing.T) {
	limits, now := NewLimits(), time.Now()
	one, other := &Allowance{"ones", 2, time.Minute}, &Allowance{"others", 1, time.Minute}
	for _, want := range []error{nil, nil, one} {
		wantErr(t, "in a burst", limits.Spend("a", one, now), want)
	}
	wantErr(t, "another allowance", limits.Spend("a", other, now), nil)
	wantErr(t, "another player", limits.Spend("b", one, now), nil)
	for _, want := range []error{nil, one} {
		wantErr(t, "a minute later", limits.Spend("a", one, now.Add(time.Minute)), want)
	}
}

package main

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// stalledUntil is a player whose bot answers nothing before that time.
type stalledUntil time.Time

var _ tapper = stalledUntil{}

func (s stalledUntil) tap() error {
	time.Sleep(max(time.Until(time.Time(s)), time.Millisecond))
	return nil
}

func recordInto(t *tally) func(time.Duration, error) {
	var mu sync.Mutex
	return func(took time.Duration, err error) {
		mu.Lock()
		defer mu.Unlock()
		t.add(took, err)
	}
}

func TestAStallCountsAgainstEveryTapThatItDelays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		players := slices.Repeat([]stalledUntil{stalledUntil(time.Now().Add(time.Second))}, 200)
		var got tally
		onSchedule(t.Context(), players, 100, 100, recordInto(&got))
		if l, want := latencyOf(got.answered), (latency{p50: 500, p99: 990, longest: 1000}); l != want || len(got.answered) != 100 {
			t.Errorf("got %+v of %d taps, want %+v of 100", l, len(got.answered), want)
		}
	})
}

func TestATapWithNoPlayerFreeFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		players := slices.Repeat([]stalledUntil{stalledUntil(time.Now().Add(time.Minute))}, 4)
		var got tally
		onSchedule(t.Context(), players, 10, 100, recordInto(&got))
		if len(got.answered) != 4 || got.failed != 6 || !errors.Is(got.failures[0], errAllWaiting) {
			t.Errorf("%d answered and %d failed (%v), want 4 and 6", len(got.answered), got.failed, got.failures)
		}
	})
}

func TestFlatOutKeepsTheBotBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got tally
		start := time.Now()
		flatOut(t.Context(), make([]stalledUntil, 100), 10*inFlight, recordInto(&got))
		if took := time.Since(start); len(got.answered) != 10*inFlight || took != 10*time.Millisecond {
			t.Errorf("%d taps in %s, want %d in ten rounds of 1ms", len(got.answered), took, 10*inFlight)
		}
	})
}

package main

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
)

// timedDeals returns a deal for each duration, named 1, 2 and so on, and a
// strategy that takes that long over it.
func timedDeals(t *testing.T, durations ...time.Duration) ([]dealfile.NamedDeal, strategy) {
	t.Helper()
	var deals []dealfile.NamedDeal
	takes := map[engine.Position]time.Duration{}
	for i, d := range durations {
		deal, err := engine.Numbered(engine.Advanced, i+1)
		if err != nil {
			t.Fatal(err)
		}
		deals, takes[deal.Position()] = append(deals, dealfile.NamedDeal{Name: strconv.Itoa(i + 1), Deal: deal}), d
	}
	return deals, func(ctx context.Context, p engine.Position) (string, engine.Line, error) {
		select {
		case <-time.After(takes[p]):
			return lost, nil, nil
		case <-ctx.Done():
			return "", nil, ctx.Err()
		}
	}
}

func TestOutputIsStreamedInInputOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// While one job is on the slow second deal, the other does all the rest.
		deals, play := timedDeals(t, time.Second, 10*time.Second, 2*time.Second, 3*time.Second, 5*time.Second)
		started := time.Now()
		var finished atomic.Int32
		var got []string
		err := playAll(t.Context(), deals, nil, 2, play, func() { finished.Add(1) }, func(o outcome) error {
			got = append(got, o.name+" at "+time.Since(started).String())
			return nil
		})
		want := []string{"1 at 1s", "2 at 10s", "3 at 10s", "4 at 10s", "5 at 11s"}
		if err != nil || !slices.Equal(got, want) || finished.Load() != 5 {
			t.Errorf("got %v, %d finished, error %v; want %v", got, finished.Load(), err, want)
		}
	})
}

func TestWorkStopsWhenOutputFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		deals, play := timedDeals(t, time.Second, time.Hour, time.Hour)
		started, full := time.Now(), errors.New("no space left")
		err := playAll(t.Context(), deals, nil, 2, play, func() {}, func(outcome) error { return full })
		if !errors.Is(err, full) || time.Since(started) != time.Second {
			t.Errorf("got %v after %s, want the write's error at once", err, time.Since(started))
		}
	})
}

func TestRowWithNoLine(t *testing.T) {
	got := outcome{name: "hard one", verdict: "unknown", took: 1234567 * time.Microsecond}.String()
	if want := "hard one\tunknown\t0\t1235\t"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSummary(t *testing.T) {
	move, deal := engine.Action{Kind: engine.Move, To: 1}, engine.Action{Kind: engine.DealRow}
	var s summary
	s.add(outcome{verdict: "unknown", took: 900 * time.Millisecond})
	s.add(outcome{verdict: won, line: engine.Line{move, deal}, took: 10 * time.Millisecond})
	s.add(outcome{verdict: won, line: engine.Line{move, move}, took: 30 * time.Millisecond})
	s.add(outcome{verdict: "impossible", took: time.Millisecond})
	want := "Won 2 of 4 (50.0%), 1 impossible, 1 unknown. A win took 1.5 card moves on average. " +
		"Time for a deal: median 20.0 ms, longest 900.0 ms. In all 1.0 s."
	if got := s.describe(time.Second); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

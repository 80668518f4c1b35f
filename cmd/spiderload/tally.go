package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// keptFailures is how many failures a report spells out.
const keptFailures = 3

// tally counts one kind of request.
type tally struct {
	answered []time.Duration
	failed   int
	failures []error // the first few
}

func (t *tally) add(took time.Duration, err error) {
	if err == nil {
		t.answered = append(t.answered, took)
		return
	}
	if t.failed++; t.failed <= keptFailures {
		t.failures = append(t.failures, err)
	}
}

func (t *tally) verdict(what string) error {
	if t.failed == 0 {
		return nil
	}
	return fmt.Errorf("%d %s failed, first:\n%w", t.failed, what, errors.Join(t.failures...))
}

// latency describes a set of waits, in milliseconds.
type latency struct{ p50, p99, longest float64 }

// latencyOf uses nearest ranks, so each figure is a wait that someone had.
func latencyOf(waits []time.Duration) latency {
	if len(waits) == 0 {
		return latency{}
	}
	sorted := slices.Sorted(slices.Values(waits))
	at := func(percent int) float64 {
		rank := int(math.Ceil(float64(percent*len(sorted)) / 100))
		return milliseconds(sorted[rank-1])
	}
	return latency{p50: at(50), p99: at(99), longest: at(100)}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

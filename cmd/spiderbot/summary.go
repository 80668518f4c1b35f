package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// summary adds up the outcomes of a batch.
type summary struct {
	wins, winningMoves int
	others             map[string]int // how many deals had each other verdict
	times              []time.Duration
}

func (s *summary) add(o outcome) {
	s.times = append(s.times, o.took)
	if o.verdict == won {
		s.wins++
		s.winningMoves += o.line.CardMoves()
		return
	}
	if s.others == nil {
		s.others = map[string]int{}
	}
	s.others[o.verdict]++
}

// describe needs at least one outcome.
func (s *summary) describe(elapsed time.Duration) string {
	var text strings.Builder
	deals := len(s.times)
	fmt.Fprintf(&text, "Won %d of %d (%.1f%%)", s.wins, deals, 100*float64(s.wins)/float64(deals))
	for _, verdict := range slices.Sorted(maps.Keys(s.others)) {
		fmt.Fprintf(&text, ", %d %s", s.others[verdict], verdict)
	}
	if s.wins > 0 {
		fmt.Fprintf(&text, ". A win took %.1f card moves on average", float64(s.winningMoves)/float64(s.wins))
	}
	times := slices.Sorted(slices.Values(s.times))
	median := (times[(deals-1)/2] + times[deals/2]) / 2
	fmt.Fprintf(&text, ". Time for a deal: median %.1f ms, longest %.1f ms. In all %.1f s.",
		median.Seconds()*1000, times[deals-1].Seconds()*1000, elapsed.Seconds())
	return text.String()
}

//go:build unix

package puzzle

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/internal/cputime"
)

// BenchmarkMake makes a puzzle an iteration, from deal 1 up. The deals that have
// none count towards the next puzzle's time.
func BenchmarkMake(b *testing.B) {
	for _, d := range engine.Difficulties() {
		for level := Easy; level <= Hard; level++ {
			b.Run(fmt.Sprintf("%s/%d", d, level), func(b *testing.B) {
				var times []time.Duration
				number := 0
				for b.Loop() {
					start := cputime.Used(b)
					_, _, number = firstPuzzle(b, d, level, number+1)
					times = append(times, cputime.Used(b)-start)
				}
				cputime.Report(b, times)
			})
		}
	}
}

// BenchmarkOneTapShare reports how many moves of puzzles' solutions have a
// button. An iteration makes one puzzle of each difficulty and level.
func BenchmarkOneTapShare(b *testing.B) {
	var moves, oneTap float64
	var numbers [engine.Advanced + 1][Hard + 1]int
	for b.Loop() {
		for _, d := range engine.Difficulties() {
			for level := Easy; level <= Hard; level++ {
				p, position, number := firstPuzzle(b, d, level, numbers[d][level]+1)
				numbers[d][level] = number
				for _, a := range p.Solution {
					moves++
					if taps := solver.OneTap(position.View()); taps.Best[a.From] == a || slices.Contains(taps.More, a) {
						oneTap++
					}
					if _, err := position.Apply(a, engine.Rules{}); err != nil {
						b.Fatal(err)
					}
				}
			}
		}
	}
	b.ReportMetric(100*oneTap/moves, "%one-tap")
}

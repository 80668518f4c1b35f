//go:build unix

package puzzle

import (
	"fmt"
	"testing"
	"time"

	"spiderbot/engine"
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

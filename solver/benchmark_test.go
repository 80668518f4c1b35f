//go:build unix

package solver

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/solver/internal/cputime"
)

func eachDifficulty(b *testing.B, run func(*testing.B, engine.Difficulty)) {
	for _, d := range engine.Difficulties() {
		b.Run(d.String(), func(b *testing.B) { run(b, d) })
	}
}

// reportTimes reports the mean, the median, the 99th percentile and the longest.
func reportTimes(b *testing.B, times []time.Duration) {
	var total time.Duration
	for _, took := range times {
		total += took
	}
	b.ReportMetric(total.Seconds()*1000/float64(len(times)), "mean-ms")
	slices.Sort(times)
	for unit, i := range map[string]int{"median-ms": len(times) / 2, "p99-ms": len(times) * 99 / 100, "max-ms": len(times) - 1} {
		b.ReportMetric(times[i].Seconds()*1000, unit)
	}
}

// BenchmarkFast solves the numbered deals from 1 up, one an iteration.
func BenchmarkFast(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty) {
		b.ReportAllocs()
		var times []time.Duration
		var won, moves float64
		for b.Loop() {
			p, start := numbered(b, d, len(times)+1), time.Now()
			result := solve(b, p, Options{})
			times = append(times, time.Since(start))
			if result.Verdict == Won {
				won++
				moves += float64(result.Line.CardMoves())
			}
		}
		reportTimes(b, times)
		b.ReportMetric(100*won/float64(len(times)), "%won")
		b.ReportMetric(moves/won, "moves")
	})
}

// BenchmarkMemory reports all that one search allocates, garbage included,
// which bounds what it holds at any time.
func BenchmarkMemory(b *testing.B) {
	hard := func(b *testing.B) engine.Position { return sharedDeals(b, "pysol-hard.txt")[0].Deal.Position() }
	usual := func(b *testing.B) engine.Position { return numbered(b, engine.Advanced, 1) }
	for _, c := range []struct {
		name     string
		effort   Effort
		position func(*testing.B) engine.Position
	}{{"Fast/usual", Fast, usual}, {"Fast/hard", Fast, hard}, {"Best/usual", Best, usual}, {"Best/hard", Best, hard}} {
		b.Run(c.name, func(b *testing.B) {
			p := c.position(b)
			var before, after runtime.MemStats
			for b.Loop() {
				runtime.ReadMemStats(&before)
				solve(b, p, Options{Effort: c.effort})
				runtime.ReadMemStats(&after)
			}
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6, "MB")
		})
	}
}

// BenchmarkHints takes the processor time of every hint of whole games, one game an iteration.
func BenchmarkHints(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty) {
		var times []time.Duration
		for number := 1; b.Loop(); number++ {
			for p := numbered(b, d, number); ; {
				view, start := p.View(), cputime.Used(b)
				hints := Plans(view, engine.Rules{}, nil)
				times = append(times, cputime.Used(b)-start)
				if len(hints) == 0 {
					break
				}
				apply(b, &p, hints[0].Action, engine.Rules{})
			}
		}
		reportTimes(b, times)
	})
}

// BenchmarkOneTapShare reports how many card moves of the solver's wins have a
// button, one win an iteration. A move into an empty column counts if the same
// cards are offered another empty column, since the two are the same move. The
// strict figure asks for the very column.
func BenchmarkOneTapShare(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty) {
		var moves, oneTap, strict float64
		for number := 1; b.Loop(); number++ {
			p := numbered(b, d, number)
			for _, a := range solve(b, p, Options{}).Line {
				if view := p.View(); a.Kind == engine.Move {
					moves++
					taps, empty := OneTap(view), view.EmptyColumns()
					buttons := slices.Concat(taps.Best[:], taps.More)
					if slices.Contains(buttons, a) {
						strict++
					}
					if slices.ContainsFunc(buttons, func(o engine.Action) bool {
						return o == a || o.Kind == a.Kind && o.From == a.From && o.Count == a.Count && empty.Has(o.To) && empty.Has(a.To)
					}) {
						oneTap++
					}
				}
				apply(b, &p, a, engine.Rules{})
			}
		}
		b.ReportMetric(100*oneTap/moves, "%one-tap")
		b.ReportMetric(100*strict/moves, "%strict")
	})
}

func BenchmarkOneTap(b *testing.B) {
	var views []engine.View
	for _, p := range wonGame(b, engine.Intermediate, 1) {
		views = append(views, p.View())
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		OneTap(views[i%len(views)])
	}
}

func BenchmarkFinish(b *testing.B) {
	var views []engine.View
	for number := 1; number <= 20; number++ {
		for _, p := range openEndgames(b, engine.Advanced, number) {
			views = append(views, p.View())
		}
	}
	b.ReportAllocs()
	var times []time.Duration
	found := 0.0
	for b.Loop() {
		start := time.Now()
		if line, _ := Finish(views[len(times)%len(views)]); line != nil {
			found++
		}
		times = append(times, time.Since(start))
	}
	reportTimes(b, times)
	b.ReportMetric(100*found/float64(len(times)), "%found")
}

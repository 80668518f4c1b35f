//go:build unix

package review

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/internal/cputime"
)

func timed(b *testing.B, g Game) time.Duration {
	start := cputime.Used(b)
	if _, err := Analyse(b.Context(), g, solve); err != nil {
		b.Fatal(err)
	}
	return cputime.Used(b) - start
}

// BenchmarkReview reviews an Intermediate game an iteration, from deal 1 up, with
// no par line to start from. One game in three follows the first hint, and the
// others are careless.
func BenchmarkReview(b *testing.B) {
	var times []time.Duration
	won := 0.0
	for b.Loop() {
		number := len(times) + 1
		deal, _ := engine.Numbered(engine.Intermediate, number)
		log := careless(deal, nil, rand.New(rand.NewPCG(uint64(number), 0)))
		if number%3 == 0 {
			log, _, _ = solver.Autoplay(b.Context(), deal.Position())
		}
		if after(b, deal, log).Won() {
			won++
		}
		times = append(times, timed(b, Game{Deal: deal, Log: log}))
	}
	cputime.Report(b, times)
	b.ReportMetric(won, "won")
}

// BenchmarkLongest reviews careless games that are padded to 5,000 actions.
func BenchmarkLongest(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		deal, _ := engine.Numbered(engine.Intermediate, len(times)+1)
		g := Game{Deal: deal, Log: careless(deal, nil, rand.New(rand.NewPCG(1, 0)))}
		at, circle := backAndForth(b, g)
		g.Log = slices.Concat(g.Log[:at], slices.Repeat(circle, (5000-len(g.Log))/2), g.Log[at:])
		times = append(times, timed(b, g))
	}
	cputime.Report(b, times)
}

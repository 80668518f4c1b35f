//go:build unix

package review

import (
	"math/rand/v2"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/internal/cputime"
)

// unfitted is the first deal of these benchmarks. No weight was fitted on those from there up.
const unfitted = 4_000_001

// eachDifficulty reviews a game an iteration, and reports the times and the mean of each figure.
func eachDifficulty(b *testing.B, play func(b *testing.B, d engine.Difficulty, number int) Game, figures func(Game, Review) map[string]float64) {
	for _, d := range engine.Difficulties() {
		b.Run(d.String(), func(b *testing.B) {
			var times []time.Duration
			sums := map[string]float64{}
			for b.Loop() {
				g := play(b, d, unfitted+len(times))
				start := cputime.Used(b)
				r := reviewed(b, g)
				times = append(times, cputime.Used(b)-start)
				for name, figure := range figures(g, r) {
					sums[name] += figure
				}
			}
			cputime.Report(b, times)
			for name, sum := range sums {
				b.ReportMetric(sum/float64(len(times)), name)
			}
		})
	}
}

func percentIf(holds bool) float64 {
	if holds {
		return 100
	}
	return 0
}

func verdicts(_ Game, r Review) map[string]float64 {
	cost, luck := r.Totals()
	return map[string]float64{"%blamed": percentIf(len(r.Mistakes) > 0), "cost": float64(cost), "luck": float64(luck), "accuracy": float64(r.Accuracy())}
}

func BenchmarkHinted(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty, n int) Game { return hinted(b, d, n) }, verdicts)
}

func BenchmarkCareless(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty, n int) Game { return careless(b, d, n) }, verdicts)
}

// BenchmarkBlunder follows the hints, and then plants a blunder at random: a deal in place of
// all the moves with which they would have turned up three cards or more before theirs.
func BenchmarkBlunder(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty, number int) Game {
		for ; ; number += 100_000 {
			g := hinted(b, d, number)
			steps, _ := engine.NewGame(g.Deal.Position()).Play(g.Path, engine.Rules{})
			var places []int
			for at, turned := len(steps)-1, -len(steps); at >= 0; at-- {
				if turned += steps[at].Turned.Len(); steps[at].Action == dealRow {
					turned = 0
				}
				fresh := at == 0 || steps[at-1].Turned != 0 || steps[at-1].Action == dealRow
				if turned >= 3 && fresh && after(b, g.Deal, g.Path[:at]).View().CanDeal(engine.Rules{}) {
					places = append(places, at)
				}
			}
			if len(places) > 0 {
				at := places[rand.New(rand.NewPCG(uint64(number), 0)).IntN(len(places))]
				return Game{Deal: g.Deal, Path: append(g.Path[:at], dealRow)}
			}
		}
	}, func(_ Game, r Review) map[string]float64 {
		planted := r.Decisions[len(r.Decisions)-2]
		return map[string]float64{"%named": percentIf(planted.IsMistake()), "%costly": percentIf(planted.Before > planted.After), "cost": float64(planted.Cost())}
	})
}

// BenchmarkLongest reviews games of about 5,000 actions, which wander before each of the hints' plans.
func BenchmarkLongest(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty, number int) Game {
		deal, _ := engine.Numbered(d, number)
		game, random := engine.NewGame(deal.Position()), rand.New(rand.NewPCG(1, 2))
		for len(game.Log()) < 4800 {
			wander(game, 100, random)
			plan, _ := (&solver.Coach{GoOn: b.Context().Err}).Hinted(game.View())
			if _, err := game.Play(plan.Line, engine.Rules{}); err != nil || len(plan.Line) == 0 || game.Won() {
				break
			}
		}
		return Game{Deal: deal, Path: game.Path()}
	}, func(g Game, _ Review) map[string]float64 { return map[string]float64{"actions": float64(len(g.Path))} })
}

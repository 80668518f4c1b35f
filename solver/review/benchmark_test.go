//go:build unix

package review

import (
	"cmp"
	"math/rand/v2"
	"slices"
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
	}, lastDecision)
}

// BenchmarkSpoiler follows the hints until they have an empty column and cards are still hidden,
// at a random one of those tables. It then fills every gap with the lowest card that can go there, and deals.
func BenchmarkSpoiler(b *testing.B) {
	eachDifficulty(b, func(b *testing.B, d engine.Difficulty, number int) Game {
		for ; ; number += 100_000 {
			g := hinted(b, d, number)
			for _, at := range rand.New(rand.NewPCG(uint64(number), 0)).Perm(len(g.Path)) {
				game := after(b, g.Deal, g.Path[:at])
				if _, hidden := game.View().Count(); hidden >= 10 && game.View().EmptyColumns() != 0 && game.Last().Turned != 0 && spoil(game) {
					return Game{Deal: g.Deal, Path: game.Path()}
				}
			}
		}
	}, lastDecision)
}

// spoil fills the gaps and deals, and reports whether it could without turning up a card.
func spoil(game *engine.Game) bool {
	for v := game.View(); v.EmptyColumns() != 0; v = game.View() {
		fills := slices.DeleteFunc(v.Moves(), func(a engine.Action) bool {
			return !v.Columns[a.To].Empty() || len(v.Moving(a)) == len(v.Columns[a.From].Cards)
		})
		if len(fills) == 0 {
			return false
		}
		_, _ = game.Apply(slices.MinFunc(fills, func(a, b engine.Action) int { return cmp.Compare(v.Moving(a)[0].Rank(), v.Moving(b)[0].Rank()) }), engine.Rules{})
	}
	_, err := game.Apply(dealRow, engine.Rules{})
	return err == nil
}

// lastDecision measures a blunder that was planted at the end of a game.
func lastDecision(_ Game, r Review) map[string]float64 {
	planted := r.Decisions[len(r.Decisions)-2]
	return map[string]float64{"%named": percentIf(planted.IsMistake()), "%costly": percentIf(planted.Before > planted.After), "cost": float64(planted.Cost())}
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

package play

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
)

// casualMove returns the move of a player who looks no further than one move: a
// whole run to its own suit or, if it fits nothing where it is, to any card or
// an empty column.
func casualMove(p engine.Position) (best engine.Action, found bool) {
	view, most := p.View(), 0
	for _, a := range view.Moves() {
		after := p
		step, err := after.Apply(a, engine.Rules{})
		if err != nil {
			continue
		}
		left, onto := after.View().Columns[a.From], view.Columns[a.To].Top()
		fitted := step.Turned == 0 && left.Top().Rank() == step.Card.Rank()+1
		worth := 0
		switch {
		case fitted && step.Card.Follows(left.Top()), onto == 0 && left.Empty():
		case step.Card.Follows(onto):
			worth = 40 + int(step.Card.Rank())
		case onto == 0:
			worth = 1
		case !fitted && !left.Empty():
			worth = 20 + int(step.Card.Rank())
		}
		if onto != 0 || !fitted || view.DealsLeft > 0 {
			if worth > most {
				best, most = a, worth
			}
		}
	}
	return best, most > 0
}

// lostGames returns n games that such a player lost, of two and four suits by
// turns. Half are whole, and half stop somewhere in their second half.
func lostGames(b *testing.B, n int) (deals []engine.Deal, paths []engine.Line) {
	const longest = 250
	random := rand.New(rand.NewPCG(1, 1))
	for number := 1; len(deals) < n; number++ {
		deal, err := engine.Numbered([]engine.Difficulty{engine.Intermediate, engine.Advanced}[len(deals)%2], number)
		if err != nil {
			b.Fatal(err)
		}
		p, path := deal.Position(), engine.Line{}
		for len(path) < longest {
			a, found := casualMove(p)
			if !found {
				a = engine.Action{Kind: engine.DealRow}
			}
			if _, err := p.Apply(a, engine.Rules{}); err != nil {
				break
			}
			path = append(path, a)
		}
		if p.Won() {
			continue
		}
		if len(deals)%4 >= 2 {
			path = path[:len(path)-random.IntN(len(path)/2+1)]
		}
		deals, paths = append(deals, deal), append(paths, path)
	}
	return deals, paths
}

// BenchmarkOutlook times "Can I still win?" with its look back, on one position
// from a lost game an iteration. Run it with -benchtime 200x.
func BenchmarkOutlook(b *testing.B) {
	deals, paths := lostGames(b, 200)
	var times []time.Duration
	var verdicts [3]float64
	var back float64
	for b.Loop() {
		i, start := len(times)%len(deals), time.Now()
		look := lookBack{queue: queue.New(), cards: deals[i], path: paths[i], from: -1}
		if err := look.run(b.Context()); err != nil {
			b.Fatal(err)
		}
		times = append(times, time.Since(start))
		verdicts[look.verdict]++
		back += float64(len(look.path) - look.from)
	}
	slices.Sort(times)
	n := len(times)
	b.ReportMetric(times[n/2].Seconds(), "median-s")
	b.ReportMetric(times[n*95/100].Seconds(), "p95-s")
	b.ReportMetric(times[n-1].Seconds(), "max-s")
	b.ReportMetric(100*verdicts[NoWayFound]/float64(n), "%no-way-found")
	b.ReportMetric(100*verdicts[CannotWin]/float64(n), "%cannot-win")
	b.ReportMetric(back/float64(n), "actions-back")
}

package solver

import (
	"math"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// unseenOf returns the hidden cards and the stock of a position, sorted.
func unseenOf(p engine.Position) []engine.Card {
	layout := p.Layout()
	return slices.Sorted(slices.Values(slices.Concat(append(layout.Hidden[:], layout.Stock)...)))
}

func TestDrawsAreOrdersOfTheUnseenCards(t *testing.T) {
	t.Parallel()
	for level, d := range engine.Difficulties() {
		for i, p := range wonGame(t, d, 2) {
			view, want := p.View(), unseenOf(p)
			packed, u := visibleTable(&view), new(unseen)
			u.count(&packed, view.Runs, level)
			var weights, ranks [engine.King + 1]int
			for _, card := range want {
				ranks[card.Rank()]++
			}
			for _, draw := range u.draws(i) {
				weights[draw.cards[0].Rank()] += draw.weight
				if slices.Sort(draw.cards); !slices.Equal(draw.cards, want) {
					t.Fatalf("drew %v, want %v", draw.cards, want)
				}
			}
			if weights != ranks {
				t.Fatalf("the first cards weigh %v, want %v", weights, ranks)
			}
		}
	}
}

func TestRevealingTheRealCardsGivesTheRealTable(t *testing.T) {
	t.Parallel()
	p := numbered(t, engine.Beginner, 2)
	for _, a := range solve(t, p, Options{}).Line {
		view, stock := p.View(), p.Layout().Stock
		got, step := visibleTable(&view), apply(t, &p, a, engine.Rules{})
		var cards []engine.Card
		if m, isMove := got.resolve(a); isMove {
			got.play(m)
		} else {
			cards = slices.Clone(stock[:columns])
		}
		view = p.View()
		for c, pile := range view.Columns {
			if step.Turned.Has(engine.Column(c)) {
				cards = append(cards, pile.Top())
			}
		}
		if len(cards) > 0 {
			cards = got.reveal(cards)
		}
		want := visibleTable(&view)
		clear(got.cards[got.edge[columns]:])
		if got != want || len(cards) > 0 {
			t.Fatalf("after %v: got %v with %v left, want %v", a, got, cards, want)
		}
	}
}

// The last hidden card is known by elimination, so trying a plan out is exact.
func TestLookaheadTellsAWinFromALoss(t *testing.T) {
	t.Parallel()
	for want, rows := range map[chance][]string{
		certain: {"a: [A♠] 2♠", "b: K♠..3♠", "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠"},
		0: {
			"a: [K♠] 2♠", "b: 3♠", "c: 8♠..4♠ K♠", "d: Q♠..9♠ K♠", "e: 6♠..2♠ K♠", "f: Q♠..7♠ K♠",
			"g: Q♠..3♠ A♠ 2♠", "h: Q♠..3♠ A♠ 2♠", "i: Q♠..A♠ A♠ K♠", "j: Q♠..3♠ A♠ A♠ 2♠", "runs: ♠ ♠",
		},
	} {
		view := enginetest.View(t, rows...)
		p, start := plannerFor(&view, engine.Rules{})
		end := start.after(move{0, 1, 1})
		if !p.ahead.canTry(&end) {
			t.Fatalf("nothing can be drawn on %v", view)
		}
		if got := p.ahead.try(&end, 2); got != want {
			t.Errorf("got %d, want %d on %v", got, want, view)
		}
		planners.Put(p)
	}
}

func TestTheLookaheadOverrulesTheNetwork(t *testing.T) {
	t.Parallel()
	for _, position := range wonGame(t, engine.Advanced, 2) {
		v := position.View()
		p, start := plannerFor(&v, engine.Rules{})
		p.width = 3
		rivals, _ := p.shortlist(&start, true)
		line := p.choose(slices.Clone(rivals))
		chosen := slices.IndexFunc(rivals, func(r rival) bool { return slices.Equal(r.line, line) })
		if chosen > 0 && rivals[0].end.hasTurned() && rivals[chosen].cost >= rivals[0].cost {
			if got, first := p.ahead.try(&rivals[chosen].end, 1), p.ahead.try(&rivals[0].end, 1); got <= first {
				t.Errorf("a plan that wins %d times in a million was chosen over one that wins %d", got, first)
			}
			return
		}
		planners.Put(p)
	}
	t.Error("the network's first plan was always chosen")
}

func TestChancesFollowTheLogisticCurve(t *testing.T) {
	t.Parallel()
	for worth := int32(-6000); worth <= 6000; worth += 250 {
		c := chanceAt(worth)
		if math.Abs(float64(c)/float64(certain)-chanceOf(worth)) > 1e-5 || c.worth() != worth {
			t.Errorf("%d gives %d, and that gives %d", worth, c, c.worth())
		}
	}
}

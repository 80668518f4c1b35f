package grade_test

import (
	"math/rand/v2"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver/grade"
)

// tidiness is what the weak player wants of a table: few hidden cards, cards in
// order, and empty columns.
func tidiness(columns ...engine.Pile) (n int) {
	for _, pile := range columns {
		if pile.Empty() {
			n += 2
		}
		for i := 1; i < len(pile.Cards); i++ {
			switch above, card := pile.Cards[i-1], pile.Cards[i]; {
			case card.Follows(above):
				n += 5
			case card.Rank()+1 == above.Rank():
				n += 2
			default:
				n -= 3
			}
		}
		if pile.Hidden > 0 && !pile.Empty() {
			n -= 6
		}
	}
	return n
}

// weakMove returns the legal move that tidies the view most, and by how much. Unlike
// the grader's player, it has no rules for moves and judges only the table that follows.
func weakMove(v engine.View, allowed func(engine.Action) bool, chance *rand.Rand) (best engine.Action, gain int) {
	moves := v.Moves()
	chance.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, m := range moves {
		from, to, moving := v.Columns[m.From], v.Columns[m.To], v.Moving(m)
		before := tidiness(from, to)
		from.Cards, to.Cards = from.Cards[:len(from.Cards)-len(moving)], append(to.Cards, moving...)
		if g := tidiness(from, to) - before; allowed(m) && (best.Kind == 0 || g > gain) {
			best, gain = m, g
		}
	}
	return best, gain
}

// playWeakly plays one game on the engine, from the view alone.
func playWeakly(t *testing.T, deal engine.Deal, chance *rand.Rand) (won bool, turned int) {
	p := deal.Position()
	for filling := false; !p.Won(); {
		v := p.View()
		action, gain := weakMove(v, func(m engine.Action) bool {
			return !filling || v.Columns[m.To].Empty() && len(v.Moving(m)) < v.Columns[m.From].Hidden+len(v.Columns[m.From].Cards)
		}, chance)
		switch {
		case !filling && gain > 0:
		case v.CanDeal(engine.Rules{}):
			action, filling = engine.Action{Kind: engine.DealRow}, false
		case v.DealsLeft == 0 || filling && action.Kind == 0:
			return false, turned
		case !filling:
			filling = true
			continue
		}
		step, err := p.Apply(action, engine.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		turned += step.Turned.Len()
	}
	return true, turned
}

func TestAnotherWeakPlayerGetsFurtherInEasyDeals(t *testing.T) {
	const (
		firstDeal = 100_001 // far from those that set the thresholds
		gamesEach = 4
	)
	for d, want := range map[engine.Difficulty]struct{ won, turned float64 }{
		engine.Beginner: {won: 35}, engine.Intermediate: {turned: 8}, engine.Advanced: {turned: 5},
	} {
		var games, won, turned [engine.Hard + 1]float64
		chance, deals := rand.New(rand.NewPCG(7, uint64(d))), enginetest.Sweep(45, 1000)
		for number := range deals {
			deal := enginetest.Numbered(t, d, firstDeal+number)
			g, _ := grade.Of(deal)
			for range gamesEach {
				isWon, cards := playWeakly(t, deal, chance)
				games[g]++
				turned[g] += float64(cards)
				if isWon {
					won[g] += 100
				}
			}
		}
		for _, g := range engine.Grades() {
			won[g], turned[g] = won[g]/games[g], turned[g]/games[g]
			share := games[g] / float64(gamesEach*deals)
			t.Logf("%s, %s: %.1f%% of deals, %.1f%% won, %.1f cards turned up", d, g, 100*share, won[g], turned[g])
			if share < 0.2 || share > 0.47 {
				t.Errorf("%s: %s is far from a third of the deals", d, g)
			}
		}
		if won[engine.Easy]-won[engine.Hard] < want.won || turned[engine.Easy]-turned[engine.Hard] < want.turned {
			t.Errorf("%s: easy deals should be ahead of hard ones by %+v", d, want)
		}
		if turned[engine.Medium] <= turned[engine.Hard] || turned[engine.Medium] >= turned[engine.Easy] {
			t.Errorf("%s: medium deals are not between the others", d)
		}
	}
}

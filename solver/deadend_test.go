package solver

import (
	"math/rand/v2"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestBackAndForth(t *testing.T) {
	for _, c := range []struct {
		name  string
		rows  []string
		rules engine.Rules
		want  bool
	}{
		{name: "a card between two that it fits", rows: []string{"a: [x] 8♠ 7♥", "b: [x] 8♦", "rest: [x] K♦"}, want: true},
		{name: "a run that splits and joins", rows: []string{"a: [x] 8♠ 7♠", "b: [x] 8♦", "rest: [x] K♦"}, want: true},
		{name: "a deal is left", rows: []string{"a: [x] 8♠ 7♥", "b: [x] 8♦", "rest: [x] K♦", "stock:"}},
		{name: "the shuffle frees a card", rows: []string{"a: [x] 8♠ 7♥", "b: [x] K♣ 8♦", "c: [x] 9♠", "rest: [x] K♦"}},
		{name: "a split finishes a run", rows: []string{"a: [x] 2♥ A♥", "b: K♥..2♥", "rest: [x] K♦"}},
		{name: "nothing moves at all", rows: []string{"rest: [x] K♦"}},
		{name: "too few cards to deal", rows: []string{"a: 7♠ 6♠", "stock:"}, want: true},
		{name: "too few cards, but any deal is allowed", rows: []string{"a: 7♠ 6♠", "stock:"}, rules: engine.Rules{UnrestrictedDeal: true}},
		{name: "the game is won", rows: []string{"runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠ ♠"}},
	} {
		if got := BackAndForth(enginetest.View(t, c.rows...), c.rules); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

// lateGames returns positions without stock from random play.
func lateGames(t testing.TB, n int) (positions []engine.Position) {
	random := rand.New(rand.NewPCG(7, 7))
	for number := 1; len(positions) < n; number++ {
		p := numbered(t, engine.Difficulties()[number%3], number)
		for p = wander(t, p, 10, random); p.View().CanDeal(engine.Rules{}); p = wander(t, p, random.IntN(30), random) {
			apply(t, &p, engine.Action{Kind: engine.DealRow}, engine.Rules{})
		}
		if p.View().DealsLeft == 0 {
			positions = append(positions, p)
		}
	}
	return positions
}

func TestBackAndForthAgreesWithTheEngine(t *testing.T) {
	t.Parallel()
	games, dead := enginetest.Sweep(100, 300), 0
	for _, start := range lateGames(t, games) {
		seen, queue, gains := map[engine.Position]bool{start: true}, []engine.Position{start}, false
		for ; len(queue) > 0 && !gains && len(seen) < deadEndTables; queue = queue[1:] {
			for _, a := range queue[0].View().Moves() {
				p := queue[0]
				step := apply(t, &p, a, engine.Rules{})
				if gains = gains || step.Turned|step.Completed != 0; !seen[p] {
					seen[p], queue = true, append(queue, p)
				}
			}
		}
		got := BackAndForth(start.View(), engine.Rules{})
		if settled := gains || len(queue) == 0; settled && got != (!gains && len(seen) > 1) {
			t.Fatalf("got %v on %v, from where %d positions were reached", got, start.View(), len(seen))
		}
		if got {
			dead++
		}
	}
	if dead < games/10 || dead > games*9/10 {
		t.Errorf("%d of the %d are dead ends, which tests only one answer", dead, games)
	}
}

func BenchmarkBackAndForth(b *testing.B) {
	var views []engine.View
	for _, p := range append(lateGames(b, 100), wonGame(b, engine.Advanced, 1)...) {
		if p.View().DealsLeft == 0 {
			views = append(views, p.View())
		}
	}
	for i := 0; b.Loop(); i++ {
		BackAndForth(views[i%len(views)], engine.Rules{})
	}
}

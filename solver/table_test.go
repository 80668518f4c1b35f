package solver

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"spiderbot/engine"
)

func numbered(t testing.TB, d engine.Difficulty, number int) engine.Position {
	t.Helper()
	deal, err := engine.Numbered(d, number)
	if err != nil {
		t.Fatal(err)
	}
	return deal.Position()
}

func apply(t testing.TB, p *engine.Position, a engine.Action, rules engine.Rules) engine.Step {
	t.Helper()
	step, err := p.Apply(a, rules)
	if err != nil {
		t.Fatalf("%v on %v: %v", a, p.View(), err)
	}
	return step
}

// wonGame returns each position of a quick win, the start first and the empty
// table last. Unlike random play, a win has empty columns and finished runs.
func wonGame(t testing.TB, d engine.Difficulty, number int) []engine.Position {
	t.Helper()
	p := numbered(t, d, number)
	if game, ok := wonGames.Load(p); ok {
		return slices.Clone(game.([]engine.Position))
	}
	result, err := Solve(t.Context(), p, Options{})
	if err != nil || result.Verdict != Won {
		t.Fatalf("%v deal %d: %v, %v", d, number, result.Verdict, err)
	}
	game := []engine.Position{p}
	for _, a := range result.Line {
		apply(t, &p, a, engine.Rules{})
		game = append(game, p)
	}
	wonGames.Store(game[0], slices.Clone(game))
	return game
}

// wonGames saves solving a deal again for each test.
var wonGames sync.Map

// wander plays up to n random card moves.
func wander(t testing.TB, p engine.Position, n int, random *rand.Rand) engine.Position {
	t.Helper()
	for range n {
		if moves := p.View().Moves(); len(moves) > 0 {
			apply(t, &p, moves[random.IntN(len(moves))], engine.Rules{})
		}
	}
	return p
}

// tidied clears what lies beyond the last column, so that tables compare with ==.
func tidied(t table) table {
	clear(t.cards[t.edge[columns]:])
	return t
}

func TestTableAgreesWithEngine(t *testing.T) {
	t.Parallel()
	relaxed := engine.Rules{UnrestrictedDeal: true}
	for _, d := range engine.Difficulties() {
		for _, p := range wonGame(t, d, 1) {
			before, rows := openTable(&p)
			moves := before.moves(nil, reach{anyGap: true, split: engine.RunLength})
			var actions []engine.Action
			for _, m := range moves {
				actions = append(actions, before.shortest(m))
			}
			legal := p.View().Moves()
			if len(actions) != len(legal) || slices.ContainsFunc(legal, func(a engine.Action) bool { return !slices.Contains(actions, a) }) {
				t.Fatalf("moves on %v:\n got %v\nwant %v", p.View(), actions, legal)
			}
			if before.canDeal(relaxed) {
				moves = append(moves, move{})
			}
			for _, m := range moves {
				got, next := before, p
				if m.isDeal() {
					got.deal(&rows)
				} else {
					got.play(m)
				}
				apply(t, &next, m.action(), relaxed)
				if want, _ := openTable(&next); tidied(got) != want {
					t.Fatalf("%v on %v:\n got %v\nwant %v", m.action(), p.View(), got, want)
				}
			}
		}
	}
}

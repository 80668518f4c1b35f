package review

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

var dealRow = engine.Action{Kind: engine.DealRow}

func after(t testing.TB, deal engine.Deal, lines ...engine.Line) *engine.Game {
	t.Helper()
	game := engine.NewGame(deal.Position())
	if _, err := game.Play(slices.Concat(lines...), engine.Rules{UnrestrictedDeal: true}); err != nil {
		t.Fatal(err)
	}
	return game
}

// typed is a game of an Intermediate deal.
func typed(t testing.TB, number int, moves string) Game {
	t.Helper()
	return Game{Deal: enginetest.Numbered(t, engine.Intermediate, number), Path: enginetest.Line(t, moves)}
}

// hinted plays a deal by first hints.
func hinted(t testing.TB, d engine.Difficulty, number int) Game {
	t.Helper()
	deal := enginetest.Numbered(t, d, number)
	line, _, err := solver.Autoplay(t.Context(), deal.Position())
	if err != nil {
		t.Fatal(err)
	}
	return Game{Deal: deal, Path: line}
}

// careless plays like a beginner: one of the board's better buttons, and a deal when it has run out of ideas.
func careless(t testing.TB, d engine.Difficulty, number int) Game {
	t.Helper()
	deal, random := enginetest.Numbered(t, d, number), rand.New(rand.NewPCG(uint64(number), 0))
	game, seen := engine.NewGame(deal.Position()), map[engine.Position]bool{}
	for idle := 0; !game.Won() && idle < 30; idle++ {
		seen[game.Position()] = true
		view := game.View()
		taps := solver.OneTap(view)
		moves := slices.DeleteFunc(taps.Best[:], func(a engine.Action) bool {
			p := game.Position()
			step, err := p.Apply(a, engine.Rules{})
			return err != nil || seen[p] || step.Count < len(view.Columns[a.From].Run())
		})
		action := dealRow
		if len(moves) > 0 && (idle < 6 || !view.CanDeal(engine.Rules{})) {
			action = moves[random.IntN(len(moves))]
		}
		step, err := game.Apply(action, engine.Rules{})
		if err != nil {
			break
		}
		if step.Turned != 0 || action == dealRow {
			idle = 0
		}
	}
	return Game{Deal: deal, Path: game.Path()}
}

// wander makes up to that many moves at random that turn up no card and finish no run.
func wander(game *engine.Game, moves int, random *rand.Rand) {
	for range moves {
		idle := slices.DeleteFunc(game.View().Moves(), func(a engine.Action) bool {
			p := game.Position()
			step, _ := p.Apply(a, engine.Rules{})
			return step.Turned|step.Completed != 0
		})
		if len(idle) == 0 {
			return
		}
		_, _ = game.Apply(idle[random.IntN(len(idle))], engine.Rules{})
	}
}

// withCircles puts a move and its reverse before every so many actions, wherever one can be reversed.
func withCircles(g Game, every int) (padded Game, added int) {
	padded.Deal = g.Deal
	p := g.Deal.Position()
	for i, a := range g.Path {
		for _, there := range p.View().Moves() {
			q, back := p, engine.Action{Kind: engine.Move, From: there.To, To: there.From}
			_, _ = q.Apply(there, engine.Rules{})
			if _, err := q.Apply(back, engine.Rules{}); i%every == 0 && err == nil && q == p {
				padded.Path, added = append(padded.Path, there, back), added+2
				break
			}
		}
		_, _ = p.Apply(a, engine.Rules{})
		padded.Path = append(padded.Path, a)
	}
	return padded, added
}

package puzzle

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

// firstPuzzle returns the first puzzle from that deal on, its table, and its deal's number.
func firstPuzzle(t testing.TB, d engine.Difficulty, level Level, number int) (Puzzle, engine.Position, int) {
	t.Helper()
	for ; ; number++ {
		deal, err := engine.Numbered(d, number)
		if err != nil {
			t.Fatal(err)
		}
		p, found, err := Find(t.Context(), deal, level, nil)
		if err != nil {
			t.Fatal(err)
		}
		if found {
			game := engine.NewGame(deal.Position())
			if _, err := game.Play(p.Lead, engine.Rules{}); err != nil {
				t.Fatal(err)
			}
			return p, game.Position(), number
		}
	}
}

// breadthFirst returns the fewest moves that finish a run, or 0 if that is over
// most. It uses the engine alone, and tries every legal move. ok is false if it
// met too many tables.
func breadthFirst(t *testing.T, start engine.Position, most int) (moves int, ok bool) {
	t.Helper()
	level, seen := []engine.Position{start}, map[engine.Position]bool{start: true}
	for moves = 1; moves <= most; moves++ {
		var next []engine.Position
		for _, p := range level {
			for _, action := range p.View().Moves() {
				after := p
				step, err := after.Apply(action, engine.Rules{})
				switch {
				case err != nil:
					t.Fatal(err)
				case step.Completed != 0:
					return moves, true
				case len(seen) > 4000:
					return 0, false
				case moves < most && !seen[after]:
					seen[after], next = true, append(next, after)
				}
			}
		}
		level = next
	}
	return 0, true
}

func TestPuzzlesKeepTheirPromises(t *testing.T) {
	// These deals have a puzzle of each level, which saves searching those that have none.
	numbers := map[engine.Difficulty]map[Level]int{
		engine.Beginner:     {Easy: 102, Medium: 201, Hard: 363},
		engine.Intermediate: {Easy: 100, Medium: 200, Hard: 305},
		engine.Advanced:     {Easy: 100, Medium: 200, Hard: 300},
	}
	confirmed := 0
	for _, d := range engine.Difficulties() {
		for level, size := range levels {
			if level != Easy && (testing.Short() || d == engine.Advanced && !enginetest.Long()) {
				continue
			}
			p, position, number := firstPuzzle(t, d, level, numbers[d][level])
			n := len(p.Solution)
			if n < size.fewest || n > size.most {
				t.Errorf("%s #%d has %d moves at level %d", d, number, n, level)
			}
			steps, err := engine.NewGame(position).Play(p.Solution, engine.Rules{})
			if err != nil || steps[n-1].Completed == 0 || p.Solution.CardMoves() != n ||
				slices.ContainsFunc(steps[:n-1], func(s engine.Step) bool { return s.Turned != 0 }) {
				t.Errorf("%s #%d: %s is no solution: %v", d, number, p.Solution, err)
			}
			shorter, ok := breadthFirst(t, position, n-1)
			if shorter != 0 {
				t.Errorf("%s #%d takes %d moves, not %d", d, number, shorter, n)
			} else if ok {
				confirmed++
			}
			if len(Explain(position.View(), p.Solution)) != n {
				t.Errorf("%s #%d has no reasons", d, number)
			}
			if firstJoinsFinish(position, n) {
				t.Errorf("%s #%d is solved by the first blue button", d, number)
			}
		}
	}
	if confirmed < 2 {
		t.Errorf("the plain search confirmed only %d puzzles", confirmed)
	}
}

func firstJoinsFinish(p engine.Position, moves int) bool {
	for range moves {
		v := p.View()
		taps := solver.OneTap(v)
		buttons := append(taps.Best[:], taps.More...)
		blue := slices.IndexFunc(buttons, func(a engine.Action) bool {
			moving := v.Moving(a)
			return len(moving) > 0 && len(moving) == len(v.Columns[a.From].Run()) && moving[0].Follows(v.Columns[a.To].Top())
		})
		if blue < 0 {
			return false
		}
		if step, _ := p.Apply(buttons[blue], engine.Rules{}); step.Completed != 0 {
			return true
		}
	}
	return false
}

// The tables are taken from wins and then stirred, so that some have a short
// finish, some need a hidden card for it, and some have none.
func TestSearchAgreesWithBreadthFirst(t *testing.T) {
	const most = 5
	random, lengths := rand.New(rand.NewPCG(14, 1)), map[int]int{}
	for _, d := range engine.Difficulties() {
		deal, _ := engine.Numbered(d, 7)
		win, err := solver.Solve(t.Context(), deal.Position(), solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		starts, err := startsAlong(deal, win.Line, 1)
		if err != nil {
			t.Fatal(err)
		}
		for i, start := range starts {
			if !enginetest.Long() && i%4 != 0 {
				continue
			}
			p := start.position
			if moves := p.View().Moves(); random.IntN(2) == 0 {
				_, _ = p.Apply(moves[random.IntN(len(moves))], engine.Rules{})
			}
			want, ok := breadthFirst(t, p, most)
			if !ok {
				continue
			}
			s, got := newSearch(t.Context(), p, nil), 0
			for moves := 1; moves <= most && got == 0; moves++ {
				got = len(s.finish(moves, anyMove))
			}
			if lengths[want]++; got != want {
				t.Errorf("%s after %d moves: the search says %d, and the plain one %d", d, start.played, got, want)
			}
		}
	}
	t.Log("tables by length:", lengths)
	if len(lengths) < 4 {
		t.Errorf("the tables are too much alike: %v", lengths)
	}
}

func TestFindStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	deal, _ := engine.Numbered(engine.Intermediate, 1)
	if _, found, err := Find(ctx, deal, Hard, cancel); found || !errors.Is(err, context.Canceled) {
		t.Errorf("found is %t, with %v", found, err)
	}
}

func TestExplain(t *testing.T) {
	position := enginetest.Position(t, "a: K♠..7♠ 2♥", "b: 6♠..4♠", "c: 3♠..A♠ 9♥", "d: 3♥", "rest: K♥")
	var got []Purpose
	for _, r := range Explain(position.View(), enginetest.Line(t, "ad ba cb ca")) {
		got = append(got, r.Purpose)
	}
	if want := []Purpose{Uncovers, Joins, Uncovers, Finishes}; !slices.Equal(got, want) {
		t.Errorf("the purposes are %v, want %v", got, want)
	}
	if reasons := Explain(position.View(), enginetest.Line(t, "ad ba")); reasons != nil {
		t.Errorf("half a solution has reasons: %v", reasons)
	}
}

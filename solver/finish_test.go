package solver

import (
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestFinish(t *testing.T) {
	t.Parallel()
	const seven, six = "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠", "runs: ♠ ♠ ♠ ♠ ♠ ♠"
	for _, c := range []struct {
		name      string
		rows      []string
		moves     int
		joinsOnly bool
	}{
		{"joins alone", []string{"a: K♠..9♠", "b: 4♠..A♠ 8♠..5♠", seven}, 2, true},
		{"only one of two joins leads on", []string{"a: 7♠..A♠ K♠..8♠", "b: K♠..8♠", "c: 7♠..A♠", six}, 2, true},
		{"an empty column is needed", []string{"a: 6♠..A♠ K♠..7♠", seven}, 2, false},
		{name: "a card is hidden", rows: []string{"a: [A♠] 2♠", "b: K♠..3♠", seven}},
		{name: "stock is left", rows: []string{"a: K♠..J♠", "stock: 10♠..A♠", seven}},
		{name: "no win", rows: []string{"rest: 5♠ 9♥"}},
		{name: "already won", rows: []string{seven + " ♠"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := enginetest.Position(t, c.rows...)
			line, joinsOnly := Finish(p.View())
			if len(line) != c.moves || joinsOnly != c.joinsOnly || c.moves == 0 && line != nil {
				t.Fatalf("got %q, %v, want %d moves, %v", line, joinsOnly, c.moves, c.joinsOnly)
			}
			if line != nil {
				checkWin(t, p, line, engine.Rules{})
			}
		})
	}
}

// openEndgames returns tables with nothing left to reveal: those of a win's
// last stage, with any hidden cards turned face up.
func openEndgames(t testing.TB, d engine.Difficulty, number int) (endgames []engine.Position) {
	t.Helper()
	for _, p := range wonGame(t, d, number) {
		layout := p.Layout()
		if layout.DealsLeft > 0 || layout.Won() {
			continue
		}
		for c, hidden := range layout.Hidden {
			layout.Columns[c], layout.Hidden[c] = engine.Pile{Cards: slices.Concat(hidden, layout.Columns[c].Cards)}, nil
		}
		open, err := layout.Position()
		if err != nil {
			t.Fatal(err)
		}
		endgames = append(endgames, open)
	}
	return endgames
}

func TestFinishEndsRealGames(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	kinds := map[bool]int{}
	for number := 1; number <= 3; number++ {
		endgames := openEndgames(t, engine.Advanced, number)
		for _, p := range endgames[max(len(endgames)-25, 0):] {
			line, joinsOnly := Finish(p.View())
			checkWin(t, p, line, engine.Rules{})
			if again, _ := Finish(p.View()); !slices.Equal(line, again) {
				t.Fatalf("first %q, then %q", line, again)
			}
			joins := 0
			for _, a := range line {
				onto := p.View().Columns[a.To].Top()
				if apply(t, &p, a, engine.Rules{}).Card.Follows(onto) {
					joins++
				}
			}
			if joinsOnly && joins != len(line) {
				t.Fatalf("%q has %d joins, and was called all joins", line, joins)
			}
			kinds[joinsOnly]++
		}
	}
	if len(kinds) != 2 {
		t.Errorf("want endgames of both kinds, got %v", kinds)
	}
}

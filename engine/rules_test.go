package engine_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

var (
	standard     = engine.Rules{}
	unrestricted = engine.Rules{UnrestrictedDeal: true, UnrestrictedUndo: true}
)

// rows splits a table written on one line.
func rows(table string) []string { return strings.Split(table, " | ") }

func start(t *testing.T, table string) *engine.Game {
	t.Helper()
	return engine.NewGame(enginetest.Position(t, rows(table)...))
}

func TestLegalPlay(t *testing.T) {
	for _, c := range []struct {
		name, before, moves, after string
		rules                      engine.Rules
		score                      int
	}{
		{name: "a card goes on the next rank of any suit",
			before: "a: 7♠ | b: 8♥", moves: "ab", after: "b: 8♥ 7♠", score: 499},
		{name: "a run moves as one and an uncovered card turns up",
			before: "a: [x] [2♦] 7♠..5♠ | b: 8♥", moves: "ab", after: "a: [x] 2♦ | b: 8♥ 7♠..5♠", score: 499},
		{name: "part of a run moves",
			before: "a: 7♠..4♠ | b: 6♥", moves: "ab", after: "a: 7♠ 6♠ | b: 6♥ 5♠ 4♠", score: 499},
		{name: "an empty column takes the whole run, and only the run",
			before: "a: 8♥ 7♠..5♠", moves: "ab", after: "a: 8♥ | b: 7♠..5♠", score: 499},
		{name: "an empty column takes a counted part",
			before: "a: 7♠..4♠", moves: "ab3", after: "a: 7♠ | b: 6♠..4♠", score: 499},
		{name: "a finished run leaves and the card below turns up",
			before: "a: [3♦] K♥..2♥ | b: 9♣ A♥", moves: "ba", after: "a: 3♦ | b: 9♣ | runs: ♥", score: 599},
		{name: "King to Ace in mixed suits stays",
			before: "a: K♠ Q♥..2♥ | b: A♥", moves: "ba", after: "a: K♠ Q♥..A♥", score: 499},
		{name: "a hidden King finishes no run",
			before: "a: [K♠] Q♠..2♠ | b: A♠", moves: "ba", after: "a: [K♠] Q♠..A♠", score: 499},
		{name: "a deal is free and goes a to j",
			before: "rest: 9♥ | stock: A♠ 2♠", moves: "deal", after: "a: 9♥ A♠ | b: 9♥ 2♠ | rest: 9♥ K♠", score: 500},
		{name: "a deal finishes a run",
			before: "a: [4♦] K♠..2♠ | rest: 9♥ | stock: A♠", moves: "deal", after: "a: 4♦ | rest: 9♥ K♠ | runs: ♠", score: 600},
		{name: "a deal finishes two runs",
			before: "a: [4♦] K♠..2♠ | b: [x] [5♦] K♥..2♥ | rest: 9♥ | stock: A♠ A♥", moves: "deal",
			after: "a: 4♦ | b: [x] 5♦ | rest: 9♥ K♠ | runs: ♠ ♥", score: 700},
		{name: "Unrestricted Deal deals onto a gap", rules: unrestricted,
			before: "a: 9♥ | stock: A♠", moves: "deal", after: "a: 9♥ A♠ | rest: K♠", score: 500},
		{name: "undo hides the turned card and both count",
			before: "a: [2♦] 7♠ | b: 8♥", moves: "ab undo", after: "a: [2♦] 7♠ | b: 8♥", score: 498},
		{name: "undo of a run hides two cards and takes the 100 back", rules: unrestricted,
			before: "a: [3♦] K♥..2♥ | b: [9♣] A♥", moves: "ba undo", after: "a: [3♦] K♥..2♥ | b: [9♣] A♥", score: 498},
		{name: "undo of a deal brings back its runs", rules: unrestricted,
			before: "a: [4♦] K♠..2♠ | b: K♥..2♥ | rest: 9♥ | stock: A♠ A♥", moves: "deal undo",
			after: "a: [4♦] K♠..2♠ | b: K♥..2♥ | rest: 9♥ | stock: A♠ A♥", score: 499},
		{name: "the score has no floor",
			before: "a: 7♠", moves: strings.Repeat("ab ba ", 300), after: "a: 7♠", score: -100},
	} {
		t.Run(c.name, func(t *testing.T) {
			game := start(t, c.before)
			if _, err := game.Play(enginetest.Line(t, c.moves), c.rules); err != nil {
				t.Fatal(err)
			}
			got, want := game.Position(), enginetest.Position(t, rows(c.after)...)
			if !reflect.DeepEqual(got.Layout(), want.Layout()) {
				t.Errorf("table\n got %v\nwant %v", got.Layout(), want.Layout())
			}
			if game.Score() != c.score {
				t.Errorf("score %d, want %d", game.Score(), c.score)
			}
		})
	}
}

func TestRefusedPlay(t *testing.T) {
	const sevenRuns = "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠"
	for _, c := range []struct {
		name, table, moves string
		want               engine.Violation
		says               string
	}{
		{"the wrong rank", "a: 7♠ | b: 9♠", "ab", engine.NoFit, "9♠ in column b"},
		{"nothing goes on an Ace", "a: K♠ | b: A♠", "ab", engine.NoFit, "A♠"},
		{"mixed suits do not move together", "a: 7♥ 6♠ | b: 8♥", "ab", engine.NoFit, "column a"},
		{"a hidden card is no part of a run", "a: [7♠] 6♠ | b: 8♠", "ab", engine.NoFit, "column a"},
		{"an empty source", "b: 8♠", "ab", engine.EmptySource, "column a is empty"},
		{"onto itself", "a: 8♠", "aa", engine.SameColumn, "different"},
		{"more cards than the run has", "a: 8♥ 7♠ 6♠", "ab3", engine.WrongCount, "run of 3"},
		{"a count that does not fit", "a: 7♠ 6♠ | b: 8♠", "ab1", engine.WrongCount, "run of 1"},
		{"a deal onto a gap", "f: | rest: 9♥ | stock: A♠", "deal", engine.EmptyColumns, "empty: f"},
		{"a sixth deal", "rest: 9♥", "deal", engine.StockEmpty, "stock"},
		{"undo at the start", "a: 7♠", "undo", engine.NothingToUndo, "nothing"},
		{"undo past a deal", "rest: 9♥ | stock: Q♠", "deal ab undo undo", engine.UndoPastDeal, "move 4 (undo)"},
		{"undo past a run", "a: K♥..2♥ | b: A♥", "ba undo", engine.UndoPastRun, "run"},
		{"undo after the win", "a: K♠..2♠ | b: A♠ | " + sevenRuns, "ba undo", engine.GameWon, "won"},
	} {
		t.Run(c.name, func(t *testing.T) {
			game := start(t, c.table)
			before := game.Position()
			_, err := game.Play(enginetest.Line(t, c.moves), standard)
			var refused *engine.RuleError
			if !errors.As(err, &refused) || refused.Violation != c.want || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want violation %d saying %q", err, c.want, c.says)
			}
			if game.Position() != before || game.Moves() != 0 || len(game.Log()) != 0 {
				t.Error("a refused line changed the game")
			}
		})
	}
}

func TestRefusedLineKeepsTheHistory(t *testing.T) {
	game := start(t, "a: 7♠ | b: 8♠ | c: 8♥")
	before := game.Position()
	if _, err := game.Play(enginetest.Line(t, "ab"), standard); err != nil {
		t.Fatal(err)
	}
	if _, err := game.Play(enginetest.Line(t, "undo ac jj"), standard); err == nil {
		t.Fatal("jj was accepted")
	}
	if _, err := game.Apply(engine.Action{Kind: engine.Undo}, standard); err != nil || game.Position() != before {
		t.Errorf("undo after a refused line gave %v and %v", err, game.View())
	}
}

func TestOnlyUsingAnOptionRelaxes(t *testing.T) {
	game := start(t, "a: 8♥ | rest: 9♥ | stock: A♠ | stock: A♠")
	steps, err := game.Play(enginetest.Line(t, "ab undo deal undo ab deal"), unrestricted)
	if err != nil {
		t.Fatal(err)
	}
	var got []bool
	for _, step := range steps {
		got = append(got, step.Relaxed)
	}
	if want := []bool{false, false, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("relaxed %v, want %v", got, want)
	}
}

func TestLogUsesTheShortestForm(t *testing.T) {
	game := start(t, "a: 7♠..5♠ | b: 8♠")
	if _, err := game.Play(enginetest.Line(t, "ab3 bc4 cd2 undo"), standard); err != nil {
		t.Fatal(err)
	}
	if log, path := game.Log().String(), game.Path().String(); log != "ab bc cd2 undo" || path != "ab bc" {
		t.Errorf("log %q, path %q", log, path)
	}
}

package solver

import (
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestOneTapRanksAColumnsMoves(t *testing.T) {
	for _, c := range []struct {
		name       string
		rows       []string
		best, next string
	}{
		{"finishing a run before another suit", []string{"a: [x] A♠", "b: 2♥", "h: K♠..2♠", "rest: K♦"}, "ah", "ab"},
		{"the longer run of its suit", []string{"a: [x] 5♠", "b: 6♠", "c: 8♠..6♠", "rest: K♦"}, "ac", "ab"},
		{"its own suit before another", []string{"a: [x] 5♠", "b: 6♥", "c: 6♠", "rest: K♦"}, "ac", "ab"},
		{"another suit before an empty column", []string{"a: [x] 5♠", "b:", "c: 6♥", "rest: K♦"}, "ac", "ab"},
		{"a part that makes a longer run before an empty column", []string{"a: [x] 6♠ 5♠", "b:", "c: 8♠..6♠", "rest: K♦"}, "ac", "ab"},
		{"the whole run before a part", []string{"a: [x] 6♠ 5♠", "b: 6♠", "c: 7♥", "rest: K♦"}, "ac", "ab"},
	} {
		t.Run(c.name, func(t *testing.T) {
			taps := OneTap(enginetest.View(t, c.rows...))
			if taps.Best[0] != action(t, c.best) || !slices.Contains(taps.More, action(t, c.next)) {
				t.Errorf("got %v, want %s with %s among the rest", taps, c.best, c.next)
			}
		})
	}
}

func TestOneTapOffersLegalMovesOnce(t *testing.T) {
	for _, p := range wonGame(t, engine.Intermediate, 4) {
		view := p.View()
		taps, legal := OneTap(view), view.Moves()
		offered := slices.Clone(taps.More)
		for c, best := range taps.Best {
			fitsACard := slices.ContainsFunc(legal, func(a engine.Action) bool { return int(a.From) == c && !view.Columns[a.To].Empty() })
			hasButton := best != engine.Action{}
			if fitsACard && !hasButton || hasButton && int(best.From) != c {
				t.Fatalf("column %d of %v has the button %q", c, view, best)
			}
			if hasButton {
				offered = append(offered, best)
			}
		}
		for i, a := range offered {
			if len(taps.More) > 5 || !slices.Contains(legal, a) || slices.Contains(offered[:i], a) {
				t.Fatalf("on %v: %v", view, taps)
			}
		}
	}
}

func TestOneTapOffersEveryColumnTheEmptyOne(t *testing.T) {
	taps := OneTap(enginetest.View(t, "j:", "rest: [x] K♦"))
	if got := engine.Line(taps.Best[:9]).String(); got != "aj bj cj dj ej fj gj hj ij" {
		t.Errorf("the buttons are %s", got)
	}
}

func TestOneTapOffersTheSameCardsOnlyOneEmptyColumn(t *testing.T) {
	taps := OneTap(enginetest.View(t, "a: [x] 5♠", "b: [x] 6♥", "c:", "d:", "e:", "rest: K♦"))
	want := Taps{Best: [engine.Columns]engine.Action{action(t, "ab"), action(t, "bc")}, More: enginetest.Line(t, "ac")}
	if taps.Best != want.Best || !slices.Equal(taps.More, want.More) {
		t.Errorf("got %v, want %v", taps, want)
	}
}

func TestPressing(t *testing.T) {
	for _, c := range []struct {
		name string
		rows []string
		move string
		want Hint
	}{
		{"turns a card", []string{"a: [x] 5♥", "b: 6♥"}, "ab", Hint{Goal: TurnCard, Moves: 1}},
		{"empties a column", []string{"c: 5♥", "b: 6♥"}, "cb", Hint{Goal: EmptyColumn, Column: 2, Moves: 1}},
		{
			"finishes a run, with part of another", []string{"a: [x] 5♠", "b: 6♠", "c: 3♥..A♥", "d: K♥..2♥"},
			"cd", Hint{Goal: FinishRun, Column: 3, Suit: engine.Hearts, Moves: 1},
		},
		{name: "another suit", rows: []string{"a: [x] 5♥", "b: 6♠"}},
		{name: "only joins", rows: []string{"a: [x] 9♣ 5♥", "b: 6♥"}},
		{name: "into an empty column", rows: []string{"a: [x] 5♥", "b:"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.move != "" {
				c.want.Action = action(t, c.move)
			}
			got, ok := Pressing(enginetest.View(t, append(c.rows, "rest: K♦", "stock:")...))
			if got != c.want || ok != (c.move != "") {
				t.Errorf("got %+v, %v, want %+v", got, ok, c.want)
			}
		})
	}
}

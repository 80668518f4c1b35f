// Package enginetest lets tests write positions and moves as people read them.
package enginetest

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
)

// Position builds a table from rows such as these:
//
//	"a: [x] [8♠] 7♠ 6♥"   a column from buried to exposed; [ ] is face down, [x] any card
//	"b: K♠..2♠"           a run, by its two ends
//	"rest: K♦"            every column that no other row names
//	"stock: A♠ 5♥"        one deal, next first, filled up to ten cards with Kings
//	"runs: ♠ ♥"           the finished runs
//
// A column that no row describes is empty.
func Position(t testing.TB, rows ...string) engine.Position {
	t.Helper()
	var layout engine.Layout
	var columns [engine.Columns]string
	var named engine.ColumnSet
	var rest string
	for _, row := range rows {
		name, text, _ := strings.Cut(row, ":")
		switch {
		case name == "rest":
			rest = text
		case name == "stock":
			deal := Cards(t, text)
			for len(deal) < engine.Columns {
				deal = append(deal, engine.NewCard(engine.King, engine.Spades))
			}
			layout.Stock = append(layout.Stock, deal...)
			layout.DealsLeft++
		case name == "runs":
			for suit := range strings.FieldsSeq(text) {
				layout.Runs = append(layout.Runs, card(t, "K"+suit).Suit())
			}
		case len(name) == 1 && name[0] >= 'a' && name[0] <= 'j':
			c := engine.Column(name[0] - 'a')
			columns[c], named = text, named.With(c)
		default:
			t.Fatalf("row %q names no column", row)
		}
	}
	for c, text := range columns {
		if !named.Has(engine.Column(c)) {
			text = rest
		}
		split := strings.LastIndex(text, "]") + 1
		layout.Hidden[c] = Cards(t, strings.NewReplacer("[x]", "KS", "[", "", "]", "").Replace(text[:split]))
		layout.Columns[c] = engine.Pile{Hidden: len(layout.Hidden[c]), Cards: Cards(t, text[split:])}
	}
	position, err := layout.Position()
	if err != nil {
		t.Fatal(err)
	}
	return position
}

// View returns what a player sees of [Position].
func View(t testing.TB, rows ...string) engine.View {
	t.Helper()
	position := Position(t, rows...)
	return position.View()
}

// Cards reads cards such as "9♥ K♠..2♠".
func Cards(t testing.TB, text string) []engine.Card {
	t.Helper()
	var cards []engine.Card
	for word := range strings.FieldsSeq(text) {
		high, low, isRun := strings.Cut(word, "..")
		if !isRun {
			low = high
		}
		for c := card(t, high); c >= card(t, low); c-- {
			cards = append(cards, c)
		}
	}
	return cards
}

// Line reads moves such as "cf deal".
func Line(t testing.TB, text string) engine.Line {
	t.Helper()
	line, err := engine.ParseLine(text)
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func card(t testing.TB, word string) engine.Card {
	t.Helper()
	c, ok := engine.ParseCard(word)
	if !ok {
		t.Fatalf("%q is not a card", word)
	}
	return c
}

// Numbered returns the deal with that number.
func Numbered(t testing.TB, d engine.Difficulty, number int) engine.Deal {
	t.Helper()
	deal, err := engine.Numbered(d, number)
	if err != nil {
		t.Fatal(err)
	}
	return deal
}

// Deals reads a deal file, which must hold at least one deal.
func Deals(t testing.TB, path string) []dealfile.NamedDeal {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	deals, err := dealfile.Read(bytes.NewReader(file))
	if err != nil || len(deals) == 0 {
		t.Fatalf("%s: %d deals, error %v", path, len(deals), err)
	}
	return deals
}

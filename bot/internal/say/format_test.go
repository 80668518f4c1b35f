package say

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestNumbersPluralsOrdinalsDatesAndLists(t *testing.T) {
	day := time.Date(2027, time.March, 8, 0, 0, 0, 0, time.UTC)
	for locale, want := range map[string][]string{
		"ja":     {"0 moves", "2 moves", "21 moves", "1000000 moves", "1153", "1st", "12th", "23rd", "8 Mar 2027", "March 2027", "a, b and c"},
		"es-419": {"0 jugadas", "2 jugadas", "21 jugadas", "1.000.000 jugadas", "1153", "1.º", "12.º", "23.º", "8 mar 2027", "marzo de 2027", "a, b y c"},
		"pt-BR":  {"0 jogadas", "2 jogadas", "21 jogadas", "1.000.000 jogadas", "1.153", "1º", "12º", "23º", "8 de mar. de 2027", "março de 2027", "a, b e c"},
		"fr":     {"0 coup", "2 coups", "21 coups", "1 000 000 coups", "1 153", "1re", "12e", "23e", "8 mars 2027", "mars 2027", "a, b et c"},
		"de":     {"0 Züge", "2 Züge", "21 Züge", "1.000.000 Züge", "1.153", "1.", "12.", "23.", "8. März 2027", "März 2027", "a, b und c"},
		"ru":     {"0 ходов", "2 хода", "21 ход", "1 000 000 ходов", "1 153", "1-м", "12-м", "23-м", "8 марта 2027 г.", "март 2027 г.", "a, b и c"},
	} {
		p := In(locale)
		got := []string{p.moves(0), p.moves(2), p.moves(21), p.moves(1e6), p.number(1153), p.ordinal(1), p.ordinal(12), p.ordinal(23),
			p.date(day), p.month(day), p.list([]string{"a", "b", "c"})}
		for i := range got {
			got[i] = strings.Join(strings.Fields(got[i]), " ") // Fields takes no-break spaces as spaces.
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", locale, got, want)
		}
	}
}

func TestEachMessageFitsWithTheLongestValues(t *testing.T) {
	longest := strings.Repeat("x", 2*longestName)
	limits := map[string]int{"label": 80, "period": 80, "about": 100, "choice": 100, "deck": 100, "table": 400, "effect": 100, "reason": 200, "plan": 300}
	eachTranslation(t, func(t *testing.T, _ string, _, translated map[string]forms) {
		for id, message := range translated {
			kind, _, _ := strings.Cut(id, ".")
			limit, value := LongestMessage, longest
			if limits[kind] != 0 {
				limit = limits[kind]
			}
			if kind == "label" {
				value = "1 000 000"
			}
			for _, text := range message {
				if n := Length(valuePattern.ReplaceAllString(text, value)); n > limit {
					t.Errorf("%s can have %d characters, and %d fit", id, n, limit)
				}
			}
		}
	})
}

package solver

import (
	"testing"

	"spiderbot/engine/enginetest"
)

func TestShorter(t *testing.T) {
	t.Parallel()
	v := enginetest.View(t, "a: [x] 7♠ 2♦", "b: 8♠", "c: 3♦", "d: 3♣", "e:", "f: 9♥ 8♥ 7♥", "g: [x] 10♣", "rest: K♦", "stock:")
	for line, want := range map[string]string{
		"ad dc":       "ac",
		"ad dc ab":    "ac ab",
		"ac cd de ec": "ac",
		"fe2 ef":      "",
		"fe1 eb fe1":  "fb fe1",
		"ac ab":       "none",
		"ac":          "none",
		"ac ab cd dc": "none", // A card turns up on the way.
		"ab":          "none", // It is not legal.
	} {
		got := "none"
		if shorter, found := Shorter(v, enginetest.Line(t, line)); found {
			got = shorter.String()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

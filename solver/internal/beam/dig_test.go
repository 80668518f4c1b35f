package beam

import (
	"testing"

	"spiderbot/engine/enginetest"
)

func TestDigging(t *testing.T) {
	for _, c := range []struct {
		name         string
		rows         []string
		pieces, gaps int32
	}{
		{"nothing moves", []string{"a: [9♠] 5♥"}, 0, 0},
		{"a card takes one piece", []string{"a: [K♠] 5♥", "b: [K♠] 5♦", "c: [K♠] 6♣"}, 1, 0},
		{"one column opens another", []string{"a: [3♠] 8♥", "b: [K♠] [4♠] [9♠] 5♦", "c: [K♠] 6♣", "d: [K♠] 10♣"}, 5, 1},
		{"a piece that fits needs a spare card", []string{"a: 9♠ 8♥", "b: [K♠] 10♣"}, 0, 0},
		{"and gives one back", []string{"a: 9♠ 8♥", "b: [K♠] 10♣", "c: [K♠] 9♦", "d: [K♠] 8♦"}, 2, 1},
	} {
		p := enginetest.Position(t, append(c.rows, "rest: K♠")...)
		b := Beam{Start: p.Layout()}
		b.reset(Pass{Weights: plain(), Width: 1})
		if got, want := b.digging(&b.entrants[0]), c.pieces*perDugPiece+c.gaps*perDugGap; got != want {
			t.Errorf("%s: got %d, want %d", c.name, got, want)
		}
	}
}

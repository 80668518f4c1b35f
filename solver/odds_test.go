package solver

import (
	"math"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestChoicesEndInANewCardAndHaveItsChance(t *testing.T) {
	t.Parallel()
	game, listed := wonGame(t, engine.Advanced, 2), 0
	for _, p := range []engine.Position{game[0], game[10], game[20], game[len(game)-1]} {
		best := 1.0
		for _, c := range Choices(p.View(), engine.Rules{}) {
			if got, ok := Chance(p.View(), engine.Rules{}, c.Line); !ok || got != c.Chance || got > best {
				t.Errorf("%+v, after a chance of %g, has the chance %g, %v", c, best, got, ok)
			}
			after, step := p, engine.Step{}
			for _, a := range c.Line {
				step = apply(t, &after, a, engine.Rules{})
			}
			if step.Turned == 0 && step.Action.Kind != engine.DealRow {
				t.Errorf("%v brings no new card", c.Line)
			}
			best, listed = c.Chance, listed+1
		}
	}
	if listed < 4 {
		t.Errorf("only %d choices were listed", listed)
	}
}

func TestChanceNeedsALineToTheNextNewCard(t *testing.T) {
	t.Parallel()
	v := enginetest.View(t, "a: [x] 7♠", "b: 8♠", "c: [x] 3♦", "d: 4♣", "e:", "f: 9♥ 2♥", "rest: K♦", "stock:")
	for text, want := range map[string]bool{
		"ab": true, "fe ab": true, "fe deal": true,
		"fe": false, "deal": false, "ac": false, "ab cd": false, "fe ab deal": false, "undo": false,
	} {
		if chance, ok := Chance(v, engine.Rules{}, enginetest.Line(t, text)); ok != want || ok && (chance <= 0 || chance >= 1) {
			t.Errorf("%q: got %g, %v", text, chance, ok)
		}
	}
}

func TestFittingFindsTheLineBehindTheResults(t *testing.T) {
	t.Parallel()
	var list []forecast
	for worth := int32(-2000); worth <= 2000; worth += 1000 {
		for i := range 1000 {
			list = append(list, forecast{worth, float64(i) < 1000*chanceOf(worth*3/2+500)})
		}
	}
	if factor, amount := fitLine(list); math.Abs(factor-1.5) > 0.02 || math.Abs(amount-0.5) > 0.02 {
		t.Errorf("got %g and %g, want 1.5 and 0.5", factor, amount)
	}
}

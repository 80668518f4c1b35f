package solver

import (
	"context"
	"errors"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func newCoach(t *testing.T) *Coach { return &Coach{GoOn: t.Context().Err} }

func TestACoachFollowsTheHintsToTheNextNewCard(t *testing.T) {
	t.Parallel()
	p := enginetest.Numbered(t, engine.Advanced, 3).Position()
	game, _, err := Autoplay(t.Context(), p)
	for i := 0; i < 12 && err == nil; i++ {
		var hinted Choice
		if hinted, err = newCoach(t).Hinted(p.View()); len(hinted.Line) == 0 || !slices.Equal(hinted.Line, game[:len(hinted.Line)]) {
			t.Fatalf("the coach plays %v, and the hints %v", hinted.Line, game)
		}
		chance, best, _ := newCoach(t).Weigh(p.View(), hinted.Line)
		if chance != hinted.Chance || best.Chance != chance || chance <= 0 || chance >= 1 {
			t.Errorf("%+v is weighed at %g, against %+v", hinted, chance, best)
		}
		for _, a := range hinted.Line {
			apply(t, &p, a, engine.Rules{})
		}
		game = game[len(hinted.Line):]
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestACoachWeighsOneDecisionAtATime(t *testing.T) {
	t.Parallel()
	v := enginetest.View(t, "a: [x] 7♠", "b: 8♠", "c: [x] 3♦", "d: 4♣", "e:", "f: 9♥ 2♥", "rest: K♦", "stock:")
	for text, want := range map[string]bool{
		"ab": true, "fe ab": true, "fe deal": true, "fe": true,
		"deal": false, "ac": false, "ab cd": false, "fe ab deal": false, "fe deal ab": false, "undo": false,
	} {
		chance, best, err := newCoach(t).Weigh(v, enginetest.Line(t, text))
		if (err == nil) != want || want && (chance <= 0 || best.Chance < chance || best.Chance >= 1) {
			t.Errorf("%q: got %g against %+v, %v", text, chance, best, err)
		}
	}
}

func TestACoachWithNoBudgetLeftStillReachesANewCard(t *testing.T) {
	t.Parallel()
	c, asked := &Coach{tables: coachTables + 1}, 0
	c.GoOn = func() error { asked++; return nil }
	v := enginetest.View(t, "a: [x] 7♠ 2♦", "b: 8♠", "c: 3♦", "rest: K♦", "stock:")
	if got, err := c.Hinted(v); err != nil || got.Line.String() != "ac ab" || got.Chance <= 0 || asked != 1 {
		t.Errorf("got %+v and %v, after %d searches", got, err, asked)
	}
	c.GoOn = func() error { return context.Canceled }
	if _, err := c.Hinted(v); !errors.Is(err, context.Canceled) {
		t.Errorf("told to stop, it gave %v", err)
	}
}

func TestTheChanceIsThatOfThePackAndNotOfTheSuitsInSight(t *testing.T) {
	t.Parallel()
	p := enginetest.Numbered(t, engine.Advanced, 410).Position() // Only two suits show.
	if got, err := newCoach(t).Hinted(p.View()); err != nil || got.Chance > 0.75 {
		t.Errorf("got %+v, %v", got, err)
	}
}

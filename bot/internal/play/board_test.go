package play

import (
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestOnlyTheWayStraightBackIsNoJoin(t *testing.T) {
	deal, err := engine.Numbered(engine.Intermediate, 28761)
	if err != nil {
		t.Fatal(err)
	}
	game, err := engine.Replay(deal, enginetest.Line(t, "fe hj ib ic"))
	if err != nil {
		t.Fatal(err)
	}
	if !(Board{View: game.View(), Last: game.Last()}).Joins(enginetest.Line(t, "ci")[0]) {
		t.Error("a longer run between the last move's columns does not count as a join")
	}
	back := Board{View: enginetest.View(t, "a: 8♠", "b: 8♥ 7♠", "rest: K♦"), Last: engine.Step{Action: enginetest.Line(t, "ab")[0], Count: 1}}
	if back.Joins(enginetest.Line(t, "ba")[0]) {
		t.Error("the way straight back counts as a join")
	}
}

func TestOnlyPartOfARunThatFinishesNothingIsABreak(t *testing.T) {
	b := Board{View: enginetest.View(t, "a: 3♠ 2♠ A♠", "b: 3♥", "c: 4♥", "d: K♠ Q♠ J♠ 10♠ 9♠ 8♠ 7♠ 6♠ 5♠ 4♠ 3♠", "e: 2♠", "rest: K♦")}
	for move, want := range map[string]struct{ breaks, joins bool }{"ab": {true, false}, "ac": {}, "ad": {false, true}, "ae": {true, false}} {
		if a := enginetest.Line(t, move)[0]; b.Breaks(a) != want.breaks || b.Joins(a) != want.joins {
			t.Errorf("%s breaks: %t, and joins: %t", move, b.Breaks(a), b.Joins(a))
		}
	}
}

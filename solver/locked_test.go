package solver

import (
	"math/rand/v2"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func isLocked(p engine.Position) bool {
	start, rows := openTable(&p)
	return locked(&start, &rows)
}

func TestLocked(t *testing.T) {
	t.Parallel()
	const sixesUnderFives = "rest: [6♠] 5♥"
	for _, c := range []struct {
		name string
		rows []string
		want bool
	}{
		{"every Six is under a Five or a King", []string{"a: [6♦] K♠ Q♥", sixesUnderFives, "stock: 7♠ 5♠ 3♦"}, true},
		{"the stock has a Six", []string{sixesUnderFives, "stock: 7♠", "stock: 6♦"}, false},
		{"a Six can be dug out", []string{"a: [K♠] [6♦] Q♥", "b: [K♠] 7♦", "c: K♦", sixesUnderFives}, false},
		{"a column is empty", []string{"a:", sixesUnderFives}, false},
		{"a Five moves with its Six", []string{"a: 6♦ 5♦", "b: [K♠] 7♣", "rest: K♠"}, false},
		{"but not with one that is face down", []string{"a: [6♦] 5♦", "b: [K♠] 7♣", "rest: K♠"}, true},
		{"a King leaves in a finished run", []string{"a: K♥..2♥", "b: [K♠] A♥", "rest: K♠"}, false},
		{"but not without its Ace", []string{"a: K♥..2♥", "b: [K♠] A♦", "rest: K♠"}, true},
	} {
		if got := isLocked(enginetest.Position(t, c.rows...)); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestLockedAgreesWithAnExhaustiveSearch(t *testing.T) {
	t.Parallel()
	random, proved := rand.New(rand.NewPCG(3, 3)), 0
	for i := range enginetest.Sweep(1000, 5000) {
		p := smallPosition(t, i%5/4, random)
		if !isLocked(p) {
			continue
		}
		switch verdict, _ := engineVerdict(t, p, engine.Rules{}, 2000); verdict {
		case Won:
			t.Errorf("%v is called locked, and can be won", p.View())
		case Impossible:
			proved++
		case Unknown:
		}
	}
	if proved < 5 {
		t.Errorf("only %d locked positions were compared", proved)
	}
}

func TestBestProvesALockedPositionWithoutSearching(t *testing.T) {
	t.Parallel()
	p := enginetest.Position(t, "rest: [6♠] 5♥ 4♣", "stock: 3♠ 3♥ 2♦ 2♣ A♠ Q♠ J♠ 10♠ 9♠", "stock: 4♠ 4♥ 3♦ 8♣")
	if got := solve(t, p, Options{Effort: Best, Nodes: 1}); got.Verdict != Impossible {
		t.Errorf("got %v", got.Verdict)
	}
}

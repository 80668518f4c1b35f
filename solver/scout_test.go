package solver

import (
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestANarrowScoutBorrowsAnEmptyColumnToSwapSuits(t *testing.T) {
	t.Parallel()
	view := enginetest.View(t, "a: K♠ 9♠ 8♥", "b: K♥ 9♥ 8♠", "c:", "d: [x] Q♣ 2♦", "e: [x] 4♣ 6♦", "rest: [x] K♦")
	p, start := plannerFor(&view, engine.Rules{})
	defer planners.Put(p)
	p.width = 2
	p.scout(&start)
	for i := range p.spots {
		if s := &p.spots[i]; !s.dropped && s.gapCount() == 1 && s.pieceCount() == start.pieceCount()-2 {
			return
		}
	}
	t.Errorf("none of %d tables has both joins and the empty column", len(p.spots))
}

func TestADetourKeepsToItsColumns(t *testing.T) {
	t.Parallel()
	view := enginetest.View(t, "a: [x] 8♠ 7♥", "b: [x] 8♦", "c: [x] 4♠ 3♥", "d: [x] 4♦", "rest: [x] K♦")
	p, start := plannerFor(&view, engine.Rules{})
	defer planners.Put(p)
	if p.scout(&start); len(p.spots) != 3 {
		t.Errorf("a scout reached %d tables, want the start and each shuffle alone", len(p.spots))
	}
	if p.survey(&start); len(p.spots) != 4 {
		t.Errorf("a survey reached %d tables, want both shuffles together too", len(p.spots))
	}
}

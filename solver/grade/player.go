package grade

import (
	"math/bits"
	"math/rand/v2"

	"spiderbot/engine"
)

// move carries count cards. The zero value is no move.
type move struct {
	from, to engine.Column
	count    uint8
}

// What the player likes in a move. Each point of the highest card's rank counts too.
const (
	joinsSuit     = 30
	turnsCard     = 24
	emptiesColumn = 20
	fillsColumn   = -40
	splitsRun     = -20
	// whim is the most that chance adds. It is large, so that the games differ as players do.
	whim = 31
)

// playOut plays until the game is won or lost. It deals only when it has no move.
func (t *table) playOut(chance *rand.PCG) {
	for {
		if m := t.choose(chance); m.count > 0 {
			t.move(m)
			continue
		}
		if len(t.stock) == 0 {
			return
		}
		for t.empty() != 0 {
			m := t.filler()
			if m.count == 0 {
				return
			}
			t.move(m)
		}
		t.deal()
	}
}

// choose returns the move that the player likes most, and reads no hidden card. Each
// move on offer puts more cards in order, lengthens the longer of two runs, or takes
// a run off a card that it does not belong on. So the player never goes in circles.
func (t *table) choose(chance *rand.PCG) (best move) {
	var most int
	offer := func(m move, liking int) {
		if liking += int(chance.Uint64() & whim); best.count == 0 || liking > most {
			best, most = m, liking
		}
	}
	for i := range engine.Column(engine.Columns) {
		from := &t.columns[i]
		if from.size == 0 {
			continue
		}
		head, left := from.fromTop(from.run), from.size-from.run
		liking, inOrder := int(head.Rank()), false
		switch left {
		case 0:
			liking += emptiesColumn
		case from.hidden:
			liking += turnsCard
		default:
			inOrder = from.fromTop(from.run+1).Rank() == head.Rank()+1
		}
		for set := t.endingIn[head.Rank()+1]; set != 0; set &= set - 1 {
			if to := first(set); head.Follows(t.columns[to].fromTop(1)) {
				offer(move{i, to, from.run}, liking+joinsSuit)
			} else if !inOrder {
				offer(move{i, to, from.run}, liking)
			}
		}
		if t.empty() != 0 && left > 0 && !inOrder {
			offer(move{i, first(t.empty()), from.run}, liking+fillsColumn)
		}
		for part := uint8(1); part < from.run; part++ {
			card := from.fromTop(part)
			for set := t.endingIn[card.Rank()+1]; set != 0; set &= set - 1 {
				if to := first(set); t.columns[to].run+part > from.run && card.Follows(t.columns[to].fromTop(1)) {
					offer(move{i, to, part}, splitsRun)
				}
			}
		}
	}
	return best
}

// filler returns a move into an empty column that leaves no other empty, if there is one.
// It takes a whole run if it can.
func (t *table) filler() (m move) {
	for i := range engine.Column(engine.Columns) {
		if c := &t.columns[i]; c.size > c.run {
			return move{i, first(t.empty()), c.run}
		} else if c.size > 1 {
			m = move{i, first(t.empty()), 1}
		}
	}
	return m
}

func first(set engine.ColumnSet) engine.Column {
	return engine.Column(bits.TrailingZeros16(uint16(set)))
}

package puzzle

import "spiderbot/engine"

// The lower bound rests on one fact: a move has one highest card. To finish a
// run, each of its pieces but the King's must be the subject of a move, and so
// must each run that lies on top of a piece. The bound is the least such count
// over all the ways of choosing the pieces. It ignores whether the moves have
// anywhere to go, so it is never too high.

// piece is a card, with the rest of its run, as a part of the run to be finished.
type piece struct {
	column int
	lifts  int         // how many runs must come off the top of its column, its own included
	split  int         // 1 if it is the lower part of a run, which takes a move that lifts does not count
	lowest engine.Rank // of its last card
}

// pieces holds the pieces that start with each card. A pack has at most eight of one card.
type pieces struct {
	of    [4][engine.King + 1][8]piece
	count [4][engine.King + 1]int
}

// mayFinish reports whether the bound allows a run to be finished in that many moves.
func (t *table) mayFinish(moves int, p *pieces) bool {
	clear(p.count[:])
	for c := range engine.Columns {
		for end, above := t.size[c], 0; end > 0 && above < moves; above++ {
			start := end - t.runBelow(c, end)
			for i, card := range t.cards[c][start:end] {
				next := piece{column: c, lifts: above, lowest: t.cards[c][end-1].Rank()}
				if i > 0 {
					next.split = 1
				} else if card.Rank() != engine.King {
					next.lifts++
				}
				n := &p.count[card.Suit()][card.Rank()]
				p.of[card.Suit()][card.Rank()][*n] = next
				*n++
			}
			end = start
		}
	}
	for suit := range p.of {
		if p.count[suit][engine.Ace] > 0 && p.cover(suit, engine.King, moves, new([engine.Columns]int)) {
			return true
		}
	}
	return false
}

// cover reports whether pieces from that rank down to the Ace can be chosen
// within that many moves. lifted is what the pieces so far take off each column.
// Leaving a piece before its last card never saves a move, so it is not tried.
func (p *pieces) cover(suit int, rank engine.Rank, moves int, lifted *[engine.Columns]int) bool {
	for _, next := range p.of[suit][rank][:p.count[suit][rank]] {
		before := lifted[next.column]
		left := moves - max(next.lifts-before, 0) - next.split
		if left < 0 {
			continue
		}
		lifted[next.column] = max(before, next.lifts)
		if next.lowest == engine.Ace || p.cover(suit, next.lowest-1, left, lifted) {
			return true
		}
		lifted[next.column] = before
	}
	return false
}

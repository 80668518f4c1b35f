package solver

import (
	"math/bits"

	"spiderbot/engine"
)

// odds holds, for each rank, the chance in 256ths that an unseen card has it.
type odds [16]int32

// unseenOdds counts the cards. Moves do not change the result; only turning up
// a card or dealing does.
func unseenOdds(t *table) (o odds) {
	var shown [16]int32
	for _, card := range t.cards[:t.edge[columns]] {
		shown[card.Rank()]++
	}
	total := int32(0)
	for rank := engine.Ace; rank <= engine.King; rank++ {
		o[rank] = max(engine.RunsToWin-int32(t.finished)-shown[rank], 0)
		total += o[rank]
	}
	for rank := range o {
		o[rank] = o[rank] * 256 / max(total, 1)
	}
	return o
}

// of returns the chance that an unseen card has one of the ranks.
func (o *odds) of(ranks uint16) (chance int32) {
	for ; ranks != 0; ranks &= ranks - 1 {
		chance += o[bits.TrailingZeros16(ranks)&15]
	}
	return chance
}

// outlook prices a table by what the next unseen card is likely to allow.
func (s *scorer) outlook(t *table, o *odds) int32 {
	var tops, heads, covers uint16
	for c := range uint8(columns) {
		if t.top[c] == 0 {
			continue
		}
		head := uint16(1) << t.head(c).Rank()
		tops |= 1 << t.top[c].Rank()
		heads |= head
		if t.pieces[c] == 1 {
			covers |= head
		}
	}
	w := &s.weight
	return (w[newCardMoves]*o.of(tops>>1) + w[newCardTakes]*o.of(heads<<1&^tops) + w[newCardUncovers]*o.of(covers<<1&^tops)) / 64
}

// withinReach is the worth of a fit, in sixteenths, by the pieces in its way.
var withinReach = [...]int32{16, 12, 8, 6, 4, 3, 2, 2, 1, 1, 1, 1, 0}

// buriedFits prices the moves that would open up as columns are dug into.
func (s *scorer) buriedFits(t *table) int32 {
	if s.weight[buriedFit] == 0 {
		return 0
	}
	const tooDeep = uint8(len(withinReach) - 1)
	type piece struct {
		head  engine.Rank
		cover uint8
	}
	pieces := make([]piece, 0, engine.Cards)
	var leastCover [16]uint8 // by the rank that a piece ends in
	for rank := range leastCover {
		leastCover[rank] = tooDeep
	}
	for c := range uint8(columns) {
		for size, cover := t.size(c), uint8(0); size > t.hidden[c]; cover++ {
			top, run := t.runAt(c, size)
			if size -= run; top != faceDown {
				leastCover[top.Rank()] = min(leastCover[top.Rank()], cover)
				pieces = append(pieces, piece{top.Rank() + engine.Rank(run-1), cover})
			}
		}
	}
	var worth int32
	for _, p := range pieces {
		worth += withinReach[min(p.cover+leastCover[p.head+1], tooDeep)]
	}
	return s.weight[buriedFit] * worth / withinReach[0]
}

// followUp prices the plain good moves that remain on a table, by making the
// best of them until there is none. A plan stops at the card that it turns up,
// and this tells the plan that keeps other cards within reach from one that
// spoils them.
func (s *scorer) followUp(t table) int32 {
	var buffer [columns * (columns - 1)]move
	var gain int32
	for {
		best, bestChange := move{}, int32(0)
		for _, m := range t.moves(buffer[:0], reach{}) {
			if m.count < t.run[m.from] || t.top[m.to] == 0 || t.completes(m) {
				continue
			}
			change := s.change(&t, m)
			if t.size(m.from) == m.count {
				change += s.weight[firstGap]
			}
			if change < bestChange || change == bestChange && best.count > 0 && t.before(m, best) {
				best, bestChange = m, change
			}
		}
		if best.count == 0 {
			return gain * s.weight[followUpShare] / 100
		}
		gain += bestChange
		t.play(best)
	}
}

// before breaks ties between moves by their cards rather than by where their
// columns are, since the planner takes columns in any order as one table.
func (t *table) before(a, b move) bool {
	return t.hash[a.from] < t.hash[b.from] || t.hash[a.from] == t.hash[b.from] && t.hash[a.to] < t.hash[b.to]
}

package beam

import (
	"math"
	"math/bits"

	"spiderbot/engine"
)

// candidate is a move from a node, with the cost that it leads to or a guess at it.
type candidate struct {
	parent int32
	cost   int32
	move   move
}

// finishGuess is what finishing a run is guessed to gain: enough to have it tried.
const finishGuess = 400 * whole

// candidates appends the moves from n whose guessed cost is within bar. A guess
// looks only at the move's two columns, which is far quicker than a survey.
//
// Into an empty column goes a whole run or, to fill it for a deal, one card.
func (f *forest) candidates(list []candidate, n *node, parent, bar int32) []candidate {
	var at [columns]*piece
	var byRank [16]uint16 // the columns that end in each rank
	var tops, wants cardSet
	for c, column := range &n.columns {
		p := &f.pieces[column]
		at[c] = p
		byRank[p.tops[0]&15] |= 1 << c
		tops |= only(p.tops[0])
		wants |= only(p.wants[0])
	}
	tops, wants = tops&^noCard, wants&^noCard
	open, wanted := tops.anySuit(), wants.anySuit()
	joins := func(p *piece, level int) int32 { return wants.count(p.tops[level]) + tops.count(p.wants[level]) }

	w, gaps, stock := &f.mobility, byRank[0], one(f.deals > 0)
	join, near, fit := w[openJoin], w[joinSecond], w[openFit]+w[dugJoin]/2
	gapCount := bits.OnesCount16(gaps)
	newGap, lostGap := w[firstGap+min(gapCount, 2)], -w[firstGap+min(max(gapCount-1, 0), 2)]
	if stock == 0 {
		gaps &= -gaps // One is as good as another.
	}
	for from, p := range &at {
		top := p.tops[0]
		counts := uint32(open>>(top&15+1)) & (1<<p.length - 1) // Bit i stands for moving i+1 cards.
		if gaps != 0 && p.length > 0 {
			counts |= 1<<(p.length-1) | uint32(stock)
		}
		for ; counts != 0; counts &= counts - 1 {
			count := uint8(bits.TrailingZeros32(counts)) + 1
			want := top + engine.Card(count)
			targets, lifted := byRank[want&15], n.cost+n.bias
			switch below := &f.pieces[p.below]; {
			case count < p.length:
				lifted += f.retopped(p, want, p.length-count)
				targets |= gaps * uint16(stock&one(count == 1))
			case p.depth == 1:
				lifted += below.cost - p.cost + newGap
				targets |= gaps * uint16(stock)
			default:
				lifted += below.cost - p.cost + int32(p.loose)*((join-near)*joins(p, 1)+near*joins(p, 2)+
					fit*(open.count(p.wants[1])&int32(below.loose)+wanted.count(p.tops[1])))
				targets |= gaps
			}
			for ; targets != 0; targets &= targets - 1 {
				to := bits.TrailingZeros16(targets)
				cost := lifted
				switch onto := at[to]; {
				case onto.length == 0:
					cost += f.covered(onto, top, count) + lostGap
				case onto.tops[0] != want:
					cost += f.covered(onto, top, count) - fit - (join-near)*joins(onto, 0)
				case onto.length+count < engine.RunLength:
					cost += f.retopped(onto, top, onto.length+count) - join - fit
				default:
					cost = min(bar, n.cost-finishGuess)
				}
				if cost <= bar {
					list = append(list, candidate{parent, cost, move{uint8(from), uint8(to), count}})
				}
			}
		}
	}
	return list
}

// retopped guesses the change in cost when a piece grows or shrinks.
func (f *forest) retopped(p *piece, top engine.Card, length uint8) int32 {
	next, old := &f.nextRow[p.column&15].top, p.tops[0]&63
	return f.run[top&63][length&15] - f.run[old][p.length&15] + next[top&63] - next[old]
}

// covered guesses the change in a column's cost when a new piece lands on it.
func (f *forest) covered(p *piece, top engine.Card, length uint8) int32 {
	want, c := top+engine.Card(length), p.column&15
	return p.stack - p.cost + f.lying[0][p.tops[0]&15][(want-1)&15] + f.run[top&63][length&15] + f.overParent*p.cards.count(want) +
		f.depth[c][p.hasKing&1][min(p.depth+1, deepest)] + f.nextRow[c].top[top&63] + f.nextRow[c].want[want&63]
}

// sortCandidates is a counting sort by cost, into the space of sorted. Those far
// dearer than the cheapest share the last place.
func sortCandidates(sorted, list []candidate) []candidate {
	const places, grain = 256, 4 * whole
	cheapest := int32(math.MaxInt32)
	for i := range list {
		cheapest = min(cheapest, list[i].cost)
	}
	place := func(c *candidate) uint32 { return min(uint32(c.cost-cheapest)/grain, places-1) }
	var starts [places + 1]int32
	for i := range list {
		starts[place(&list[i])+1]++
	}
	for i := range places {
		starts[i+1] += starts[i]
	}
	sorted = emptied(sorted, cap(list))[:len(list)]
	for i := range list {
		start := &starts[place(&list[i])]
		sorted[*start] = list[i]
		*start++
	}
	return sorted
}

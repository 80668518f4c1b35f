package solver

import (
	"math"
	"slices"
)

// filledExits is how many of each layer's best tables get their gaps filled.
const filledExits = 2

// offerExit keeps a table to deal on, if it is among the best so far.
func (b *beam) offerExit(n *node, layout int32) {
	cost := layout + b.scorer.dealChange(&n.table, &b.rows[n.deals]) + b.perMove*n.moves
	if cost >= b.exitBar {
		return
	}
	b.exits = append(b.exits, *n)
	b.exits[len(b.exits)-1].cost = cost
	if len(b.exits) == (exitsPerNode+1)*b.width {
		b.trimExits()
	}
}

// offerFilled fills a table's gaps greedily and offers the result. Each such
// move makes a table dearer, so with many gaps the beam by itself would never
// get as far as a table that it can deal on.
func (b *beam) offerFilled(n node) {
	for n.gaps() != 0 {
		best, cheapest := move{}, int32(math.MaxInt32)
		b.moveList = n.table.moves(b.moveList[:0], reach{anyGap: true, split: 1})
		for _, m := range b.moveList {
			if n.top[m.to] != 0 || m.count == n.size(m.from) {
				continue
			}
			if change := b.scorer.change(&n.table, m); change < cheapest {
				best, cheapest = m, change
			}
		}
		if best.count == 0 {
			return
		}
		n.play(best)
		n.step, n.moves = b.trail.add(n.step, best), n.moves+1
	}
	b.offerExit(&n, b.scorer.layout(&n.table))
}

// trimExits keeps only the cheapest exits.
func (b *beam) trimExits() {
	keep := exitsPerNode * b.width
	if len(b.exits) <= keep {
		return
	}
	bar, kept := b.orderExits(func(n *node) int32 { return n.cost })[keep], 0
	for i := range b.exits {
		if place(b.exits[i].cost, i) < bar {
			b.exits[kept] = b.exits[i]
			kept++
		}
	}
	b.exits, b.exitBar, b.narrowed = b.exits[:kept], int32(bar>>32), true
}

// dealExits turns the exits of one stage into the entrants of the next, fewest
// moves first.
func (b *beam) dealExits() {
	b.trimExits()
	b.trail.makeRoom(len(b.exits), b.exits)
	b.entrants = b.entrants[:0]
	for _, p := range b.orderExits(func(n *node) int32 { return n.moves }) {
		n := b.exits[uint32(p)]
		n.deal(&b.rows)
		n.step = b.trail.add(n.step, move{})
		b.entrants = append(b.entrants, n)
	}
}

// orderExits returns the places of the exits, sorted by a key. Sorting these
// is much cheaper than sorting the nodes.
func (b *beam) orderExits(key func(*node) int32) []int64 {
	b.order = emptied(b.order, cap(b.exits))
	for i := range b.exits {
		b.order = append(b.order, place(key(&b.exits[i]), i))
	}
	slices.Sort(b.order)
	return b.order
}

// place packs a key above an index.
func place(key int32, index int) int64 { return int64(key)<<32 | int64(index) }

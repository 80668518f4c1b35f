package beam

import "slices"

// filledExits is how many of each layer's best tables get their gaps filled.
const filledExits = 2

// offerExit keeps a table to deal on, if it is among the best so far. It reports
// whether the rules allow the deal.
func (b *Beam) offerExit(n *node) bool {
	layout, cost := b.finishedRun*int32(n.finished), b.of(moveCost)*int32(n.moves)
	var breaks uint64
	for c, column := range &n.columns {
		p := &b.pieces[column]
		breaks = breaks<<6 | uint64(p.breaks)
		if p.length == 0 && !b.Rules.UnrestrictedDeal {
			return false
		}
		layout += p.cost
		cost += b.dealRow[c].of(p)
	}
	cost += layout + b.weight[dealMobility]*((n.cost-layout)/128)
	if cost >= b.exitBar {
		return true
	}
	alike := &b.exitMoves[uint8(n.moves)]
	cost += b.weight[crowdMoves] * doublings(*alike*exitCrowd/int32(b.pass.Width))
	if b.pass.Spread {
		cost += (spreadExits + b.pass.Scatter) * b.exitBreaks.join(breaks)
	}
	if *alike++; cost < b.exitBar {
		b.exits = append(b.exits, *n)
		b.exits[len(b.exits)-1].cost = cost
		if len(b.exits) >= (exitsPerNode+1)*b.pass.Width {
			b.trimExits()
		}
	}
	return true
}

// exitCrowd is how large a crowd a whole layer of exits counts as, at any width.
const exitCrowd = 64

// offerFilled fills a table's gaps greedily and offers the result. Each such
// move makes a table dearer, so with many gaps the beam by itself would never
// get as far as a table that it can deal on.
func (b *Beam) offerFilled(n node) {
	var s survey
	for {
		best := candidate{cost: noBar}
		b.list = b.candidates(b.list[:0], &n, 0, noBar)
		for _, c := range b.list {
			from, to := &b.pieces[n.columns[c.move.from]], &b.pieces[n.columns[c.move.to]]
			if to.length == 0 && (from.depth > 1 || c.move.count < from.length) && c.cost < best.cost {
				best = c
			}
		}
		if best.move.isDeal() {
			return
		}
		b.play(&n, best.move)
		b.record(&n, best.move)
		if n.cost, n.moves = b.survey(&n, &s), n.moves+1; b.offerExit(&n) {
			return
		}
	}
}

// trimExits keeps only the cheapest exits.
func (b *Beam) trimExits() {
	keep := exitsPerNode * b.pass.Width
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
	b.exits, b.exitBar, b.Narrowed = b.exits[:kept], int32(bar>>32), true
}

// dealExits turns the exits of one stage into the entrants of the next.
func (b *Beam) dealExits() {
	b.trimExits()
	if b.watch != nil {
		b.watch(b.exits, true)
	}
	b.trail.makeRoom(len(b.exits), b.exits)
	b.compact(b.exits)
	dealt := b.nextStage()
	b.entrants = b.entrants[:0]
	var s survey
	for _, p := range b.orderExits(func(n *node) int32 { return int32(n.moves) }) {
		n := b.exits[uint32(p)]
		b.deal(&n, &dealt)
		if b.pass.Dig {
			n.moves = 0
		}
		n.step, n.cost = b.trail.add(n.step, move{}), b.survey(&n, &s)
		b.entrants = append(b.entrants, n)
	}
}

// nextStage takes a row off the stock, and prices everything for what is left.
func (b *Beam) nextStage() row {
	dealt := b.rows[0]
	b.rows = b.rows[1:]
	b.setPrices(b.pass.Weights, b.rows, b.pack)
	b.reprice()
	return dealt
}

// orderExits returns the places of the exits, sorted by a key. Sorting these
// is much cheaper than sorting the nodes.
func (b *Beam) orderExits(key func(*node) int32) []int64 {
	b.order = emptied(b.order, cap(b.exits))
	for i := range b.exits {
		b.order = append(b.order, place(key(&b.exits[i]), i))
	}
	slices.Sort(b.order)
	return b.order
}

// place packs a key above an index.
func place(key int32, index int) int64 { return int64(key)<<32 | int64(index) }

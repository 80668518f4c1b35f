package solver

import (
	"math"

	"spiderbot/engine"
)

// node is a table in a beam.
type node struct {
	table
	cost  int32
	step  int32 // its last step in the trail
	moves int32
}

// candidate is a move from a node, priced but not yet played.
type candidate struct {
	parent int32
	cost   int32
	move   move
}

// pass holds the settings of one run of the beam search.
type pass struct {
	profile  *profile
	width    int
	patience int32 // moves without progress before a stage is given up
	thrift   int32 // the percentage of moveCost to charge
	under    int32 // only a win in fewer card moves than this is wanted
}

// beam searches one stage at a time. Within a stage it keeps the cheapest
// tables at each number of moves, and the best of them to deal on start the next
// stage. Tables of different stages never compete, since a deal always makes a
// table look worse. Its buffers are reused from pass to pass.
type beam struct {
	pass
	rules   engine.Rules
	rows    stock
	budget  *budget
	scorer  scorer
	perMove int32 // what a move costs in this stage

	narrowed bool // the last pass left out tables for want of width

	layer, spare    []node
	entrants, exits []node // exits are priced with their moves, and not yet dealt on
	exitBar         int32  // what an exit must beat
	bar             int32  // what a candidate must beat: the last layer's dearest node, if it was full
	candidates      []candidate
	sorted          []candidate
	order           []int64
	moveList        []move
	seen            []uint32
	trail           trail
}

const (
	candidatesPerNode = 24 // room in the candidate list; the dearest parents go without
	exitsPerNode      = 2  // tables carried into the next stage, for each of the width
	seenPerNode       = 32
	stepsPerNode      = 48
	endgamePatience   = 4 // times the patience of the other stages, as there is no deal to fall back on
)

// The bar turns away hopeless candidates before they are fully priced.
const (
	noBar         = math.MaxInt32
	barSlack      = 30 // how much dearer than the last layer the next may become
	opennessSwing = 40 // the most that a move is expected to gain in openness
)

// search returns a winning line from start, or nil.
func (b *beam) search(start *table, p pass) []move {
	b.reset(p)
	b.entrants = append(b.entrants, node{table: *start, step: noStep})
	for deals := start.deals; len(b.entrants) > 0; deals-- {
		b.scorer.prepare(p.profile, start, deals, &b.rows[deals])
		if winner := b.stage(deals); winner != nil {
			return b.trail.line(winner.step)
		}
		if b.budget.over() {
			break
		}
		b.dealExits()
	}
	return nil
}

func (b *beam) reset(p pass) {
	b.pass, b.narrowed = p, false
	b.layer, b.spare = emptied(b.layer, p.width), emptied(b.spare, p.width)
	b.entrants, b.exits = emptied(b.entrants, exitsPerNode*p.width), emptied(b.exits, (exitsPerNode+1)*p.width)
	b.candidates, b.sorted = emptied(b.candidates, candidatesPerNode*p.width), emptied(b.sorted, candidatesPerNode*p.width)
	b.seen = emptied(b.seen, seenPerNode*p.width)[:seenPerNode*p.width]
	b.trail.steps = emptied(b.trail.steps, stepsPerNode*p.width)
}

// emptied returns an empty slice with room for n, reusing s if it can.
func emptied[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n)
	}
	return s[:0]
}

// stage searches from the entrants until it wins or stops making progress.
func (b *beam) stage(deals uint8) *node {
	clear(b.seen)
	b.layer, b.exits, b.exitBar, b.bar = b.layer[:0], b.exits[:0], noBar, noBar
	patience := b.patience
	b.perMove = b.scorer.weight[moveCost] * b.thrift / 100
	if deals == 0 {
		patience, b.perMove = patience*endgamePatience, 0
	}
	waiting := b.entrants
	best, bestAt := int32(math.MaxInt32), int32(0)
	for moves := waiting[0].moves; moves < b.under; moves++ {
		if len(waiting) == 0 && (len(b.layer) == 0 || moves > bestAt+patience) {
			break
		}
		b.trail.makeRoom(b.width+filledExits*columns, b.layer, waiting, b.exits)
		if !b.expand() {
			break
		}
		for len(waiting) > 0 && waiting[0].moves == moves {
			b.candidates = append(b.candidates, candidate{
				parent: int32(len(b.entrants) - len(waiting)), cost: b.scorer.cost(&waiting[0].table)})
			waiting = waiting[1:]
		}
		if winner := b.choose(moves); winner != nil {
			return winner
		}
		if len(b.layer) > 0 && b.layer[0].cost+b.perMove*moves < best {
			best, bestAt = b.layer[0].cost+b.perMove*moves, moves
		}
	}
	return nil
}

// expand prices every move from the layer, and offers each table as an exit.
func (b *beam) expand() bool {
	const mostMoves = 256
	s, list := &b.scorer, b.candidates[:0]
	for i := range b.layer {
		if !b.budget.spend() {
			return false
		}
		n := &b.layer[i]
		t := &n.table
		e := t.exposure()
		layout := n.cost - s.openness(e.tops, e.heads, e.gaps)
		var r reach
		if t.deals > 0 {
			r = reach{anyGap: true, split: 1}
			if e.gaps == 0 || b.rules.UnrestrictedDeal {
				b.offerExit(n, layout)
			} else if i < filledExits {
				b.offerFilled(*n)
			}
		}
		if len(list) > (candidatesPerNode-exitsPerNode)*b.width-mostMoves && i > 0 {
			continue
		}
		b.moveList = t.moves(b.moveList[:0], r)
		var source lifted
		var last move
		for _, m := range b.moveList {
			if t.completes(m) {
				after := *t
				after.play(m)
				list = append(list, candidate{int32(i), b.finishCost(&after), m})
				continue
			}
			if m.from != last.from || m.count != last.count {
				source, last = s.lift(t, m.from, m.count), m
			}
			change := source.change + s.land(t, m)
			if n.cost+change-opennessSwing > b.bar {
				continue
			}
			if cost := layout + change + s.opennessAfter(t, &e, m, source); cost <= b.bar {
				list = append(list, candidate{int32(i), cost, m})
			}
		}
	}
	b.candidates = list
	return true
}

// finishCost prices a table on which a run was just finished. A win goes
// before everything, whatever the weights make of an empty table.
func (b *beam) finishCost(t *table) int32 {
	if t.won() {
		return math.MinInt32 / 2
	}
	return b.scorer.cost(t)
}

// choose plays the cheapest candidates that lead somewhere new. They become
// the layer.
func (b *beam) choose(moves int32) *node {
	next := b.spare[:0]
	for _, c := range b.sortCandidates() {
		next = next[:len(next)+1]
		n := &next[len(next)-1]
		if c.move.isDeal() {
			*n = b.entrants[c.parent]
		} else {
			*n = b.layer[c.parent]
			n.play(c.move)
		}
		if n.starved(b.rules) || moves+n.movesNeeded() >= b.under || !b.firstVisit(n.key(n.deals > 0)) {
			next = next[:len(next)-1]
			continue
		}
		n.cost, n.moves = c.cost, moves
		if !c.move.isDeal() {
			n.step = b.trail.add(n.step, c.move)
		}
		if n.won() {
			return n
		}
		if len(next) == b.width {
			break
		}
	}
	b.layer, b.spare, b.bar = next, b.layer, noBar
	if len(next) == b.width {
		b.bar, b.narrowed = next[len(next)-1].cost+barSlack, true
	}
	return nil
}

// firstVisit remembers a key in a table that forgets on collision. Forgetting
// costs only a repeated node.
func (b *beam) firstVisit(key uint64) bool {
	slot, mark := &b.seen[(key>>32)*uint64(len(b.seen))>>32], uint32(key)|1
	first := *slot != mark
	*slot = mark
	return first
}

// sortCandidates is a counting sort by cost. Those far dearer than the cheapest
// share the last place.
func (b *beam) sortCandidates() []candidate {
	const places = 512
	cheapest := int32(math.MaxInt32)
	for i := range b.candidates {
		cheapest = min(cheapest, b.candidates[i].cost)
	}
	var starts [places + 1]int32
	for i := range b.candidates {
		starts[min((b.candidates[i].cost-cheapest)>>1, places-1)+1]++
	}
	for i := range places {
		starts[i+1] += starts[i]
	}
	b.sorted = emptied(b.sorted, len(b.candidates))[:len(b.candidates)]
	for _, c := range b.candidates {
		start := &starts[min((c.cost-cheapest)>>1, places-1)]
		b.sorted[*start] = c
		*start++
	}
	return b.sorted
}

package solver

import (
	"math"
	"math/bits"
	"sync"

	"spiderbot/engine"
)

// The planner looks for the best thing to do with the visible cards. A plan
// ends where a card turns up, where the game is won, or at a table to rest on:
// one to deal on or, with no stock, simply a better one.
//
// Hints keep no memory, yet following them never goes round in a circle. Each
// move has a positive effort that depends only on the table that it is made on.
// The planner visits all tables within some total effort, its horizon, and none
// beyond, and takes the plan of least value: the cost of its end plus a charge
// for its effort. One move along that plan, the tables within the rest of the
// horizon are among those already counted, so they fit the budget again and the
// rest of the plan is found again, now with a smaller charge. So the best value
// falls with every hint until a card turns up or a row is dealt, and neither of
// those can be taken back. A beam, or a horizon cut in mid-level, would break
// this.

// The efforts of moves. Those that tidy are cheap, so that the horizon lies a
// few untidy moves away however long the plan is.
var (
	tidyEffort  int32 = 1 // joins a suit, or leaves a break for a card that it fits
	shiftEffort int32 = 3 // from one fitting card to another, or into an empty column
	splitEffort int32 = 6 // breaks a same-suit run

	planTables          = 6000  // the budget while there is stock
	endgameTables       = 30000 // and without, when there is no deal to fall back on
	turnSlack     int32 = 8     // how far to look beyond the nearest card to turn up
	turnBonus     int32 = 200
	restCharge    int32 = 2
)

const (
	farthest = 127 // no horizon is wider
	noValue  = math.MaxInt32
	winValue = math.MinInt32 / 2
)

// spot is a table that the planner has reached by the least effort.
type spot struct {
	table
	layout int32
	value  int32 // of the plan that ends here, or noValue
	before int32
	first  int32 // the spot after the plan's first move
	move   move
}

type planner struct {
	rules    engine.Rules
	scorer   scorer
	hidden   int
	spots    []spot
	pending  [farthest + 1][]step // moves to try, by the total effort with them
	seen     keySet
	moveList []move
}

var planners = sync.Pool{New: func() any { return new(planner) }}

// explore fills spots with every table within the horizon. spots[0] is start.
func (p *planner) explore(start *table, rules engine.Rules) {
	room := planTables
	if start.deals == 0 {
		room = endgameTables
	}
	p.rules, p.hidden = rules, start.hiddenCards()
	p.scorer.prepare(&hintWeights, start, start.deals, nil)
	p.seen.reset(room)
	for i := range p.pending {
		p.pending[i] = p.pending[i][:0]
	}
	p.spots = append(emptied(p.spots, room+1), spot{table: *start, layout: p.scorer.layout(start), before: noStep})
	p.seen.add(start.key(false))
	p.spots[0].value = p.value(start, p.spots[0].layout, 0)
	p.branch(0, 0, farthest)

	for effort, horizon := int32(1), int32(farthest); effort <= horizon; effort++ {
		level := len(p.spots)
		for _, s := range p.pending[effort] {
			if p.settle(s); len(p.spots) > room {
				p.spots = p.spots[:level]
				return
			}
		}
		for i := level; i < len(p.spots); i++ {
			s := &p.spots[i]
			s.value = p.value(&s.table, s.layout, effort)
			if p.ends(&s.table) {
				horizon = min(horizon, effort+turnSlack)
			} else {
				p.branch(int32(i), effort, horizon)
			}
		}
	}
}

// ends reports whether a plan can go no further than t.
func (p *planner) ends(t *table) bool { return t.won() || t.hiddenCards() < p.hidden }

func (t *table) hiddenCards() (n int) {
	for _, hidden := range t.hidden {
		n += int(hidden)
	}
	return n
}

// branch queues the moves from a spot.
func (p *planner) branch(i, effort, horizon int32) {
	t := &p.spots[i].table
	p.moveList = t.moves(p.moveList[:0], reach{split: 1})
	for _, m := range p.moveList {
		if total := effort + t.effort(m); total <= horizon {
			p.pending[total] = append(p.pending[total], step{i, m})
		}
	}
}

func (t *table) effort(m move) int32 {
	switch {
	case t.completes(m):
		return tidyEffort
	case m.count < t.run[m.from]:
		return splitEffort
	case t.joins(m):
		return tidyEffort
	case t.top[m.to] == 0 || t.under(m.from, m.count).Rank() == t.top[m.to].Rank():
		return shiftEffort
	}
	return tidyEffort
}

// settle makes a queued move, and keeps the table if it is new.
func (p *planner) settle(s step) {
	last := len(p.spots)
	p.spots = p.spots[:last+1]
	from, to := &p.spots[s.before], &p.spots[last]
	to.table = from.table
	to.play(s.move)
	if !p.seen.add(to.key(false)) {
		p.spots = p.spots[:last]
		return
	}
	to.before, to.move, to.first = s.before, s.move, from.first
	if s.before == 0 {
		to.first = int32(last)
	}
	if to.finished != from.finished {
		to.layout = p.scorer.layout(&to.table)
	} else {
		to.layout = from.layout + p.scorer.change(&from.table, s.move)
	}
}

// change prices the layout change of a move that does not complete a run.
func (s *scorer) change(t *table, m move) int32 {
	return s.lift(t, m.from, m.count).change + s.land(t, m)
}

// value prices the plan that ends at t after that much effort.
func (p *planner) value(t *table, layout, effort int32) int32 {
	switch {
	case t.won():
		return winValue + effort
	case t.starved(p.rules):
		return noValue
	case t.hiddenCards() < p.hidden:
		e := t.exposure()
		return layout + p.scorer.openness(e.tops, e.heads, e.gaps) + max(p.scorer.weight[moveCost], 1)*effort - turnBonus
	}
	value, gaps := layout+restCharge*effort, t.gaps()
	switch {
	case t.deals == 0:
		return value + p.scorer.gaps[bits.OnesCount16(gaps)]
	case gaps == 0 || p.rules.UnrestrictedDeal:
		return value
	}
	// The moves that fill the gaps belong to the plan even beyond the horizon.
	// Otherwise an empty column would have to be filled before it could be used.
	for filled := *t; gaps != 0; gaps &= gaps - 1 {
		m, change := p.fill(&filled)
		if m.count == 0 {
			return noValue
		}
		value += change
		if gaps&(gaps-1) != 0 {
			filled.play(m)
		}
	}
	return value
}

// fill returns the cheapest move into the first empty column that leaves no
// other one empty and turns up no card, and its price with its effort.
func (p *planner) fill(t *table) (best move, price int32) {
	gap := uint8(bits.TrailingZeros16(t.gaps()))
	price = noValue
	for c := range uint8(columns) {
		m := move{c, gap, t.run[c]}
		if t.pieces[c] == 1 && m.count > 1 {
			m.count = 1
		} else if t.pieces[c] <= 1 {
			continue
		}
		// Ties go by the cards, since the search takes columns in any order as one table.
		cost := p.scorer.change(t, m) + restCharge*t.effort(m)
		if cost < price || cost == price && t.hash[c] < t.hash[best.from] {
			best, price = m, cost
		}
	}
	return best, price
}

// plan returns the moves to a spot, and those that fill its gaps for a deal.
func (p *planner) plan(i int32) []move {
	var moves []move
	for at := i; at != 0; at = p.spots[at].before {
		moves = append([]move{p.spots[at].move}, moves...)
	}
	for t := p.spots[i].table; t.deals > 0 && !t.canDeal(p.rules) && !p.ends(&t); {
		m, _ := p.fill(&t)
		t.play(m)
		moves = append(moves, m)
	}
	return moves
}

// keySet is a set of table keys with a fixed capacity.
type keySet []uint64

// reset empties the set and makes room for n keys.
func (s *keySet) reset(n int) {
	size := 1 << bits.Len(uint(2*n))
	*s = emptied(*s, size)[:size]
	clear(*s)
}

// add reports whether the key is new.
func (s keySet) add(key uint64) bool {
	key |= 1
	for i := key >> 32; ; i++ {
		switch slot := &s[i&uint64(len(s)-1)]; *slot {
		case key:
			return false
		case 0:
			*slot = key
			return true
		}
	}
}

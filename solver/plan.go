package solver

import (
	"slices"
	"sync"

	"spiderbot/engine"
)

// The planner looks for the best thing to do with the visible cards. A plan
// ends where a card turns up, where the game is won, or at a table to rest on:
// one to deal on or, with no stock, simply a better one.
//
// Hints keep no memory, yet following them never goes round in a circle. Each
// move has a positive effort that depends only on its two columns. The planner
// visits all tables within some total effort, its horizon, and none beyond, and
// takes the plan of least value: the cost of its end plus a charge for its
// effort. One move along that plan, the tables within the rest of the horizon
// are among those already counted, so they fit the budget again and the rest of
// the plan is found again, now with a smaller charge. So the best value falls
// with every hint, until a card turns up or a row is dealt, and neither of
// those can be taken back. A beam, or a horizon cut in mid-level, would break
// this.
//
// A free join goes before any such plan. It comes nearer with every hint in the
// same way, and is never undone: free joins are sought only while cards are
// hidden, and until none is, no plan leaves more pieces than it found.

// The efforts of moves. Those that tidy are cheap, so that the horizon lies a
// few untidy moves away however long the plan is.
const (
	tidyEffort  = 1   // joins a suit, or leaves a break for a card that it fits
	shiftEffort = 3   // from one fitting card to another, or into an empty column
	splitEffort = 8   // takes part of a run
	farthest    = 127 // no horizon is wider
)

const (
	planTables = 20_000 // the budget of one search
	turnSlack  = 24     // how far to look beyond the nearest card to turn up
)

// spot is a table that the planner has reached by the least effort.
type spot struct {
	table
	layout int32 // by the resting scorer
	effort int32
	before int32
	first  int32 // the spot after the plan's first move
	move   move
}

// planner holds the buffers of one search for hints. spots[0] is the start.
type planner struct {
	rules    engine.Rules
	style    *hintStyle
	resting  scorer
	turning  scorer
	odds     odds
	hidden   int
	room     int
	spots    []spot
	pending  [farthest + 1][]step // moves to try, by the total effort with them
	seen     keySet
	moveList []move
}

var planners = sync.Pool{New: func() any { return new(planner) }}

// plannerFor takes a planner for a view from the pool, and packs the view.
func plannerFor(v *engine.View, rules engine.Rules) (*planner, table) {
	p, t := planners.Get().(*planner), visibleTable(v)
	p.rules, p.style, p.room = rules, &hintStyles[suitLevel(&t, v.Runs)], planTables
	return p, t
}

// begin sets the planner up for the plans from start.
func (p *planner) begin(start *table) {
	style := p.style
	p.hidden = start.hiddenCards()
	p.odds = unseenOdds(start)
	resting := &style.resting
	if p.hidden == 0 {
		resting = &openTidying
	}
	p.resting.prepare(resting, start, start.deals, nil)
	p.turning.prepare(&style.turning, start, start.deals, nil)
	p.spots = append(emptied(p.spots, p.room+1), spot{table: *start, layout: p.resting.layout(start), before: noStep})
}

// freeJoin returns the easiest plan that joins a suit by moves that can be taken
// back, or nil. Such a join costs nothing, and the empty columns that it needs
// may be gone once a card is turned up.
func (p *planner) freeJoin() []move {
	if p.hidden == 0 {
		return nil
	}
	pieces := p.spots[0].pieceCount()
	joined := func(t *table) bool { return t.pieceCount() < pieces }
	p.explore((*table).reversible, joined, 0)
	best := ending{value: noValue}
	for i := range p.spots {
		if s := &p.spots[i]; joined(&s.table) && !s.starved(p.rules) {
			if value := p.turning.cost(&s.table); value < best.value {
				best = ending{spot: int32(i), value: value}
			}
		}
	}
	return p.path(best.spot)
}

// survey explores all plans.
func (p *planner) survey() { p.explore(p.considers, p.ends, turnSlack) }

// considers reports whether a plan may have the move. While cards are hidden, a
// run may be split only onto its own suit.
func (p *planner) considers(t *table, m move) bool {
	if p.hidden == 0 || m.count == t.run[m.from] {
		return true
	}
	return t.joins(m) && (!p.style.splitsForKings || t.head(m.to).Rank() == engine.King)
}

// explore fills spots with every table within the horizon that the allowed
// moves reach. It goes no further from a table that is an end, and no further
// than slack beyond the nearest one.
func (p *planner) explore(allowed func(*table, move) bool, isEnd func(*table) bool, slack int32) {
	p.seen.reset(p.room)
	for i := range p.pending {
		p.pending[i] = p.pending[i][:0]
	}
	p.spots = p.spots[:1]
	p.seen.add(p.spots[0].key(false))
	p.branch(0, allowed, farthest)

	for effort, horizon := int32(1), int32(farthest); effort <= horizon; effort++ {
		level := len(p.spots)
		for _, s := range p.pending[effort] {
			if p.settle(s, effort); len(p.spots) > p.room {
				p.spots = p.spots[:level]
				return
			}
		}
		for i := level; i < len(p.spots); i++ {
			if isEnd(&p.spots[i].table) {
				horizon = min(horizon, effort+slack)
			} else if effort < horizon {
				p.branch(int32(i), allowed, horizon)
			}
		}
	}
}

// reversible reports whether a move takes a whole run from where it could go back.
func (t *table) reversible(m move) bool {
	below := t.under(m.from, m.count)
	return m.count == t.run[m.from] && (below == 0 || below.Rank() == t.head(m.from).Rank()+1)
}

// ends reports whether a plan can go no further than t.
func (p *planner) ends(t *table) bool { return t.won() || t.hiddenCards() < p.hidden }

// branch queues the moves from a spot.
func (p *planner) branch(i int32, allowed func(*table, move) bool, horizon int32) {
	s := &p.spots[i]
	var r reach
	if p.hidden == 0 {
		r.split = 1
	}
	p.moveList = s.moves(p.moveList[:0], r)
	for _, m := range p.moveList {
		if total := s.effort + s.effortOf(m); total <= horizon && allowed(&s.table, m) {
			p.pending[total] = append(p.pending[total], step{i, m})
		}
	}
}

func (t *table) effortOf(m move) int32 {
	switch {
	case t.completes(m):
		return tidyEffort
	case m.count < t.run[m.from]:
		return splitEffort
	case t.joins(m):
		return tidyEffort
	case t.top[m.to] == 0 || t.shuffles(m):
		return shiftEffort
	}
	return tidyEffort
}

// settle makes a queued move, and keeps the table if it is new.
func (p *planner) settle(s step, effort int32) {
	last := len(p.spots)
	p.spots = p.spots[:last+1]
	from, to := &p.spots[s.before], &p.spots[last]
	to.table = from.table
	to.play(s.move)
	if !p.seen.add(to.key(false)) {
		p.spots = p.spots[:last]
		return
	}
	to.before, to.move, to.first, to.effort = s.before, s.move, from.first, effort
	if s.before == 0 {
		to.first = int32(last)
	}
	if to.finished != from.finished {
		to.layout = p.resting.layout(&to.table)
	} else {
		to.layout = from.layout + p.resting.change(&from.table, s.move)
	}
}

// path returns the moves to a spot.
func (p *planner) path(i int32) (moves []move) {
	for ; i != 0; i = p.spots[i].before {
		moves = append(moves, p.spots[i].move)
	}
	slices.Reverse(moves)
	return moves
}

// line returns the moves to a spot and, if the plan is to deal there, those that
// fill its gaps and the deal.
func (p *planner) line(i int32) []move {
	moves, t := p.path(i), p.spots[i].table
	mustFill := t.deals > 0 && !t.canDeal(p.rules) && !p.ends(&t)
	if useful, ok := p.shufflesLast(moves); ok || !mustFill {
		moves = useful
	}
	for mustFill && t.gaps() != 0 {
		m, _ := p.fill(&t)
		t.play(m)
		moves = append(moves, m)
	}
	if t.deals > 0 && !p.ends(&t) {
		moves = append(moves, move{})
	}
	return moves
}

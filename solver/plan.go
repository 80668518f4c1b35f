package solver

import (
	"slices"
	"sync"

	"spiderbot/engine"
)

// The planner looks for the best thing to do with the visible cards. A plan
// ends where a card turns up, where the game is won, or at a table to rest on:
// one to deal on or, with no stock, simply a better one. Its two searches, scout
// and survey, both reach tables in order of effort. The network prices the plans,
// and a lookahead decides between a scout's best few.

// The efforts of moves. Those that tidy are cheap, so that a long plan with few
// untidy moves is found early.
const (
	tidyEffort  = 1   // joins a suit, or leaves a break for a card that it fits
	shiftEffort = 3   // from one fitting card to another, or into an empty column
	splitEffort = 8   // takes part of a run
	farthest    = 127 // no plan takes more
)

// care says how hard the planner looks.
type care struct {
	width    int   // the tables of each kind that a scout goes on from, at each effort
	patience int32 // the effort without a better table at which a scout gives up
	margin   int32 // how much less promise than the best an ending may have, and still be judged
	room     int   // the most tables in a search
	charge   int32 // for each unit of effort, in the units of [appeal]
	rivals   int   // the most plans that are tried out on the unseen cards
}

// hintCare is indexed by suitLevel. Width, patience and rivals win games, and are
// as large as the time for a hint allows. The charges keep wins short.
var hintCare = [...]care{
	oneSuit:   {width: 12, patience: 22, margin: 400, room: 12_000, charge: 2, rivals: 8},
	twoSuits:  {width: 26, patience: 30, margin: 400, room: 25_000, charge: 8, rivals: 12},
	moreSuits: {width: 22, patience: 28, margin: 400, room: 22_000, charge: 6, rivals: 8},
}

// A game that is as good as won has the most moves to choose from, and the least
// to gain. Above this chance the planner saves its time, and the player's moves.
var easyCare = [...]struct {
	above  chance
	width  int
	charge int32
}{
	oneSuit:   {975_000, 8, 2},
	twoSuits:  {960_000, 12, 22},
	moreSuits: {955_000, 8, 6},
}

// spot is a table that the planner has reached.
type spot struct {
	table
	effort int32
	before int32
	first  int32 // the spot after the plan's first move
	move   move

	// What a scout goes by.
	spent   bool   // a move into an empty column on the way cannot be taken back
	dropped bool   // the table has too little promise to be judged
	pursued uint16 // the columns of a detour that has not yet paid off, a bit for each
}

// planner holds the buffers of one search for hints. spots[0] is the start.
type planner struct {
	care
	rules     engine.Rules
	level     int // as from suitLevel
	network   *network
	judge     judge
	guide     guide
	ahead     lookahead
	proposals map[uint64][]move // by the table's key

	work     int // the tables looked at, for a [Coach]
	hidden   int
	spots    []spot
	pending  [farthest + 1][]step // moves to try, by the total effort with them
	furthest int32                // the greatest effort that has had a move pending
	seen     keySet
	moveList []move
	order    []int64
	priced   []ending
}

var planners = sync.Pool{New: func() any { return &planner{proposals: map[uint64][]move{}} }}

// plannerFor takes a planner from the pool, and shows it a view.
func plannerFor(v *engine.View, rules engine.Rules) (*planner, table) {
	p := planners.Get().(*planner)
	p.rules, p.network = rules, hintNetwork()
	return p, p.see(v)
}

// see sets the planner up for a view and all that card moves make of it, short
// of turning up a card. It returns the view packed.
func (p *planner) see(v *engine.View) table {
	t := visibleTable(v)
	p.level = suitLevel(&t, v)
	p.care = hintCare[p.level]
	p.judge.use(p.network)
	p.guide.use(p.network, p.level)
	clear(p.proposals)
	p.ahead.see(p, v, &t)
	p.takeWork()
	return t
}

// begin starts a search.
func (p *planner) begin(start *table) {
	p.hidden, p.judge.census = start.hiddenCards(), takeCensus(start, p.level)
	p.spots = append(emptied(p.spots, p.room+1), spot{table: *start, before: noStep})
	p.seen.reset(p.room)
	p.seen.add(start.key(false))
	for i := range p.pending[:p.furthest+1] {
		p.pending[i] = p.pending[i][:0]
	}
	p.furthest = 0
	p.branch(0)
}

// advance adds the new tables at one total effort, and returns the index of the
// first. If there is no room for all it adds none, and reports false.
func (p *planner) advance(effort int32) (first int, ok bool) {
	first, p.work = len(p.spots), p.work+len(p.pending[effort])
	for _, s := range p.pending[effort] {
		if p.settle(s, effort); len(p.spots) > p.room {
			p.spots = p.spots[:first]
			return first, false
		}
	}
	return first, true
}

// considers reports whether a plan may have the move. While cards are hidden, a
// run may be split only onto its own suit. With one suit that exposes no new
// rank, so it helps only to complete a run.
func (p *planner) considers(t *table, m move) bool {
	if p.hidden == 0 || m.count == t.run[m.from] {
		return true
	}
	return t.joins(m) && (p.level != oneSuit || t.head(m.to).Rank() == engine.King)
}

// reversible reports whether a move takes a whole run from where it could go back.
func (t *table) reversible(m move) bool {
	below := t.under(m.from, m.count)
	return m.count == t.run[m.from] && (below == 0 || below.Rank() == t.head(m.from).Rank()+1)
}

// ends reports whether a plan can go no further than t.
func (p *planner) ends(t *table) bool { return t.won() || t.hiddenCards() < p.hidden }

// branch queues the moves from a spot.
func (p *planner) branch(i int32) {
	s := &p.spots[i]
	var r reach
	if p.hidden == 0 && (s.deals == 0 || !p.rules.UnrestrictedDeal) {
		r.split = 1
	}
	p.moveList = s.moves(p.moveList[:0], r)
	for _, m := range p.moveList {
		if s.pursued != 0 && s.pursued&m.columns() == 0 || !p.considers(&s.table, m) {
			continue
		}
		if total := s.effort + s.effortOf(m); total <= farthest {
			p.pending[total] = append(p.pending[total], step{i, m})
			p.furthest = max(p.furthest, total)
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
	to.dropped, to.pursued = false, 0
	to.spent = from.spent || from.top[s.move.to] == 0 && !from.reversible(s.move)
	if s.before == 0 {
		to.first = int32(last)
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
		m := p.fill(&t)
		t.play(m)
		moves = append(moves, m)
	}
	if t.deals > 0 && !p.ends(&t) {
		moves = append(moves, move{})
	}
	return moves
}

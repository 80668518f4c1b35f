// Package beam looks for a win by a beam search that sees every card.
//
// A game has a stage for each number of deals left. Within a stage the search
// keeps a layer of the cheapest tables at each number of moves, and the best
// tables to deal on, its exits, start the next stage. Tables of different stages
// never compete, since a deal always makes a table look worse.
package beam

import (
	"math"
	"slices"

	"spiderbot/engine"
)

// Pass holds the settings of one search.
type Pass struct {
	Weights  Weights
	Width    int // the tables in a layer
	Patience int // moves without progress before a stage is given up
	Under    int // if above zero, only a win in fewer card moves than this is wanted

	// Spread keeps the tables further apart. That wins more hard deals, with longer lines.
	Spread bool
	// Scatter, in a pass that spreads, is added to the crowding weight of the tables to deal on.
	Scatter int32

	// Dig looks for a win of any length, so it cannot be used with Under. Moves cost
	// nothing, and tables are also judged by how far they could be dug. All the entrants
	// of a stage start in its first layer, since one that came later would be compared
	// with tables that have been tidied since the deal.
	Dig bool

	// Hurry, if above zero, is how many tables to price before going on at an
	// eighth of the width. It lets a pass finish that would overrun its budget.
	Hurry int64
}

// Beam searches from one position. Its buffers are reused from pass to pass, and
// take about 4 KB for each unit of width.
type Beam struct {
	Start engine.Layout
	Rules engine.Rules
	Spend func() bool // called before each table is priced; false ends the pass

	// Narrowed reports that the last pass left out tables for want of width.
	Narrowed bool

	forest
	pass    Pass
	rows    []row // the stock of this stage, next first
	pack    pack
	cards   int // in the stock, on the table and in finished runs
	stopped bool
	priced  int64

	layer, surveyed []node
	entrants        []node // the last stage's exits, dealt on, fewest moves first
	exits           []node // priced with their moves
	bar, exitBar    int32  // what a candidate and an exit must beat
	list, sorted    []candidate
	order           []int64
	seen            visited
	ranks, breaks   crowd
	exitBreaks      crowd
	exitMoves       [256]int32 // how many exits were kept at each number of moves
	trail           trail

	watch func(rivals []node, areExits bool) // may be nil
}

// Sizes, for each unit of width.
const (
	surveysPerNode    = 2 // the best guesses are played and surveyed, and the better half kept
	exitsPerNode      = 3
	candidatesPerNode = 24 // room in the list; the dearest parents go without
	seenPerNode       = 64
	ranksPerNode      = 8
	breaksPerNode     = 32
	stepsPerNode      = 48
	piecesPerNode     = 40
)

const (
	endgamePatience = 4 // times the patience of the other stages, as there is no deal to fall back on
	noBar           = math.MaxInt32
	barSlack        = 40 * whole // how much dearer than the last layer's a guess may be
)

// Search returns a winning line in which every move has its count, or nil.
func (b *Beam) Search(p Pass) engine.Line {
	b.reset(p)
	for {
		if winner := b.searchStage(); winner != nil {
			return b.trail.line(winner.step)
		}
		if b.stopped || len(b.exits) == 0 {
			return nil
		}
		b.dealExits()
	}
}

// reset makes the start the only entrant.
func (b *Beam) reset(p Pass) {
	if p.Under <= 0 {
		p.Under = math.MaxInt16 - columns
	}
	if p.Dig {
		p.Weights = slices.Clone(p.Weights)
		p.Weights[moveCost] = [Knots]int32{}
	}
	b.pass, b.Narrowed, b.stopped, b.priced = p, false, false, 0
	w := p.Width
	b.layer, b.surveyed = emptied(b.layer, w), emptied(b.surveyed, surveysPerNode*w)
	b.entrants, b.exits = emptied(b.entrants, exitsPerNode*w), emptied(b.exits, (exitsPerNode+1)*w)
	b.list = emptied(b.list, candidatesPerNode*w)
	b.seen = emptied(b.seen, seenPerNode*w)[:seenPerNode*w]
	b.ranks = emptied(b.ranks, ranksPerNode*w)[:ranksPerNode*w]
	b.breaks = emptied(b.breaks, breaksPerNode*w)[:breaksPerNode*w]
	b.exitBreaks = emptied(b.exitBreaks, breaksPerNode*w)[:breaksPerNode*w]
	b.trail.steps = emptied(b.trail.steps, stepsPerNode*w)
	b.pieces = emptied(b.pieces, piecesPerNode*w+engine.Cards)

	l := &b.Start
	b.rows, b.pack, b.cards = nil, pack{}, engine.RunLength*len(l.Runs)+len(l.Stock)
	for i := range l.DealsLeft {
		b.rows = append(b.rows, row(l.Stock[i*columns:]))
	}
	b.pack.add(l.Stock)
	for c, pile := range l.Columns {
		b.pack.add(l.Hidden[c])
		b.pack.add(pile.Cards)
		b.cards += pile.Hidden + len(pile.Cards)
	}
	b.setPrices(p.Weights, b.rows, b.pack)
	b.entrants = append(b.entrants, b.plant(l))
}

// searchStage searches from the entrants until it wins or stops making progress.
func (b *Beam) searchStage() *node {
	clear(b.seen)
	clear(b.breaks)
	clear(b.exitBreaks)
	clear(b.exitMoves[:])
	b.layer, b.exits, b.exitBar, b.bar = b.layer[:0], b.exits[:0], noBar, noBar
	// A layer makes progress if it gains half of what its moves cost an exit.
	patience, perMove := b.pass.Patience, max(b.of(moveCost)/2, 0)
	if b.deals == 0 {
		patience, perMove = patience*endgamePatience, 0
	}
	waiting := b.entrants
	best, bestAt := int32(math.MaxInt32), 0
	for moves := int(waiting[0].moves); moves < b.pass.Under && !b.stopped; moves++ {
		if len(waiting) == 0 && (len(b.layer) == 0 || moves > bestAt+patience) {
			break
		}
		if b.pass.Hurry > 0 && b.priced >= b.pass.Hurry {
			b.pass.Width, b.pass.Hurry = b.pass.Width/8+1, 0
		}
		b.trail.makeRoom(b.pass.Width+filledExits*columns, b.layer, waiting, b.exits)
		if len(b.pieces)+2*(surveysPerNode*b.pass.Width+filledExits*columns) > cap(b.pieces) {
			b.compact(b.layer, waiting, b.exits)
		}
		b.expand()
		for ; len(waiting) > 0 && int(waiting[0].moves) == moves; waiting = waiting[1:] {
			b.list = append(b.list, candidate{parent: int32(len(b.entrants) - len(waiting)), cost: waiting[0].cost})
		}
		if winner := b.choose(moves); winner != nil {
			return winner
		}
		if len(b.layer) > 0 && b.layer[0].cost+perMove*int32(moves) < best {
			best, bestAt = b.layer[0].cost+perMove*int32(moves), moves
		}
	}
	return nil
}

// expand offers each table of the layer as an exit, and lists its moves.
func (b *Beam) expand() {
	const fewestListed = 4
	for i := 0; b.deals > 0 && i < len(b.layer); i++ {
		if !b.offerExit(&b.layer[i]) && i < filledExits {
			b.offerFilled(b.layer[i])
		}
	}
	b.list = b.list[:0]
	for i := range b.layer {
		if i >= fewestListed && len(b.list) > (candidatesPerNode-exitsPerNode-1)*b.pass.Width {
			b.Narrowed = true
			break
		}
		b.list = b.candidates(b.list, &b.layer[i], int32(i), b.bar)
	}
}

// choose plays the most promising candidates that lead somewhere new, and makes
// the best of them the layer. It returns a table that is won, or nil.
func (b *Beam) choose(moves int) *node {
	b.sorted = sortCandidates(b.sorted, b.list)
	clear(b.ranks)
	made, ranked := b.surveyed[:0], b.list[:0]
	perRanks, perBreaks := b.weight[crowdRanks], b.weight[crowdBreaks]
	if b.pass.Spread {
		perRanks += spreadRanks
	}
	b.bar = noBar
	var s survey
	for _, c := range b.sorted {
		n, pieces := &made[:len(made)+1][len(made)], len(b.pieces)
		if c.move.isDeal() {
			*n = b.entrants[c.parent]
		} else {
			*n = b.layer[c.parent]
			b.play(n, c.move)
		}
		if !b.seen.add(b.key(n)) || b.starved(n) {
			b.pieces = b.pieces[:pieces]
			continue
		}
		if b.stopped = !b.Spend(); b.stopped {
			return nil
		}
		b.priced++
		// A move joins at most two pieces, and a win has eight.
		if n.cost = b.survey(n, &s); moves+s.pieces-engine.RunsToWin >= b.pass.Under {
			b.pieces = b.pieces[:pieces]
			continue
		}
		if n.finished == engine.RunsToWin {
			b.record(n, c.move)
			return n
		}
		n.moves = int16(moves)
		bias := perRanks*b.ranks.join(s.ranks) + perBreaks*b.breaks.join(s.breaks)
		if b.pass.Dig {
			bias -= b.digging(n)
		}
		if b.pass.Spread {
			n.bias = bias
		}
		ranked = append(ranked, candidate{int32(len(made)), n.cost + bias, c.move})
		if made = made[:len(made)+1]; len(made) == surveysPerNode*b.pass.Width {
			b.bar = c.cost + barSlack
			break
		}
	}
	if b.watch != nil {
		b.watch(made, false)
	}
	b.sorted = sortCandidates(b.sorted, ranked)
	b.layer, b.Narrowed = b.layer[:0], b.Narrowed || len(made) > b.pass.Width
	for _, c := range b.sorted[:min(len(made), b.pass.Width)] {
		b.record(&made[c.parent], c.move)
		b.layer = append(b.layer, made[c.parent])
	}
	return nil
}

// record adds the move that led to n to its line. An entrant has its deal already.
func (b *Beam) record(n *node, m move) {
	if !m.isDeal() {
		n.step = b.trail.add(n.step, m)
	}
}

// starved reports whether too few cards are left ever to deal again.
func (b *Beam) starved(n *node) bool {
	return b.cards-engine.RunLength*int(n.finished)-columns*b.deals < columns && b.deals > 0 && !b.Rules.UnrestrictedDeal
}

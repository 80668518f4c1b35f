package solver

import (
	"math/bits"
	"math/rand/v2"

	"spiderbot/engine"
)

// term is one thing that makes a table better or worse.
type term int

const (
	// What a piece (a face-up same-suit run) lies on.
	onOtherSuit term = iota // the next rank, in another suit
	onBreak                 // a card that it does not fit
	onLower                 // added to onBreak when that card is lower
	onAce                   // added to onBreak when that card is an Ace
	breakRank               // added to onBreak for every four ranks of the piece's head
	kingOnCard              // added for a King, which only an empty column takes
	onHidden                // a face-down card
	onTable                 // nothing
	tableRank               // added to onTable for every four ranks below King
	kingOnTable             // added to onTable for a King

	longPiece    // a piece's length, squared, in sixteenths
	hiddenCard   // each face-down card
	anyHidden    // a column with face-down cards
	hiddenSquare // a column's face-down cards, squared, in quarters
	onePiece     // a column of one piece
	twoPieces    // a column of two pieces or face-down cards
	depthSquare  // a column's pieces and face-down cards, squared, in sixteenths
	finishedRun  // each finished run

	firstGap  // one empty column
	secondGap // a second one
	laterGap  // each further one
	openJoin  // each card that could join its suit now
	openFit   // each rank that could move now
	openRank  // each different rank that is exposed

	nextJoins // the next deal lands on the next card of its suit
	nextFits  // the next deal lands on the next rank in another suit
	dealJoins // as nextJoins, when choosing the tables to deal on
	dealFits  // as nextFits, likewise
	moveCost  // a card move, when comparing lines of different lengths

	// For hints, which have to guess at the next card. The first three are per
	// one chance in four.
	newCardMoves    // it will fit somewhere
	newCardTakes    // it will take a run that has nowhere to go
	newCardUncovers // added when that run is the last face-up piece of its column
	followUpShare   // the percentage of the gain still to be had that counts
	buriedFit       // each piece that fits another, less for the pieces that cover the two

	terms
)

// profile gives each term's cost with five deals left, with one, and with none.
// The stages between five and one are interpolated.
type profile [terms][3]int16

func (p *profile) at(t term, deals uint8) int32 {
	if deals == 0 {
		return int32(p[t][2])
	}
	early := int32(deals - 1)
	return (int32(p[t][0])*early + int32(p[t][1])*(engine.Deals-1-early)) / (engine.Deals - 1)
}

// varied returns a copy with each cost changed by up to a fifth.
func (p *profile) varied(seed uint64) *profile {
	random, varied := rand.NewPCG(seed, 0), *p
	for t := range varied {
		percent := 80 + int32(random.Uint64()%41)
		for stage, cost := range varied[t] {
			varied[t][stage] = int16(int32(cost) * percent / 100)
		}
	}
	return &varied
}

// scorer prices the tables of one stage, that is, with one number of deals
// left. Lower is better. A cost is the sum of a part that each column has on
// its own and of the openness of the table as a whole.
type scorer struct {
	weight [terms]int32
	lying  [16][16]int32 // by the rank beneath a piece and the rank of its head
	length [16]int32
	hidden [columns][8]int32
	depth  [128]int32
	gaps   [columns + 1]int32
	next   [columns][64]int16 // by the exposed card
}

// prepare sets the scorer up for the stage of t, or a later one with the same
// hidden cards. next is the row to come, or nil when it is not known.
func (s *scorer) prepare(p *profile, t *table, deals uint8, next *row) {
	*s = scorer{}
	w := &s.weight
	for i := range terms {
		w[i] = p.at(i, deals)
	}
	for below := range int32(16) {
		for head := range int32(16) {
			s.lying[below][head] = s.lyingCost(below, head)
		}
		s.length[below] = w[longPiece] * below * below / 16
	}
	for c := range uint8(columns) {
		var kings int32
		for n := int32(1); n < int32(len(s.hidden[c])); n++ {
			if n > 1 && n <= int32(t.hidden[c]) && t.column(c)[n-1].Rank() == engine.King {
				kings++
			}
			s.hidden[c][n] = w[anyHidden] + w[hiddenCard]*n + w[hiddenSquare]*n*n/4 + w[kingOnCard]*kings
		}
		if next != nil && deals > 0 {
			for suit := range engine.Clubs + 1 {
				s.next[c][engine.NewCard(next[c].Rank()+1, suit)] = int16(w[nextFits])
			}
			s.next[c][next[c]+1] = int16(w[nextJoins])
		}
	}
	for n := range int32(len(s.depth)) {
		s.depth[n] = w[depthSquare] * n * n / 16
	}
	s.depth[1] += w[onePiece]
	s.depth[2] += w[twoPieces]
	s.gaps[1] = w[firstGap]
	for n := 2; n <= columns; n++ {
		s.gaps[n] = w[firstGap] + w[secondGap] + w[laterGap]*int32(n-2)
	}
}

func (s *scorer) lyingCost(below, head int32) int32 {
	const king, ace, unknown = int32(engine.King), int32(engine.Ace), int32(faceDown)
	w := &s.weight
	if head == unknown {
		head = (ace + king) / 2
	}
	cost := w[onBreak]
	switch {
	case below == 0 && head == king:
		return w[onTable] + w[kingOnTable]
	case below == 0:
		return w[onTable] + w[tableRank]*(king-head)/4
	case below == head+1:
		return w[onOtherSuit]
	case below == unknown:
		cost = w[onHidden]
	case below == ace:
		cost += w[onAce] + w[onLower]
	case below < head:
		cost += w[onLower]
	}
	if head == king {
		cost += w[kingOnCard]
	}
	return cost + w[breakRank]*head/4
}

// cost prices a table from scratch.
func (s *scorer) cost(t *table) int32 {
	e := t.exposure()
	return s.layout(t) + s.openness(e.tops, e.heads, e.gaps)
}

// layout is the part of the cost that does not depend on what could move now.
func (s *scorer) layout(t *table) int32 {
	cost := s.weight[finishedRun] * int32(t.finished)
	for c := range uint8(columns) {
		cost += s.hidden[c][min(t.hidden[c], 7)] + s.depth[t.pieces[c]+t.hidden[c]] + int32(s.next[c][t.top[c]])
		for size := t.size(c); size > t.hidden[c]; {
			top, run := t.runAt(c, size)
			size -= run
			cost += s.piece(t.under(c, t.size(c)-size), top, run)
		}
	}
	return cost
}

// piece prices a run of n cards that ends in top and lies on below.
func (s *scorer) piece(below, top engine.Card, n uint8) int32 {
	return s.lying[below&15][(uint8(top)+n-1)&15] + s.length[n&15]
}

// lifted is a column after cards have left it.
type lifted struct {
	change    int32 // in the layout cost
	top, head engine.Card
}

// lift prices taking count cards off a column.
func (s *scorer) lift(t *table, c, count uint8) lifted {
	top, run := t.top[c], t.run[c]
	if count < run {
		bared := top + engine.Card(count)
		change := s.length[(run-count)&15] - s.length[run&15] + int32(s.next[c][bared&63]-s.next[c][top&63])
		return lifted{change, bared, top + engine.Card(run-1)}
	}
	below, hidden := t.under(c, run), t.hidden[c]
	bared, rest := t.runAt(c, t.size(c)-run)
	depth := t.pieces[c] + hidden
	change := s.depth[(depth-1)&127] - s.depth[depth&127] - s.piece(below, top, run) +
		int32(s.next[c][bared&63]-s.next[c][top&63])
	if below == faceDown {
		if hidden == 1 {
			below = 0
		}
		change += s.piece(below, bared, 1) + s.hidden[c][min(hidden-1, 7)] - s.hidden[c][min(hidden, 7)]
	}
	return lifted{change, bared, bared + engine.Card(max(rest, 1)-1)}
}

// land prices the arrival of a move that does not complete a run.
func (s *scorer) land(t *table, m move) int32 {
	top, below := t.top[m.from], t.top[m.to]
	change := int32(s.next[m.to][top&63] - s.next[m.to][below&63])
	if top+engine.Card(m.count) == below {
		run := t.run[m.to]
		return change + s.length[(run+m.count)&15] - s.length[run&15]
	}
	depth := t.pieces[m.to] + t.hidden[m.to]
	return change + s.piece(below, top, m.count) + s.depth[(depth+1)&127] - s.depth[depth&127]
}

// change prices the layout change of a move that does not complete a run.
func (s *scorer) change(t *table, m move) int32 {
	return s.lift(t, m.from, m.count).change + s.land(t, m)
}

// cardSet has a bit for each card.
type cardSet uint64

func (s cardSet) with(c engine.Card) cardSet { return s | 1<<(c&63) }

// ranks folds the suits together.
func (s cardSet) ranks() uint16 {
	s |= s >> 32
	return uint16(s | s>>16)
}

// exposure lists the two ends of every movable run. Knowing which cards are
// there twice lets a move's effect be found without another look at the table.
type exposure struct {
	tops, heads           cardSet
	twiceTops, twiceHeads cardSet
	gaps                  uint8
}

func (t *table) exposure() (e exposure) {
	for c := range uint8(columns) {
		top, head := cardSet(0).with(t.top[c]), cardSet(0).with(t.head(c))
		e.twiceTops |= e.tops & top
		e.twiceHeads |= e.heads & head
		e.tops |= top
		e.heads |= head
		e.gaps += uint8(top & 1)
	}
	return e
}

func (s *scorer) openness(tops, heads cardSet, gaps uint8) int32 {
	const noCard = 1 | 1<<faceDown
	tops &^= noCard
	wanted := (heads &^ noCard) << 1
	ranks := tops.ranks()
	return s.gaps[gaps] +
		s.weight[openJoin]*int32(bits.OnesCount64(uint64(tops&wanted))) +
		s.weight[openFit]*int32(bits.OnesCount16(ranks&wanted.ranks())) +
		s.weight[openRank]*int32(bits.OnesCount16(ranks))
}

// opennessAfter prices the openness that a move leaves, given its source.
func (s *scorer) opennessAfter(t *table, e *exposure, m move, source lifted) int32 {
	moved, covered, gaps := t.top[m.from]+engine.Card(m.count-1), t.top[m.to], e.gaps
	tops := e.tops &^ (cardSet(0).with(covered) &^ e.twiceTops)
	heads := e.heads
	switch {
	case moved+1 != covered:
		heads = (heads &^ (cardSet(0).with(t.head(m.to)) &^ e.twiceHeads)).with(moved)
	case m.count == t.run[m.from]:
		heads &^= cardSet(0).with(moved) &^ e.twiceHeads
	}
	if covered == 0 {
		gaps--
	}
	if source.top == 0 {
		gaps++
	}
	return s.openness(tops.with(source.top), heads.with(source.head), gaps)
}

// dealChange estimates what dealing next adds to the layout cost.
func (s *scorer) dealChange(t *table, next *row) (change int32) {
	for c, top := range t.top {
		change -= int32(s.next[c][top&63])
		switch card := next[c]; {
		case card.Follows(top):
			change += s.weight[dealJoins]
		case card.Rank()+1 == top.Rank():
			change += s.weight[dealFits]
		default:
			change += s.lying[top&15][card&15] - s.weight[onBreak]
		}
	}
	return change
}

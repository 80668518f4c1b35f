package beam

import "spiderbot/engine"

// stage is what all tables with one number of deals left have in common. Its
// methods count the factors of pieces and columns.
type stage struct {
	deals     int
	next      row     // all zero with no deal left
	nextCards cardSet // the cards of that row
	nextTakes cardSet // the cards that would fit on one of them
	short     [4]int  // for each suit, the ranks that are still all in the stock
}

func newStage(rows []row, cards pack) stage {
	s, dealt := stage{deals: len(rows)}, cards
	for _, r := range rows {
		for _, card := range r {
			dealt[card]--
			s.short[card.Suit()] += int(one(dealt[card] == 0))
		}
	}
	if len(rows) > 0 {
		s.next = rows[0]
		for _, card := range s.next {
			s.nextCards |= only(card)
		}
		s.nextTakes = s.nextCards.anySuit() >> 1
	}
	return s
}

// lying counts what a piece lies on, given the two ranks. The table has rank 0.
func lying(t *tally, faceDown bool, below, head int) {
	switch {
	case below == 0:
		t.add(onTable, whole)
		t.when(kingOnTable, head == king)
		t.add(tableRank, (king-head)*whole/4)
		return
	case faceDown:
		t.add(onHidden, whole)
		t.when(hiddenFits, below == head+1)
	case below == head+1:
		t.add(onOtherSuit, whole)
		return
	default:
		t.add(onBreak, whole)
		t.when(onLower, below < head)
	}
	t.when(onAce, below == int(engine.Ace))
	t.when(looseQueen, head == king-1)
	t.when(looseKing, head == king)
}

// run counts the factors of a piece by itself.
func (s *stage) run(t *tally, top engine.Card, length int) {
	t.add(longPiece, length*length)
	t.when(single, length == 1)
	t.add(suitShort, min(s.short[top.Suit()], 4)*whole/2)
	if top.Rank() == engine.Ace {
		t.add(endsInAce, whole)
		t.add(toAce, length*whole/4)
	}
}

// deepest is the depth beyond which columns are priced alike.
const deepest = 31

var shallowness = [deepest + 1]int{whole, whole, 10, 6, 3, 1}

// depth counts the factors that follow from the depth of column c.
func (s *stage) depth(t *tally, c int, hasKing bool, depth int) {
	t.when(depthOne, depth == 1)
	t.when(depthTwo, depth == 2)
	t.add(depthSquare, depth*depth)
	quarters := depth * whole / 4
	if hasKing {
		t.add(kingShallow, shallowness[depth])
		t.add(kingDeep, quarters)
	}
	if card := s.next[c]; s.deals > 0 {
		t.add(underStuck, quarters*int(one(!s.nextTakes.has(card))))
		t.add(underKing, quarters*int(one(card.Rank() == engine.King)))
		t.add(underJoiner, quarters*int(one(s.nextCards.has(card+1))))
	}
}

// rowOnTop counts how the next row meets the top of column c.
func (s *stage) rowOnTop(t *tally, f *rowFactors, c int, top engine.Card) {
	card := s.next[c]
	switch {
	case top == 0:
	case card+1 == top:
		t.add(f.joins, whole)
	case card.Rank()+1 == top.Rank():
		t.add(f.fits, whole)
	case s.nextTakes.has(card):
		t.when(f.frees, s.nextCards.anySuit().has(top-1) && !s.nextTakes.has(top-1))
		t.when(f.freesJoin, s.nextCards.has(top-1))
	}
}

// rowOnSecond counts how it meets the top of the column's second piece.
func (s *stage) rowOnSecond(t *tally, f *rowFactors, c int, top engine.Card) {
	t.when(f.underJoins, s.nextTakes.has(s.next[c]) && s.nextCards.has(top-1))
}

// rowBrings counts whether it has the parent that the column's head wants.
func (s *stage) rowBrings(t *tally, f *rowFactors, c int, want engine.Card) {
	if s.nextCards.has(want) {
		t.add(f.headJoins, whole)
		t.when(f.headFree, s.nextTakes.has(s.next[c]))
	}
}

package solver

import "spiderbot/engine"

// What a piece lies on. All after liesOnFit are breaks.
const (
	liesOnTable = iota
	liesOnHidden
	liesOnFit
	liesOnHigher
	liesOnSame
	liesOnNextLower
	liesOnLower
)

func liesOn(below, head engine.Card) feature {
	switch step := int(below.Rank()) - int(head.Rank()); {
	case below == 0:
		return liesOnTable
	case below == faceDown:
		return liesOnHidden
	case step == 1:
		return liesOnFit
	case step > 1:
		return liesOnHigher
	default:
		return liesOnSame + feature(min(-step, 2))
	}
}

// rankSet has a bit for each rank.
type rankSet uint16

func (s rankSet) count(r engine.Rank) feature { return feature(s >> r & 1) }

// tally has a count of up to 15 for each rank, so that one addition adds two.
type tally uint64

func (t *tally) add(r engine.Rank)          { *t += 1 << (4 * r) }
func (t tally) count(r engine.Rank) feature { return feature(t >> (4 * r) & 15) }

// stack is what it takes to move a run in any suits, and what that offers.
type stack struct {
	needs rankSet // the rank that its head fits on; a King's is never exposed
	inner rankSet // those that its other pieces fit on
	top   rankSet
}

// outline is what the facts about the whole table need to know of a column.
// Sets of cards have a bit for each card.
type outline struct {
	tops, heads [3]uint64 // of the exposed piece, of the next, and of the rest
	within      [3]uint64 // the cards under no break, under at most one, and all
	loose       tally     // the ranks that the stacks' heads fit on
	near, far   tally     // the stacks' tops under at most one break, and under more
	stacks      [4]stack  // from the exposed one
	count       uint8     // of stacks, listed or not
}

// columnFacts appends the facts about one column, and outlines it.
func (t *table) columnFacts(list []feature, c uint8, o *outline) []feature {
	*o = outline{}
	hidden := feature(min(t.hidden[c], 5))
	switch t.top[c] {
	case 0:
		return list
	case faceDown:
		return append(list, turnedFacts+hidden)
	}
	var (
		depth, breaks, pieces feature // pieces and breaks above, and the pieces of this stack
		current               stack
		head                  engine.Card
	)
	for size := t.size(c); size > t.hidden[c]; depth++ {
		top, run := t.runAt(c, size)
		size, head = size-run, top+engine.Card(run-1)
		lying := liesOn(t.under(c, t.size(c)-size), head)
		list = append(list, lyingFacts+lying*13+feature(head.Rank()-1), lengthFacts+min(depth, 1)*13+feature(run-1))
		o.addPiece(top, run, depth, breaks)
		if pieces++; pieces == 1 {
			list = append(list, topFacts+min(breaks, 3)*13+feature(top.Rank()-1))
			current = stack{top: 1 << top.Rank()}
			o.addTop(top.Rank(), breaks)
		}
		if lying == liesOnFit {
			current.inner |= 2 << head.Rank()
			continue
		}
		list = append(list,
			headFacts+min(breaks, 3)*13+feature(head.Rank()-1),
			stackFacts+(min(breaks, 2)*3+min((hidden+1)/2, 2))*5+min(pieces-1, 4))
		if head.Rank() == engine.King {
			list = append(list, kingFacts+min(hidden, 3)*4+min(feature(t.pieces[c])-depth-1, 3))
		}
		o.addStack(current, head.Rank())
		breaks, pieces = breaks+1, 0
	}
	return append(list,
		baseFacts+hidden*13+feature(head.Rank()-1),
		breakFacts+hidden*7+min(breaks-1, 6),
		pieceFacts+hidden*10+min(depth-1, 9))
}

func (o *outline) addPiece(top engine.Card, run uint8, depth, breaks feature) {
	o.tops[min(depth, 2)] |= 1 << top
	o.heads[min(depth, 2)] |= 1 << (top + engine.Card(run-1))
	for i := min(breaks, 2); i <= 2; i++ {
		o.within[i] |= (1<<run - 1) << top
	}
}

func (o *outline) addTop(top engine.Rank, breaks feature) {
	if breaks <= 1 {
		o.near.add(top)
	} else {
		o.far.add(top)
	}
}

func (o *outline) addStack(s stack, head engine.Rank) {
	s.needs = 2 << head
	o.loose.add(head + 1)
	if int(o.count) < len(o.stacks) {
		o.stacks[o.count] = s
	}
	o.count++
}

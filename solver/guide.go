package solver

import "math/bits"

// guide steers a scout. It adds up one weight for each fact about a column, which
// tells a good table from a bad one less well than a [judge], in a tenth of the time.
type guide struct {
	weights *[guideFeatures]int32
	facts   []feature
	known   [rememberedColumns]sketch
}

// sketch is what a guide remembers of a column.
type sketch struct {
	key         uint64
	tops, heads [2]uint64 // of the exposed piece and the next, a bit for each card
	score       int32
	top         rankSet
	empties     rankSet // the rank onto which one move would empty the column
	uncovers    rankSet // the rank onto which one move would undo a break or turn up a card
}

// What a guide adds for each gain that is a move or two away, so that a detour
// looks good before it has paid off. A game's result does not show these, so they
// are set by hand, at about half of what the gain is worth. With them a scout finds
// plans as good as one of twice the width does without.
const (
	openJoinPromise    = 80
	coveredJoinPromise = 30
	emptyingPromise    = 200
	uncoveringPromise  = 60
)

func (g *guide) use(n *network, level int) {
	g.weights = &n.guides[level]
	clear(g.known[:])
}

// promise estimates the log odds of winning from t, but for a term that all the
// tables of a search share.
func (g *guide) promise(t *table) int32 {
	var score int32
	var top, second, head, secondHead uint64
	var exposed, empties, uncovers rankSet
	for c := range uint8(columns) {
		key := t.columnKey(c)
		s := &g.known[key%rememberedColumns]
		if s.key != key {
			*s = g.sketch(t, c)
		}
		score += s.score
		top, second, head, secondHead = top|s.tops[0], second|s.tops[1], head|s.heads[0], secondHead|s.heads[1]
		exposed, empties, uncovers = exposed|s.top, empties|s.empties, uncovers|s.uncovers
	}
	return score + g.weights[t.gapFact()] + g.weights[t.finishedFact()] + int32(
		openJoinPromise*bits.OnesCount64(top&(head<<1))+
			coveredJoinPromise*bits.OnesCount64(top&(secondHead<<1)|second&(head<<1))+
			emptyingPromise*bits.OnesCount16(uint16(exposed&empties))+
			uncoveringPromise*bits.OnesCount16(uint16(exposed&uncovers)))
}

func (g *guide) sketch(t *table, c uint8) sketch {
	var o outline
	g.facts = t.columnFacts(g.facts[:0], c, &o)
	s := sketch{key: t.columnKey(c), tops: [2]uint64(o.tops[:]), heads: [2]uint64(o.heads[:]), top: o.stacks[0].top}
	for _, f := range g.facts {
		s.score += g.weights[f]
	}
	switch exposed := o.stacks[0]; {
	case exposed.inner != 0:
	case o.count == 1 && t.hidden[c] == 0:
		s.empties = exposed.needs
	default:
		s.uncovers = exposed.needs
	}
	return s
}

package solver

import "math/bits"

// guide steers a scout. It adds up one weight for each fact about a column and for
// each opening, which tells a good table from a bad one less well than a [judge],
// in a tenth of the time.
type guide struct {
	*guideWeights
	facts []feature
	known [rememberedColumns]sketch
}

// guideWeights are a guide's weights for one level.
type guideWeights struct {
	byFact    [guideFeatures]int32
	byOpening [situations]openings
}

// An opening is a gain that is a move or two away. Counting them makes a detour
// look good before it has paid off. Each counts different cards or ranks.
const (
	openJoin     = iota // a piece can move onto its own suit
	coveredJoin         // it could, but for one piece in the way
	emptying            // a move would empty a column
	uncovering          // a move would undo a break or turn up a card
	joinOnSecond        // a coveredJoin in which the piece in the way lies on the place to go to
	deepJoin            // a join with a piece in the way on both sides
	thirdJoin           // a join with more pieces in the way on one side
	exposedRank         // a rank is exposed
	turning             // a move would turn up a card
	pieceMoves          // an exposed piece has a place
	secondMoves         // a second piece has one
	stackMoves          // an exposed stack has one, in one move or several
	coveredPlace        // an exposed stack has no place, but for one piece in the way
	openingKinds
)

var openingNames = [openingKinds]string{
	"openJoin", "coveredJoin", "emptying", "uncovering", "joinOnSecond", "deepJoin", "thirdJoin",
	"exposedRank", "turning", "pieceMoves", "secondMoves", "stackMoves", "coveredPlace",
}

// openings holds a number for each kind of opening.
type openings [openingKinds]int32

// situations counts the sets of weights for the openings: for none, one or more
// empty columns, and again once a card has been turned up.
const situations = 6

// sketch is what a guide remembers of a column.
type sketch struct {
	key         uint64
	tops, heads [3]uint64 // as in an [outline]
	// The ranks on which the exposed piece, the second piece and the exposed stack
	// fit, and the rank of the second piece's top.
	places rankSets
	// The ranks onto which one move would empty the column, uncover it and turn up
	// a card, and the exposed rank.
	gains  rankSets
	score  int32
	turned uint8
}

// rankSets packs four sets into a word, so that one operation joins them all.
type rankSets uint64

func packRanks(a, b, c, d rankSet) rankSets {
	return rankSets(a) | rankSets(b)<<16 | rankSets(c)<<32 | rankSets(d)<<48
}

func (s rankSets) unpack() (a, b, c, d rankSet) {
	return rankSet(s), rankSet(s >> 16), rankSet(s >> 32), rankSet(s >> 48)
}

func (s rankSet) size() int32 { return int32(bits.OnesCount16(uint16(s))) }

func (g *guide) use(n *network, level int) {
	g.guideWeights = &n.guides[level]
	clear(g.known[:])
}

// promise says how likely the best plan is to lead through t. It is on the scale
// of a worth, but compares only the tables of one search.
func (g *guide) promise(t *table) int32 {
	var o openings
	score, situation := g.look(t, &o)
	w := &g.byOpening[situation] // The sum is written out, since a loop is slower.
	return score + w[0]*o[0] + w[1]*o[1] + w[2]*o[2] + w[3]*o[3] + w[4]*o[4] + w[5]*o[5] + w[6]*o[6] +
		w[7]*o[7] + w[8]*o[8] + w[9]*o[9] + w[10]*o[10] + w[11]*o[11] + w[12]*o[12]
}

// look counts the openings of t. It returns the sum of the weights of its facts,
// and its situation.
func (g *guide) look(t *table, o *openings) (score int32, situation int) {
	var top, second, third, head, secondHead, thirdHead uint64
	var places, gains rankSets
	var turned uint8
	for c := range uint8(columns) {
		key := t.columnKey(c)
		s := &g.known[key%rememberedColumns]
		if s.key != key {
			*s = g.sketch(t, c)
		}
		top, second, third = top|s.tops[0], second|s.tops[1], third|s.tops[2]
		head, secondHead, thirdHead = head|s.heads[0], secondHead|s.heads[1], thirdHead|s.heads[2]
		score, places, gains, turned = score+s.score, places|s.places, gains|s.gains, turned|s.turned
	}
	pieceFits, secondFits, stackFits, covered := places.unpack()
	empties, uncovers, turns, exposed := gains.unpack()
	count := func(cards uint64) int32 { return int32(bits.OnesCount64(cards)) }
	o[openJoin] = count(top & (head << 1))
	o[coveredJoin] = count(top&(secondHead<<1) | second&(head<<1))
	o[emptying] = (exposed & empties).size()
	o[uncovering] = (exposed & uncovers).size()
	o[joinOnSecond] = count(second & (head << 1))
	o[deepJoin] = count(second & (secondHead << 1))
	o[thirdJoin] = count(top&(thirdHead<<1) | third&(head<<1))
	o[exposedRank] = exposed.size()
	o[turning] = (exposed & turns).size()
	o[pieceMoves] = (exposed & pieceFits).size()
	o[secondMoves] = (exposed & secondFits).size()
	o[stackMoves] = (exposed & stackFits).size()
	o[coveredPlace] = (covered &^ exposed & stackFits).size()
	return score + g.byFact[t.gapFact()] + g.byFact[t.finishedFact()], min(t.gapCount(), 2) + 3*int(turned)
}

func (g *guide) sketch(t *table, c uint8) sketch {
	var o outline
	g.facts = t.columnFacts(g.facts[:0], c, &o)
	s := sketch{key: t.columnKey(c), tops: o.tops, heads: o.heads, turned: uint8(one(t.top[c] == faceDown))}
	for _, f := range g.facts {
		s.score += g.byFact[f]
	}
	var empties, uncovers, turns rankSet
	exposed := o.stacks[0]
	switch {
	case exposed.inner != 0:
	case o.count > 1:
		uncovers = exposed.needs
	case t.hidden[c] > 0:
		uncovers, turns = exposed.needs, exposed.needs
	default:
		empties = exposed.needs
	}
	s.places = packRanks(ranksOf(o.heads[0])<<1, ranksOf(o.heads[1])<<1, exposed.needs, ranksOf(o.tops[1]))
	s.gains = packRanks(empties, uncovers, turns, exposed.top)
	return s
}

// ranksOf returns the ranks in a set that has a bit for each card.
func ranksOf(cards uint64) rankSet { return rankSet(cards | cards>>16 | cards>>32 | cards>>48) }

package solver

import (
	"math/bits"

	"spiderbot/engine"
)

// feature is one fact about a table, and the number of its row of weights in the
// [network]. No fact depends on the order of the columns or on a hidden card.
//
// A piece is a face-up same-suit run. Its head is its highest card and its top
// its lowest. A break is a piece lying on a card that it does not fit.
type feature uint16

// The first feature of each group. Each line adds the size of the group before it.
const (
	// Of each piece.
	lyingFacts  feature = 0                  // what it lies on, by its head
	lengthFacts         = lyingFacts + 5*13  // its length, by whether it is exposed
	topFacts            = lengthFacts + 2*13 // its top unless a fitting card is on it, by the breaks above
	headFacts           = topFacts + 4*13    // its head unless that is on a fitting card, likewise

	// Of each column.
	breakFacts  = headFacts + 4*13 // hidden cards, by breaks
	pieceFacts  = breakFacts + 6*7 // pieces, by whether any card is hidden
	turnedFacts = pieceFacts + 2*10
	digFacts    = turnedFacts + 6 // the empty columns that it takes to dig it out

	// Of the whole table.
	rankFacts     = digFacts + 3*3*4*3  // each rank: exposed, wanted, likely to come
	joinFacts     = rankFacts + 3*3*3*4 // the joins that lie at each depth
	suitFacts     = joinFacts + 4*8     // each suit: how near a run of it is
	gapFacts      = suitFacts + 3*10    // empty columns, by whether stock is left
	stageFacts    = gapFacts + 2*5      // deals left, by whether one is due now
	levelFacts    = stageFacts + 2*6    // suits in the pack, by deals left
	finishedFacts = levelFacts + 3*6    // finished runs
	hiddenFacts   = finishedFacts + 8   // hidden cards
	shortageFacts = hiddenFacts + 16    // cards for which no card to lie on is in sight
	features      = shortageFacts + 12  // how many there are
)

// featureGroups lays each group out as a grid of the given width.
var featureGroups = [...]struct {
	name         string
	first, width feature
}{
	{"lying", lyingFacts, 13}, {"length", lengthFacts, 13}, {"top", topFacts, 13}, {"head", headFacts, 13},
	{"breaks", breakFacts, 7}, {"pieces", pieceFacts, 10}, {"turned", turnedFacts, 6}, {"dig", digFacts, 4 * 3},
	{"rank", rankFacts, 3 * 3}, {"joins", joinFacts, 8}, {"suit", suitFacts, 10}, {"gaps", gapFacts, 5},
	{"stage", stageFacts, 6}, {"level", levelFacts, 6}, {"finished", finishedFacts, 8}, {"hidden", hiddenFacts, 16},
	{"shortage", shortageFacts, 12}, {first: features},
}

// What a piece lies on.
const (
	liesOnTable = iota
	liesOnHidden
	liesOnFit
	liesOnHigher
	liesOnLower
)

func liesOn(below, head engine.Card) feature {
	switch {
	case below == 0:
		return liesOnTable
	case below == faceDown:
		return liesOnHidden
	case below.Rank() == head.Rank()+1:
		return liesOnFit
	case below.Rank() > head.Rank():
		return liesOnHigher
	}
	return liesOnLower
}

// outline is what the facts about the whole table need to know of a column.
// Sets of cards have a bit for each card, and sets of ranks one for each rank.
type outline struct {
	tops, heads [3]uint64                     // of the exposed piece, of the next, and of the rest
	cards, near uint64                        // all that are face up, and those under at most one break
	pieces      [7]struct{ needs, top uint8 } // from the exposed one: the rank that it fits on, and its own
	onFit       uint8                         // the pieces that lie on a fitting card, a bit for each
	count       uint8                         // of pieces, as far as they are listed
}

// columnFacts appends the facts about one column and its pieces.
func (t *table) columnFacts(list []feature, c uint8, o *outline) []feature {
	*o = outline{}
	hidden := feature(min(t.hidden[c], 5))
	if t.top[c] == faceDown {
		return append(list, turnedFacts+hidden)
	}
	var depth, breaks feature
	for size, lying := t.size(c), feature(liesOnTable); size > t.hidden[c]; depth++ {
		top, run := t.runAt(c, size)
		size -= run
		head, covered := top+engine.Card(run-1), lying == liesOnFit
		lying = liesOn(t.under(c, t.size(c)-size), head)
		list = append(list, lyingFacts+lying*13+feature(head.Rank()-1), lengthFacts+min(depth, 1)*13+feature(run-1))
		if !covered {
			list = append(list, topFacts+min(breaks, 3)*13+feature(top.Rank()-1))
		}
		if lying != liesOnFit {
			list = append(list, headFacts+min(breaks, 3)*13+feature(head.Rank()-1))
		}

		o.tops[min(depth, 2)] |= 1 << top
		o.heads[min(depth, 2)] |= 1 << head
		cards := uint64(1<<run-1) << top
		if o.cards |= cards; breaks <= 1 {
			o.near |= cards
		}
		if int(depth) < len(o.pieces) {
			o.pieces[depth].needs, o.pieces[depth].top = uint8(head.Rank())+1, uint8(top.Rank())
			o.onFit |= uint8(one(lying == liesOnFit)) << depth
			o.count++
		}
		if lying > liesOnFit {
			breaks++
		}
	}
	if depth == 0 {
		return list
	}
	return append(list, breakFacts+hidden*7+min(breaks, 6), pieceFacts+min(hidden, 1)*10+min(depth-1, 9))
}

// census holds what no card move changes, short of turning up a card.
type census struct {
	level    feature
	likely   [16]feature // for each rank, from 0 if none is unseen to 3 if many are
	shortage feature
}

func takeCensus(t *table, level int) census {
	var shown [16]int
	for _, card := range t.cards[:t.edge[columns]] {
		shown[card.Rank()]++
	}
	c := census{level: feature(level)}
	unseen, short := max(t.hiddenCards()+columns*int(t.deals), 1), 0
	for rank := engine.Ace; rank <= engine.King; rank++ {
		if left := engine.RunsToWin - int(t.finished) - shown[rank]; left > 0 {
			percent := 100 * left / unseen
			c.likely[rank] = 1 + one(percent >= 6) + one(percent >= 10)
		}
		if rank < engine.King {
			short += max(shown[rank]-shown[rank+1], 0)
		}
	}
	c.shortage = feature(min(short*2/3, 11))
	return c
}

// tableFacts appends the facts that take more than one column to tell.
func (t *table) tableFacts(list []feature, outlines *[columns]outline, cs *census, dealing bool) []feature {
	var all outline
	var exposed, twice, wanted, uncovering uint16 // sets of ranks
	var gaps, hidden feature
	for c := range outlines {
		o := &outlines[c]
		for depth := range o.tops {
			all.tops[depth] |= o.tops[depth]
			all.heads[depth] |= o.heads[depth]
		}
		all.cards |= o.cards
		all.near |= o.near
		gaps += one(t.top[c] == 0)
		hidden += feature(t.hidden[c])
		top, needs := uint16(1)<<(o.pieces[0].top&15), uint16(1)<<(o.pieces[0].needs&15)
		twice |= exposed & top
		exposed |= top
		wanted |= needs * uint16(^o.onFit&1)
		uncovering |= needs * uint16(one(o.count == 1))
	}
	for c := range outlines {
		if o := &outlines[c]; o.count > 0 {
			lasting, passing := o.dig(exposed &^ (1 << (o.pieces[0].top & 15) &^ twice))
			beneath := one(t.hidden[c] > 0) + one(t.hidden[c] > 2)
			list = append(list, digFacts+((min(gaps, 2)*3+beneath)*4+lasting)*3+passing)
		}
	}
	for rank := engine.Ace; rank <= engine.King; rank++ {
		kind := one(rank > engine.Ace) + one(rank == engine.King)
		supply, demand := feature(exposed>>rank&1+twice>>rank&1), feature(wanted>>rank&1+uncovering>>rank&1)
		list = append(list, rankFacts+((kind*4+cs.likely[rank])*3+supply)*3+demand)
	}

	tops, heads := &all.tops, &all.heads
	for depth, joins := range [...]uint64{
		tops[0] & (heads[0] << 1),
		tops[0]&(heads[1]<<1) | tops[1]&(heads[0]<<1),
		tops[1] & (heads[1] << 1),
		tops[0]&(heads[2]<<1) | tops[2]&(heads[0]<<1),
	} {
		list = append(list, joinFacts+feature(depth*8+min(bits.OnesCount64(joins), 7)))
	}
	for ; all.cards != 0; all.cards, all.near = all.cards>>16, all.near>>16 {
		if seen := bits.OnesCount16(uint16(all.cards)); seen > 10 {
			list = append(list, suitFacts+feature((seen-11)*10+max(bits.OnesCount16(uint16(all.near))-4, 0)))
		}
	}

	deals := feature(t.deals)
	return append(list,
		gapFacts+min(deals, 1)*5+min(gaps, 4),
		stageFacts+one(dealing)*6+deals,
		levelFacts+cs.level*6+deals,
		finishedFacts+feature(min(t.finished, 7)),
		hiddenFacts+min(hidden, 4+hidden/4, 15),
		shortageFacts+cs.shortage)
}

// dig takes a column apart onto the ranks exposed elsewhere, and counts the
// pieces that find no place: those that would keep an empty column, up to three,
// and those that could go back on the card that they fit, up to two.
func (o *outline) dig(exposed uint16) (lasting, passing feature) {
	for i, piece := range o.pieces[:o.count] {
		needs := uint16(1) << (piece.needs & 15)
		missing, onFit := one(exposed&needs == 0), feature(o.onFit>>i&1)
		passing += missing & onFit
		lasting += missing &^ onFit
		exposed = exposed&^needs | 1<<(piece.top&15)
	}
	return min(lasting, 3), min(passing, 2)
}

func one(condition bool) feature {
	if condition {
		return 1
	}
	return 0
}

package solver

import (
	"math/bits"

	"spiderbot/engine"
)

// census holds what no card move changes, short of turning up a card.
type census struct {
	level  feature
	unseen [16]int     // the cards of each rank that are hidden or in the stock
	total  int         // of all ranks, and at least 1
	likely [16]feature // for each rank, from 0 if none is unseen to 3 if many are
}

func takeCensus(t *table, level int) census {
	var shown [16]int
	for _, card := range t.cards[:t.edge[columns]] {
		shown[card.Rank()]++
	}
	c := census{level: feature(level)}
	for rank := engine.Ace; rank <= engine.King; rank++ {
		c.unseen[rank] = max(engine.RunsToWin-int(t.finished)-shown[rank], 0)
		c.total += c.unseen[rank]
	}
	c.total = max(c.total, 1)
	for rank, left := range c.unseen {
		percent := 100 * left / c.total
		c.likely[rank] = one(left > 0) + one(percent >= 6) + one(percent >= 10)
	}
	return c
}

// odds returns the chance that an unseen card has one of the ranks, in tenths, up to 7.
func (c *census) odds(ranks rankSet) feature {
	cards := 0
	for ; ranks != 0; ranks &= ranks - 1 {
		cards += c.unseen[bits.TrailingZeros16(uint16(ranks))]
	}
	return feature(min(10*cards/c.total, 7))
}

// progressFacts appends how far the game has come.
func (t *table) progressFacts(list []feature, level feature, dealing bool) []feature {
	deals, hidden := feature(t.deals), feature(t.hiddenCards())
	return append(list,
		t.gapFact(), t.finishedFact(),
		stageFacts+one(dealing)*6+deals,
		levelFacts+level*6+deals,
		hiddenFacts+deals*16+min(hidden, 4+hidden/4, 15))
}

func (t *table) gapFact() feature {
	return gapFacts + feature(t.deals)*5 + feature(min(t.gapCount(), 4))
}

func (t *table) finishedFact() feature { return finishedFacts + feature(min(t.finished, 7)) }

// tableFacts appends the facts that take more than one column to tell.
func (t *table) tableFacts(list []feature, outlines *[columns]outline, cs *census, dealing bool) []feature {
	var all outline
	for c := range outlines {
		o := &outlines[c]
		for depth := range o.tops {
			all.tops[depth] |= o.tops[depth]
			all.heads[depth] |= o.heads[depth]
			all.within[depth] |= o.within[depth]
		}
		all.loose, all.near, all.far = all.loose+o.loose, all.near+o.near, all.far+o.far
	}
	for rank := engine.Ace + 1; rank <= engine.King; rank++ {
		line := min(all.loose.count(rank), 3)*4 + feature(min((cs.unseen[rank]+1)/2, 3))
		list = append(list, balanceFacts+line*6+min(all.near.count(rank), 2)*2+min(all.far.count(rank), 1))
	}
	list = all.suitFacts(all.joinFacts(list, dealing))
	list = t.progressFacts(list, cs.level, dealing)
	if !dealing {
		return t.prospects(list, outlines, cs)
	}
	for c := range outlines {
		if o := &outlines[c]; o.count > 0 {
			line := feature(min(t.hidden[c], 2)*3 + min(o.count-1, 2))
			above := bits.TrailingZeros16(uint16(o.stacks[0].needs))
			list = append(list, landingFacts+line*16+cs.likely[t.top[c].Rank()-1]*4+cs.likely[above])
		}
	}
	return list
}

func (o *outline) joinFacts(list []feature, dealing bool) []feature {
	tops, heads := &o.tops, &o.heads
	for depth, joins := range [...]uint64{
		tops[0] & (heads[0] << 1),
		tops[0]&(heads[1]<<1) | tops[1]&(heads[0]<<1),
		tops[1] & (heads[1] << 1),
		tops[0]&(heads[2]<<1) | tops[2]&(heads[0]<<1),
	} {
		list = append(list, joinFacts+one(dealing)*32+feature(depth*8+min(bits.OnesCount64(joins), 7)))
	}
	return list
}

// suitFacts counts, for each suit with at least 11 of its ranks in sight, those
// under at most one break and those under none.
func (o *outline) suitFacts(list []feature) []feature {
	for suit := 0; suit < 64; suit += 16 {
		ranks := func(depth int) feature { return feature(bits.OnesCount16(uint16(o.within[depth] >> suit))) }
		if seen := ranks(2); seen >= 11 {
			list = append(list, suitFacts+(seen-11)*10+max(ranks(1), 4)-4, suitFacts+(seen-8)*10+max(ranks(0), 4)-4)
		}
	}
	return list
}

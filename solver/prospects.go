package solver

import (
	"math/bits"

	"spiderbot/engine"
)

// exposure holds the ranks that are exposed at least once, and at least twice.
type exposure struct{ once, twice rankSet }

func (e *exposure) add(r rankSet)    { e.once, e.twice = e.once|r, e.twice|e.once&r }
func (e *exposure) remove(r rankSet) { e.once, e.twice = e.once&^r|e.twice&r, e.twice&^r }

// digging is what it takes to clear a column of its face-up cards.
type digging struct {
	lasting feature // stacks that find no place, and would keep an empty column; up to 3
	passing feature // the most pieces of one stack that must wait in empty columns; up to 2
	missing rankSet // the ranks that would give all those a place
}

// dig takes a column apart onto the ranks exposed elsewhere.
func (o *outline) dig(e exposure) (d digging) {
	e.remove(o.stacks[0].top)
	listed := min(int(o.count), len(o.stacks))
	for _, s := range o.stacks[:listed] {
		waiting := s.inner &^ e.once
		d.passing = max(d.passing, feature(min(bits.OnesCount16(uint16(waiting)), 2)))
		d.lasting += one(s.needs&e.once == 0)
		d.missing |= waiting | s.needs&^e.once
		e.remove(s.needs)
		e.add(s.top)
	}
	d.lasting = min(d.lasting+feature(int(o.count)-listed), 3)
	return d
}

// prospects appends what can be done after a card has been turned: for sure, and
// if the card is a lucky one.
func (t *table) prospects(list []feature, outlines *[columns]outline, cs *census) []feature {
	var exposed exposure
	var wanted, uncovering rankSet
	for c := range outlines {
		o := &outlines[c]
		exposed.add(o.stacks[0].top)
		wanted |= o.stacks[0].needs
		uncovering |= o.stacks[0].needs * rankSet(one(o.count == 1))
	}
	for rank := engine.Ace; rank <= engine.King; rank++ {
		kind := one(rank > engine.Ace) + one(rank == engine.King)
		supply, demand := exposed.once.count(rank)+exposed.twice.count(rank), wanted.count(rank)+uncovering.count(rank)
		list = append(list, rankFacts+(kind*4+cs.likely[rank])*9+supply*3+demand)
	}

	gaps := feature(min(t.gapCount(), 2))
	var empties, turns, beneath feature
	var outs rankSet // the ranks of which one more would let a column be dug out
	for c := range outlines {
		if t.top[c] == faceDown {
			beneath = feature(min(t.hidden[c], 2))
		}
		if outlines[c].count == 0 {
			continue
		}
		d := outlines[c].dig(exposed)
		list = append(list, digFacts+(gaps*4+feature(min(t.hidden[c], 3)))*12+d.lasting*3+d.passing)
		switch {
		case d.lasting == 0 && d.passing <= gaps:
			empties, turns = empties+one(t.hidden[c] == 0), turns+one(t.hidden[c] > 0)
		case d.lasting <= 1 && d.missing&(d.missing-1) == 0:
			outs |= d.missing
		}
	}
	moving := exposed.once >> 1
	return append(list,
		sureFacts+(gaps*3+min(empties, 2))*4+min(turns, 3),
		movingFacts+(min(gaps, 1)*3+beneath)*8+cs.odds(moving),
		outFacts+(min(gaps, 1)*3+min(empties+turns, 2))*8+cs.odds(moving|outs))
}

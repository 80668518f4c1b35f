package solver

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

const (
	noValue   = math.MaxInt32
	turnValue = math.MinInt32 / 4 // any card turned up is better than none
	winValue  = math.MinInt32 / 2
)

// ending is where a plan ends, with its value.
type ending struct{ spot, value int32 }

func (e ending) compare(o ending) int {
	return cmp.Or(cmp.Compare(e.value, o.value), cmp.Compare(e.spot, o.spot))
}

// endings prices the plans of the latest search, the plan of no moves included.
// A plan that turns up a card beats all that do not, so onlyBest leaves those out
// if there is one. The list is valid until the next call.
func (p *planner) endings(onlyBest bool) []ending {
	onlyTurns := false
	for i := 0; onlyBest && !onlyTurns && i < len(p.spots); i++ {
		onlyTurns = p.ends(&p.spots[i].table) && !p.spots[i].starved(p.rules)
	}
	p.priced = p.priced[:0]
	for i := range p.spots {
		s := &p.spots[i]
		if s.dropped || onlyTurns && !p.ends(&s.table) {
			continue
		}
		if value := p.value(&s.table, s.effort); value != noValue {
			p.priced = append(p.priced, ending{int32(i), value})
		}
	}
	return p.priced
}

// bestEnding returns the best plan of the latest search, if it found any.
func (p *planner) bestEnding() (ending, bool) {
	endings := p.endings(true)
	if len(endings) == 0 {
		return ending{}, false
	}
	return slices.MinFunc(endings, ending.compare), true
}

// bestLine returns the line of that plan.
func (p *planner) bestLine() []move {
	end, ok := p.bestEnding()
	if !ok {
		return nil
	}
	return p.line(end.spot)
}

// value prices the plan that ends at t after that much effort. Lower is better.
func (p *planner) value(t *table, effort int32) int32 {
	switch {
	case t.won():
		return winValue + effort
	case t.starved(p.rules):
		return noValue
	case t.hiddenCards() < p.hidden:
		return turnValue - appeal(p.judge.worth(t, false)) + p.charge*effort
	case t.deals == 0:
		return t.untidiness() + effort
	}
	// The moves that fill the gaps belong to the plan even beyond the horizon.
	// Otherwise an empty column would have to be filled before it could be used.
	filled := *t
	filling, ok := p.fillGaps(&filled)
	if !ok {
		return noValue
	}
	return p.charge*(effort+filling) - appeal(p.judge.worth(&filled, true))
}

// fillGaps makes the moves that a deal needs. It returns their effort, and
// whether there were enough.
func (p *planner) fillGaps(t *table) (effort int32, ok bool) {
	for !t.canDeal(p.rules) {
		m := p.fill(t)
		if m.count == 0 {
			return 0, false
		}
		effort += t.effortOf(m)
		t.play(m)
	}
	return effort, true
}

// appeal is a worth in tenths, flattened where a win is likely: there, better
// odds gain little, and should not be bought with many moves. It follows the
// logarithm of the chance of winning, roughly.
func appeal(worth int32) int32 {
	return min(10*worth, 5*worth+5*unity, 2*worth+11*unity, worth+14*unity)
}

// untidiness prices a table on which no card can be turned up or dealt. It has
// no term that a mere shuffle could improve. A join outweighs a few detours, and
// a break is worth the empty column that it takes to undo.
func (t *table) untidiness() int32 {
	const piece, broken, gap, run = 70, 60, 40, 100
	return piece*t.pieceCount() + broken*t.breaks() - gap*int32(t.gapCount()) - run*int32(t.finished)
}

// breaks counts the face-up cards that lie on one which they do not fit. Only a
// deal adds to them.
func (t *table) breaks() (n int32) {
	for c := range uint8(columns) {
		cards := t.column(c)[t.hidden[c]:]
		for i := 1; i < len(cards); i++ {
			n += int32(one(cards[i-1].Rank() != cards[i].Rank()+1))
		}
	}
	return n
}

// fill returns a likely move into the first empty column that leaves no other
// one empty and turns up no card, or the zero move. It takes the highest card
// off a break, or else off another suit, or else splits a run.
func (p *planner) fill(t *table) (best move) {
	gap, bestMerit := uint8(bits.TrailingZeros16(t.gaps())), 0
	for c := range uint8(columns) {
		m, merit := move{c, gap, t.run[c]}, int(t.head(c).Rank())
		switch {
		case t.pieces[c] > 1 && liesOn(t.under(c, m.count), t.head(c)) > liesOnFit:
			merit += 200
		case t.pieces[c] > 1:
			merit += 100
		case m.count > 1 && p.hidden == 0:
			m.count, merit = 1, int(t.top[c].Rank())
		default:
			continue
		}
		// Ties go by the cards, since the search takes columns in any order as one table.
		if merit > bestMerit || merit == bestMerit && t.hash[c] < t.hash[best.from] {
			best, bestMerit = m, merit
		}
	}
	return best
}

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
type ending struct{ spot, first, value int32 }

// bestEndings returns the best plan for each first move, and the plan of no
// moves, best first.
func (p *planner) bestEndings(onlyBest bool) []ending {
	// A plan that turns up a card beats all that do not, which need no pricing then.
	onlyTurns := onlyBest && slices.ContainsFunc(p.spots, func(s spot) bool { return p.ends(&s.table) && !s.starved(p.rules) })
	var endings []ending
	for i := range p.spots {
		s := &p.spots[i]
		if onlyTurns && !p.ends(&s.table) {
			continue
		}
		end := ending{int32(i), s.first, p.value(&s.table, s.layout, s.effort)}
		switch at := slices.IndexFunc(endings, func(e ending) bool { return e.first == s.first }); {
		case end.value == noValue:
		case at < 0:
			endings = append(endings, end)
		case end.value < endings[at].value:
			endings[at] = end
		}
	}
	slices.SortFunc(endings, func(a, b ending) int { return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.spot, b.spot)) })
	return endings
}

// value prices the plan that ends at t after that much effort.
func (p *planner) value(t *table, layout, effort int32) int32 {
	switch {
	case t.won():
		return winValue + effort
	case t.starved(p.rules):
		return noValue
	case t.hiddenCards() < p.hidden:
		s := &p.turning
		return turnValue + s.cost(t) + s.outlook(t, &p.odds) + s.buriedFits(t) + s.followUp(*t) + s.charge(effort)
	}
	value, gaps := layout+p.resting.charge(effort), t.gaps()
	switch {
	case t.deals == 0:
		return value + p.resting.gaps[bits.OnesCount16(gaps)]
	case gaps == 0 || p.rules.UnrestrictedDeal:
		return value + p.resting.outlook(t, &p.odds)
	}
	// The moves that fill the gaps belong to the plan even beyond the horizon.
	// Otherwise an empty column would have to be filled before it could be used.
	filled := *t
	for ; gaps != 0; gaps &= gaps - 1 {
		m, change := p.fill(&filled)
		if m.count == 0 {
			return noValue
		}
		value += change
		filled.play(m)
	}
	return value + p.resting.outlook(&filled, &p.odds)
}

// fill returns the cheapest move into the first empty column that leaves no
// other one empty and turns up no card, and its price with its effort.
func (p *planner) fill(t *table) (best move, price int32) {
	gap := uint8(bits.TrailingZeros16(t.gaps()))
	price = noValue
	for c := range uint8(columns) {
		m := move{c, gap, t.run[c]}
		if t.pieces[c] == 1 && m.count > 1 && p.hidden == 0 {
			m.count = 1
		} else if t.pieces[c] <= 1 {
			continue
		}
		// Ties go by the cards, since the search takes columns in any order as one table.
		cost := p.resting.change(t, m) + p.resting.charge(t.effortOf(m))
		if cost < price || cost == price && t.before(m, best) {
			best, price = m, cost
		}
	}
	return best, price
}

// charge prices effort. It is never free, which is what keeps hints from circling.
func (s *scorer) charge(effort int32) int32 { return max(s.weight[moveCost], 1) * effort }

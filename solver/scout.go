package solver

import (
	"math"
	"slices"
)

// fewTables is how many tables a scout visits, for each unit of its width, before
// its patience counts.
const fewTables = 25

// scout searches deep and narrow. At each effort it goes on from the few tables
// that the guide likes best, and drops the rest.
//
// A good plan often borrows an empty column, and looks poor until it gives it
// back. So a table competes only with those of its kind: as many empty columns,
// and either none or some of them spent for good. Endings are a kind of their own.
func (p *planner) scout(start *table) {
	p.begin(start)
	best, bestAt, bestEnding := p.guide.promise(start), int32(0), int32(math.MinInt32/2)
	for effort := int32(1); effort <= p.furthest && (effort <= bestAt+p.patience || len(p.spots) < fewTables*p.width); effort++ {
		first, ok := p.advance(effort)
		if !ok {
			return
		}
		var taken [3][2]int
		endings := 0
		for _, entry := range p.byPromise(first, effort) {
			i, promise := int32(entry), -int32(entry>>32)
			s := &p.spots[i]
			if p.ends(&s.table) {
				if !s.starved(p.rules) {
					endings, bestEnding = endings+1, max(bestEnding, promise)
				}
				s.dropped = !s.won() && (endings > p.width || promise < bestEnding-p.margin)
				continue
			}
			if promise > best {
				best, bestAt = promise, effort
			}
			kind := &taken[min(s.gapCount(), 2)][one(s.spent)]
			if s.dropped = *kind == p.width; !s.dropped {
				*kind++
				p.pursue(s)
				p.branch(i)
			}
		}
	}
}

// byPromise sorts the spots from first on, best first. An entry holds the negated
// promise in its upper half, and the spot's index in its lower.
func (p *planner) byPromise(first int, effort int32) []int64 {
	p.order = p.order[:0]
	for i := first; i < len(p.spots); i++ {
		promise := p.guide.promise(&p.spots[i].table) - p.charge*effort/10
		p.order = append(p.order, int64(-promise)<<32|int64(i))
	}
	slices.Sort(p.order)
	return p.order
}

// pursue keeps a detour to the columns that it has touched, until a move tidies and
// the empty columns are back. Any other move could as well come before or after it.
func (p *planner) pursue(s *spot) {
	before := &p.spots[s.before]
	tidies := s.effort-before.effort == tidyEffort
	if !tidies || before.pursued != 0 && s.gapCount() < p.spots[0].gapCount() {
		s.pursued = before.pursued | s.move.columns()
	}
}

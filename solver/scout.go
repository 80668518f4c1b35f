package solver

import "slices"

// fewTables is how many tables a scout visits before its patience counts.
const fewTables = 300

// scout searches deep and narrow. At each effort it goes on from the few tables
// that the network likes best.
//
// A good plan often borrows an empty column, and looks poor until it gives it
// back. So a table competes only with those of its kind: as many empty columns,
// and either none or some of them spent for good.
func (p *planner) scout(start *table) {
	p.begin(start)
	best, bestAt := p.judge.worth(start, false), int32(0)
	for effort := int32(1); effort <= farthest && (effort <= bestAt+p.patience || len(p.spots) < fewTables); effort++ {
		first, ok := p.advance(effort)
		if !ok {
			return
		}
		p.order = p.order[:0]
		for i := first; i < len(p.spots); i++ {
			if t := &p.spots[i].table; !p.ends(t) {
				worth := p.judge.worth(t, false) - p.charge*effort
				if worth > best {
					best, bestAt = worth, effort
				}
				p.order = append(p.order, int64(-worth)<<32|int64(i))
			}
		}
		slices.Sort(p.order)
		var taken [3][2]int
		for _, entry := range p.order {
			s := &p.spots[int32(entry)]
			if kind := &taken[min(s.gapCount(), 2)][one(s.spent)]; *kind < p.width {
				*kind++
				p.branch(int32(entry))
			}
		}
	}
}

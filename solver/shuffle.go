package solver

import "slices"

// shufflesLast reorders a path to begin with its first real move and the
// shuffles which that needs, and reports whether it has a real move. The weights
// can favour a shuffle for its own sake, but no player would see the point.
// Moves that share no column can change places without changing the plan's end
// or its effort. Shuffles that would come after a turned card, or that lead to
// nothing, are dropped.
func (p *planner) shufflesLast(path []move) ([]move, bool) {
	t := p.spots[0].table
	for i, m := range path {
		shuffle := t.shuffles(m)
		if t.play(m); shuffle {
			continue
		}
		needed, idle, used := []move{m}, []move(nil), m.columns()
		for _, earlier := range slices.Backward(path[:i]) {
			if earlier.columns()&used != 0 {
				needed, used = slices.Insert(needed, 0, earlier), used|earlier.columns()
			} else {
				idle = slices.Insert(idle, 0, earlier)
			}
		}
		if p.ends(&t) {
			return needed, true
		}
		return slices.Concat(needed, idle, path[i+1:]), true
	}
	return nil, false
}

func (m move) columns() uint16 { return 1<<m.from | 1<<m.to }

// shuffles reports whether a move only swaps one fitting card for another.
func (t *table) shuffles(m move) bool {
	return t.top[m.to] != 0 && t.under(m.from, m.count).Rank() == t.top[m.to].Rank() &&
		!t.completes(m) && (m.count < t.run[m.from] || !t.joins(m))
}

package solver

import "slices"

// Hints keep no memory, yet following them never goes round in a circle.
//
// The best plans come from searches that prune, and one move on such a search
// may think the opposite. So a proposal is taken only if following proposals
// from there soon makes progress that no hint takes back. Then the same is true
// of each table on the way, and the progress is certain to come.
//
// Otherwise the hint comes from a survey, which cannot circle by itself. It
// visits all tables within some total effort, its horizon, and none beyond, and
// takes the plan of least value: the cost of its end plus a charge for its
// effort. One move along that plan, the tables within the rest of the horizon
// are among those already counted, so they fit the budget again and the rest of
// the plan is found again, now with a smaller charge. So the best value falls
// with every hint, until progress is made or a proposal can be taken again.

// soon is how many proposals may pass before progress.
const soon = 20

// best returns the line whose first move is the first hint on t: card moves, a
// deal, or both. It is empty when nothing helps.
func (p *planner) best(t *table) []move {
	if t.won() {
		return nil
	}
	if p.leadsOn(t) {
		return p.propose(t)
	}
	p.survey(t)
	return p.bestLine()
}

// leadsOn reports whether proposals from t soon make progress, or come to an end.
func (p *planner) leadsOn(t *table) bool {
	now := *t
	for range soon {
		line := p.propose(&now)
		if len(line) == 0 || line[0].isDeal() {
			return true
		}
		if now.play(line[0]); now.isPast(t) {
			return true
		}
	}
	return false
}

// isPast reports whether no card moves that a plan may have lead from t back to
// an earlier table. While cards are hidden, no plan leaves more pieces than it found.
func (t *table) isPast(earlier *table) bool {
	hidden := earlier.hiddenCards()
	return t.hiddenCards() < hidden || t.finished > earlier.finished || t.breaks() < earlier.breaks() ||
		hidden > 0 && t.pieceCount() < earlier.pieceCount()
}

// propose returns the best line that can be found from t, which depends on t alone.
func (p *planner) propose(t *table) []move {
	key := t.key(true)
	line, known := p.proposals[key]
	if known {
		return line
	}
	if t.open() {
		line = p.solve(t)
	}
	if line == nil {
		rivals, _ := p.shortlist(t, true)
		line = p.choose(rivals)
	}
	p.proposals[key] = line
	return line
}

// open reports whether every card of the game is in sight.
func (t *table) open() bool { return t.deals == 0 && t.hiddenCards() == 0 }

// solve returns a win from an open table as [Finish] finds it, or nil.
func (p *planner) solve(t *table) []move {
	f := finishers.Get().(*finisher)
	defer finishers.Put(f)
	line := slices.Clone(f.search(t))
	p.work += int(f.budget.spent)
	return line
}

// survey visits every table within the widest horizon that it has room for.
func (p *planner) survey(start *table) {
	p.begin(start)
	for effort := int32(1); effort <= p.furthest; effort++ {
		first, ok := p.advance(effort)
		if !ok {
			return
		}
		for i := first; i < len(p.spots); i++ {
			if !p.ends(&p.spots[i].table) {
				p.branch(int32(i))
			}
		}
	}
}

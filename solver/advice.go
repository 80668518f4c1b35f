package solver

import (
	"slices"

	"spiderbot/engine"
)

// Plan is a hint in full: the moves up to its goal, and the facts that tell it
// from the other hints of its list.
type Plan struct {
	Hint
	Line engine.Line // from Action to the move that reaches the goal, each in its shortest form

	Details Details // which of the facts are worth saying

	First, Last Landing          // of the first and the last card move
	Hidden      int              // for TurnCard: the face-down cards in Column now, the one to turn up included
	Freed       engine.Card      // for FreeCard
	Filled      engine.ColumnSet // the columns that are empty now, and not after Line
	Empty       engine.ColumnSet // the columns that are empty after Line
}

// Landing says which card a move puts on which.
type Landing struct {
	Card engine.Card // the highest that moves
	Onto engine.Card // zero for an empty column
}

const (
	mostHints   = 5
	longestPlan = 12 // how many first hints are followed in search of a reason
)

// Plans returns at most five hints, best first, or none when nothing helps. It
// depends on nothing but its arguments. A player who always takes the first hint
// reaches each goal in the moves that it names, and never comes back to an
// earlier position.
//
// For a player who has begun a plan, rest is what remains of that plan's Line,
// and becomes the Line of the first plan returned. A rest that is empty, or
// cannot be played with the visible cards, is ignored.
func Plans(v engine.View, rules engine.Rules, rest engine.Line) []Plan {
	p, t := plannerFor(&v, rules)
	defer planners.Put(p)
	return p.advise(&t, t.read(rest))
}

// advise lists the plans on t, led by the one begun if there is one.
func (p *planner) advise(t *table, begun []move) []Plan {
	var plans []Plan
	others := p.others(t)
	if len(begun) > 0 {
		plans = append(plans, t.plan(begun, t.outcome(begun, everyGoal, p.rules)))
	} else if line := p.follow(t); len(line) > 0 {
		plans = append(plans, t.plan(t.promise(line, p.rules)))
	} else {
		return nil
	}
	for _, line := range others {
		if len(plans) == mostHints {
			break
		}
		if moves, hint := t.promise(line, p.rules); p.isAlternative(t, moves, hint, plans) {
			plans = append(plans, t.plan(moves, hint))
		}
	}
	tellApart(plans)
	return plans
}

// follow returns what first hints play from t, as far as the first one's reason
// lies. The planner sees further with every move and may change its mind, so
// only this, and not its present plan, is safe to promise.
func (p *planner) follow(t *table) (line []move) {
	for now := *t; len(line) < longestPlan && now.hiddenCards() == t.hiddenCards(); {
		ahead := p.best(&now)
		if len(ahead) == 0 {
			break
		}
		if line = append(line, ahead[0]); ahead[0].isDeal() || t.firstGain(line) > 0 {
			break
		}
		// Look no further when the planner itself expects nothing more of the move.
		if moves, _ := t.promise(slices.Concat(line, ahead[1:]), p.rules); len(moves) == 1 && t.builds(line[0]) {
			break
		}
		now.play(ahead[0])
	}
	return line
}

// isAlternative reports whether a hint is worth adding to better ones.
func (p *planner) isAlternative(t *table, moves []move, hint Hint, better []Plan) bool {
	switch effort := t.effortOf(moves[0]); {
	case hint.Goal == FreeCard, len(moves) > longestPlan:
		return false
	case slices.ContainsFunc(better, func(b Plan) bool { return b.Action == hint.Action }):
		return false
	case hint.Goal == FillGap && better[0].Goal != FillGap:
		return false
	case hint.Goal != FillGap && (effort == splitEffort || effort == shiftEffort && hint.Goal == BuildSequence):
		return false // a detour is worth it only as the best plan, or for a real gain
	}
	return !p.takesBack(t, moves)
}

// takesBack reports whether, after some moves, the planner would reverse the last.
func (p *planner) takesBack(t *table, moves []move) bool {
	last, end := moves[len(moves)-1], t.after(moves...)
	back := move{last.to, last.from, last.count}
	if end.hiddenCards() < t.hiddenCards() || !end.allows(back) || !p.considers(&end, back) {
		return false
	}
	goesBack := func(line []move) bool { return len(line) > 0 && line[0] == back }
	if end.open() {
		return goesBack(p.propose(&end))
	}
	// Choosing is slow, and needless unless one of the best plans goes back.
	rivals, _ := p.shortlist(&end, true)
	return slices.ContainsFunc(rivals, func(r rival) bool { return goesBack(r.line) }) && goesBack(p.choose(rivals))
}

// read turns actions into card moves. It returns nil unless each is legal
// whatever the hidden cards are, and moves cards to some purpose.
func (t *table) read(line engine.Line) (moves []move) {
	now := *t
	for _, a := range line {
		m, ok := now.resolve(a)
		if !ok || now.hiddenCards() < t.hiddenCards() || now.top[m.to] == 0 && m.count == now.size(m.from) {
			return nil
		}
		now.play(m)
		moves = append(moves, m)
	}
	return moves
}

// resolve returns the card move that an action means, and whether it is legal.
func (t *table) resolve(a engine.Action) (move, bool) {
	if a.Kind != engine.Move || a.From >= columns || a.To >= columns {
		return move{}, false
	}
	m := move{uint8(a.From), uint8(a.To), a.Count}
	if m.count == 0 && t.top[m.to] == 0 {
		m.count = t.run[m.from]
	} else if m.count == 0 {
		m.count = uint8(t.top[m.to].Rank() - t.top[m.from].Rank())
	}
	return m, m.count > 0 && t.allows(m)
}

package solver

import (
	"slices"

	"spiderbot/engine"
)

// Goal is what a hinted move is for.
type Goal uint8

// The goals, weightiest first.
const (
	FinishRun     Goal = iota // a King-to-Ace run leaves the table
	TurnCard                  // a hidden card turns up
	EmptyColumn               // a column is emptied
	JoinSuit                  // cards land on the next card of their own suit
	BuildSequence             // cards land on the next rank in another suit
	FillGap                   // an empty column is filled, in order to deal
	DealRow                   // the hint is to deal
)

// Hint is a move worth making, and why.
type Hint struct {
	Action engine.Action
	Goal   Goal
	Column engine.Column // the column emptied, turned or filled; else the one built on
	Suit   engine.Suit   // for FinishRun and JoinSuit
	Moves  int           // card moves until the goal is reached: 1 when this move does it, 0 for a deal
}

const mostHints = 5

// Hints returns at most five actions that are likely to help, best first, or
// none when nothing does. It depends on nothing but its arguments. A player who
// always takes the first hint never comes back to an earlier position.
func Hints(v engine.View, rules engine.Rules) []Hint { return hints(&v, rules, mostHints) }

func hints(v *engine.View, rules engine.Rules, most int) []Hint {
	if v.Won() {
		return nil
	}
	p := planners.Get().(*planner)
	defer planners.Put(p)
	start := visibleTable(v)
	p.begin(&start, &hintStyles[suitLevel(&start, v.Runs)], rules, planTables)

	var list []Hint
	if plan := p.freeJoin(); plan != nil {
		hint, _ := p.explain(plan)
		if list = append(list, hint); most == 1 {
			return list
		}
	}
	p.survey()
	for _, end := range p.bestEndings(most == 1) {
		plan := p.plan(end.spot)
		hint, ok := p.explain(plan)
		if len(list) == 0 && !ok {
			return nil
		}
		if len(list) == 0 || len(plan) > 0 && ok && end.spot != 0 && p.isAlternative(hint, plan, list) {
			list = append(list, hint)
		}
		// What ranks below the plan of no moves does not help.
		if end.spot == 0 || len(list) == most {
			break
		}
	}
	return list
}

// isAlternative reports whether a hint is worth adding to better ones.
func (p *planner) isAlternative(hint Hint, plan []move, better []Hint) bool {
	switch effort := p.spots[0].effortOf(plan[0]); {
	case slices.ContainsFunc(better, func(h Hint) bool { return h.Action == hint.Action }):
		return false
	case hint.Goal == FillGap:
		return better[0].Goal == FillGap && hint.Moves == 1
	case effort == splitEffort, effort == shiftEffort && hint.Goal == BuildSequence:
		return false // a detour is worth it only as the best plan, or for a real gain
	}
	return p.needsFirstMove(plan)
}

// needsFirstMove reports whether the plan would fail, or end worse, without its
// first move. A shuffle followed by a good plan is still better than nothing,
// and this keeps it out of the hints.
func (p *planner) needsFirstMove(plan []move) bool {
	with, without := p.spots[0].table, p.spots[0].table
	with.play(plan[0])
	for _, m := range plan[1:] {
		if p.ends(&without) || !without.allows(m) {
			return true
		}
		with.play(m)
		without.play(m)
	}
	return p.value(&with, p.resting.layout(&with), p.spots[0].effortOf(plan[0])) < p.value(&without, p.resting.layout(&without), 0)
}

func (t *table) allows(m move) bool {
	return m.count <= t.run[m.from] &&
		(t.top[m.to] == 0 || t.top[m.to].Rank() == t.top[m.from].Rank()+engine.Rank(m.count))
}

package solver

import (
	"cmp"
	"context"
	"fmt"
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
	p.explore(&start, rules)

	var list []Hint
	for _, end := range p.bestEnds() {
		plan := p.plan(end)
		switch {
		case len(plan) == 0 && len(list) == 0 && start.deals > 0:
			list = append(list, Hint{Action: move{}.action(), Goal: DealRow})
		case len(plan) > 0 && (len(list) == 0 || p.needsFirstMove(plan)):
			hint := p.explain(plan)
			if !slices.ContainsFunc(list, func(h Hint) bool { return h.Action == hint.Action }) {
				list = append(list, hint)
			}
		}
		// Whatever ranks below doing nothing does not help.
		if end == 0 || len(list) == most {
			break
		}
	}
	return list
}

// bestEnds returns the end of the best plan for each first move, and the start
// itself, best first.
func (p *planner) bestEnds() []int32 {
	var ends []int32
	for i := range int32(len(p.spots)) {
		s := &p.spots[i]
		if s.value == noValue {
			continue
		}
		switch at := slices.IndexFunc(ends, func(end int32) bool { return p.spots[end].first == s.first }); {
		case at < 0:
			ends = append(ends, i)
		case s.value < p.spots[ends[at]].value:
			ends[at] = i
		}
	}
	slices.SortStableFunc(ends, func(a, b int32) int { return cmp.Compare(p.spots[a].value, p.spots[b].value) })
	return ends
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
	return p.value(&with, p.scorer.layout(&with), with.effortOf(plan[0])) < p.value(&without, p.scorer.layout(&without), 0)
}

func (t *table) effortOf(move) int32 { return shiftEffort }

func (t *table) allows(m move) bool {
	return m.count <= t.run[m.from] &&
		(t.top[m.to] == 0 || t.top[m.to].Rank() == t.top[m.from].Rank()+engine.Rank(m.count))
}

// explain finds the first thing that a plan gains. A join or an empty column
// that only makes up for an earlier move of the plan is no gain.
func (p *planner) explain(plan []move) Hint {
	start := &p.spots[0].table
	t, lesser := *start, Hint{Goal: DealRow}
	for i, m := range plan {
		hint, before := t.describe(m), t
		t.play(m)
		hint.Action, hint.Moves = start.shortest(plan[0]), i+1
		if hint.Goal == EmptyColumn && engine.ColumnSet(t.gaps()).Len() <= engine.ColumnSet(start.gaps()).Len() {
			hint.Goal, hint.Column = before.landing(m), engine.Column(m.to)
		}
		if hint.Goal < JoinSuit || hint.Goal == JoinSuit && t.movesNeeded() < start.movesNeeded() {
			return hint
		}
		if lesser.Goal == DealRow || lesser.Goal == FillGap && start.deals == 0 {
			lesser = hint
		}
	}
	return lesser
}

// describe says what a move does by itself.
func (t *table) describe(m move) Hint {
	hint := Hint{Action: t.shortest(m), Goal: t.landing(m), Column: engine.Column(m.to), Suit: t.top[m.from].Suit(), Moves: 1}
	switch below := t.under(m.from, m.count); {
	case t.completes(m):
		hint.Goal = FinishRun
	case below == faceDown:
		hint.Goal, hint.Column = TurnCard, engine.Column(m.from)
	case below == 0 && t.top[m.to] != 0:
		hint.Goal, hint.Column = EmptyColumn, engine.Column(m.from)
	}
	return hint
}

// landing names a move by what it lands on.
func (t *table) landing(m move) Goal {
	switch {
	case t.top[m.to] == 0:
		return FillGap
	case t.joins(m):
		return JoinSuit
	}
	return BuildSequence
}

// shortest returns a card move in the engine's shortest form.
func (t *table) shortest(m move) engine.Action {
	action := m.action()
	if t.top[m.to] != 0 || m.count == t.run[m.from] {
		action.Count = 0
	}
	return action
}

// Autoplay plays from p under the standard rules, always taking the first of
// the [Hints] that a player would get, until there is none. It returns the
// actions played, also when the game is lost or the context ends.
func Autoplay(ctx context.Context, p engine.Position) (line engine.Line, won bool, err error) {
	for {
		if err := ctx.Err(); err != nil {
			return line, false, err
		}
		view := p.View()
		first := hints(&view, engine.Rules{}, 1)
		if len(first) == 0 {
			return line, p.Won(), nil
		}
		if _, err := p.Apply(first[0].Action, engine.Rules{}); err != nil {
			return line, false, fmt.Errorf("hint %d is not legal: %w", len(line)+1, err)
		}
		line = append(line, first[0].Action)
	}
}

package solver

import (
	"cmp"
	"math/bits"
	"slices"

	"spiderbot/engine"
)

// explain names the first thing that a plan gains, and reports whether there
// is any. A join or an empty column that only makes up for an earlier move of
// the plan is no gain.
func (p *planner) explain(plan []move) (Hint, bool) {
	start := &p.spots[0].table
	if len(plan) == 0 {
		return Hint{Action: move{}.action(), Goal: DealRow}, start.deals > 0
	}
	t := *start
	// Failing a gain, the reason is the first move that builds or fills for good,
	// and failing that, the last one that does either.
	var lesser, least Hint
	for i, m := range plan {
		hint, landing, shuffle := t.describe(m), t.landing(m), t.shuffles(m)
		t.play(m)
		if hint.Goal == EmptyColumn && bits.OnesCount16(t.gaps()) <= bits.OnesCount16(start.gaps()) {
			hint = landing
		}
		hint.Action, hint.Moves = start.shortest(plan[0]), i+1
		if hint.Goal < JoinSuit || hint.Goal == JoinSuit && t.pieceCount() < start.pieceCount() {
			return hint, true
		}
		if hint.Goal == FillGap && start.deals == 0 {
			continue
		}
		parked := slices.ContainsFunc(plan[i+1:], func(later move) bool { return later.from == m.to })
		if least = hint; lesser.Moves == 0 && !shuffle && (hint.Goal != FillGap || !parked) {
			lesser = hint
		}
	}
	return cmp.Or(lesser, least), least.Moves > 0
}

// describe says what a move does by itself.
func (t *table) describe(m move) Hint {
	hint := t.landing(m)
	switch below := t.under(m.from, m.count); {
	case t.completes(m):
		hint.Goal = FinishRun
	case below == faceDown:
		hint = Hint{Goal: TurnCard, Column: engine.Column(m.from)}
	case below == 0 && t.top[m.to] != 0:
		hint = Hint{Goal: EmptyColumn, Column: engine.Column(m.from)}
	}
	hint.Action, hint.Moves = t.shortest(m), 1
	return hint
}

// landing describes a move by what it lands on.
func (t *table) landing(m move) Hint {
	hint := Hint{Goal: BuildSequence, Column: engine.Column(m.to)}
	switch {
	case t.top[m.to] == 0:
		hint.Goal = FillGap
	case t.joins(m):
		hint.Goal, hint.Suit = JoinSuit, t.top[m.to].Suit()
	}
	return hint
}

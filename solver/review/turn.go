package review

import (
	"context"
	"slices"

	"spiderbot/solver"
)

// The budgets, in the solver's nodes.
const (
	glance    = solver.FastNodes / 64 // for each halving
	closeLook = solver.FastNodes / 12 // for the position that the verdict is about
	allNodes  = solver.FastNodes * 5 / 8
)

// Turn is the last position of a lost game from which a win was found.
type Turn struct {
	At  int  `json:"at"`  // the length of the path if the game was given up there, and -1 if no win was found at all
	Win Line `json:"win"` // from there
	// ProvenAt is the first position that is proven lost, or -1 if none is.
	ProvenAt int   `json:"proven_at"`
	Cause    Cause `json:"cause"`
}

// Cause says whether the player could have known better at a turning point.
type Cause string

// The causes.
const (
	Unwinnable Cause = "unwinnable" // no win was found even from the opening table
	GaveUp     Cause = "gave-up"    // the last position could still be won
	Luck       Cause = "luck"       // cards were still hidden, and those in view gave no warning
	Slipped    Cause = "slipped"    // the action is one of the slips, and is proven to lose
	DeadEnd    Cause = "dead-end"   // the cards in view showed that the move left no way on
	InView     Cause = "in-view"    // no card was hidden, and the move is proven to lose
	Unclear    Cause = "unclear"    // no card was hidden, and nothing is proven
)

func (a *analysis) search(ctx context.Context, at int, nodes int64) (solver.Result, error) {
	// Even with the budget spent, a search settles what is plain.
	found, err := a.solve(ctx, a.positions[at], max(min(nodes, a.nodes), glance/8))
	a.nodes -= found.Nodes
	return found, err
}

// turn finds the turning point by halving, since every position before a winnable
// one is winnable. A glance can miss a win, so the first position without one gets
// a close look, and the halving goes on from there if that finds one after all.
func (a *analysis) turn(ctx context.Context) (*Turn, error) {
	t, end := &Turn{At: -1, ProvenAt: -1}, len(a.path)
	if len(a.Par) > 0 {
		t.advance(a, 0, Line(a.Par))
	}
	var failed []int // the positions after t.At where a glance found no win, latest first
	for t.At < end {
		at, nodes := end, glance
		if len(failed) > 0 {
			at = (t.At + failed[len(failed)-1] + 1) / 2
		}
		secondLook := slices.Contains(failed, at)
		if secondLook {
			if nodes = closeLook; t.ProvenAt == at || a.nodes <= 0 {
				break
			}
		}
		found, err := a.search(ctx, at, nodes)
		if err != nil {
			return nil, err
		}
		if found.Verdict == solver.Won {
			t.advance(a, at, Line(found.Line))
			failed = slices.DeleteFunc(failed, func(at int) bool { return at <= t.At })
			continue
		}
		if found.Verdict == solver.Impossible {
			t.ProvenAt = at
		}
		if secondLook {
			break
		}
		failed = append(failed, at)
	}
	// A position that is lost under a.Rules can still lead to a win, if the player dealt over an empty column.
	if t.ProvenAt <= t.At {
		t.ProvenAt = -1
	}
	return t, nil
}

// advance records a win, and follows it for as long as the player did.
func (t *Turn) advance(a *analysis, at int, win Line) {
	shared := sharedPrefix(a.path[at:], win.actions())
	t.At, t.Win = at+shared, win[shared:]
}

func (a *analysis) cause(t *Turn, slips []Slip) Cause {
	switch t.At {
	case -1:
		return Unwinnable
	case len(a.path):
		return GaveUp
	}
	before, after, step := a.positions[t.At].View(), a.positions[t.At+1].View(), a.steps[t.At]
	_, hidden := before.Count()
	proven, unknowns := t.ProvenAt == t.At+1, hidden > 0 || before.DealsLeft > 0
	stuck := len(after.Moves()) == 0 && !after.CanDeal(a.Rules) || solver.BackAndForth(after, a.Rules)
	switch {
	case proven && !unknowns:
		return InView
	case !unknowns:
		return Unclear
	case proven && stuck && step.Turned == 0 && step.Count > 0:
		return DeadEnd
	case proven && slices.ContainsFunc(slips, func(s Slip) bool { return s.At == t.At }):
		return Slipped
	}
	return Luck
}

package beam

import (
	"slices"

	"spiderbot/engine"
)

// noStep is the step before the first.
const noStep = -1

// step is a move and the step that it followed.
type step struct {
	before int32
	move   move
}

// trail is the tree of the lines that a search has followed. A step always
// comes after the one that it follows.
type trail struct {
	steps []step
	moved []int32
}

func (t *trail) add(before int32, m move) int32 {
	t.steps = append(t.steps, step{before, m})
	return int32(len(t.steps) - 1)
}

// line returns the moves that lead to a step.
func (t *trail) line(last int32) engine.Line {
	line := engine.Line{}
	for ; last != noStep; last = t.steps[last].before {
		line = append(line, t.steps[last].move.action())
	}
	slices.Reverse(line)
	return line
}

// makeRoom drops the steps that lead to no live node, if n more would not fit.
// Nearly all lines of a beam die out, so this keeps memory in proportion to the
// width however long the game is.
func (t *trail) makeRoom(n int, live ...[]node) {
	if len(t.steps)+n <= cap(t.steps) {
		return
	}
	// moved[i+1] is first whether step i is wanted, then where it went.
	t.moved = emptied(t.moved, cap(t.steps)+1)[:len(t.steps)+1]
	clear(t.moved)
	for _, nodes := range live {
		for i := range nodes {
			for s := nodes[i].step; s != noStep && t.moved[s+1] == 0; s = t.steps[s].before {
				t.moved[s+1] = 1
			}
		}
	}
	t.moved[0] = noStep
	all := t.steps
	t.steps = t.steps[:0]
	for i, s := range all {
		if t.moved[i+1] != 0 {
			t.moved[i+1] = t.add(t.moved[s.before+1], s.move)
		}
	}
	for _, nodes := range live {
		for i := range nodes {
			nodes[i].step = t.moved[nodes[i].step+1]
		}
	}
}

package solver

import "slices"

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
}

func (t *trail) add(before int32, m move) int32 {
	t.steps = append(t.steps, step{before, m})
	return int32(len(t.steps) - 1)
}

// line returns the moves that lead to a step.
func (t *trail) line(last int32) []move {
	line := []move{}
	for ; last != noStep; last = t.steps[last].before {
		line = append(line, t.steps[last].move)
	}
	slices.Reverse(line)
	return line
}

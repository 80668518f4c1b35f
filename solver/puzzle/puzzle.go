// Package puzzle finds positions of numbered deals in which a run can be
// finished in a few moves, and proves that no fewer will do.
//
// The solver only suggests where to look. A Puzzle holds every move that it
// needs, so it stays true whatever lines a later solver finds.
package puzzle

import (
	"context"
	"fmt"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Level grades a puzzle by its number of moves. Its values are stored, and stand
// in posted buttons, so they never change.
type Level uint8

// The levels.
const (
	Easy   Level = 1 // 3 or 4 moves
	Medium Level = 2 // 5 or 6
	Hard   Level = 3 // 7 to 9
)

var levels = map[Level]struct{ fewest, most int }{Easy: {3, 4}, Medium: {5, 6}, Hard: {7, 9}}

const (
	// lookBack is how many moves before a finished run are tried as a start.
	lookBack = 20
	// lastRun is the last of a game's runs that a puzzle may finish. After it, few
	// cards are left to choose from.
	lastRun = 6
	// solverNodes gives up early on a stubborn deal, since any other will do.
	solverNodes = solver.FastNodes / 16
)

// Puzzle is the task of finishing a run in as many moves as Solution has,
// without dealing. No shorter line does it, even one that turns cards up.
type Puzzle struct {
	Lead     engine.Line // from the opening table to the puzzle's
	Solution engine.Line // only its last move can turn up a card
}

// Find looks for a puzzle of that level in a deal. Not every deal has one. The
// same arguments always give the same result. pause, if not nil, is called about
// once a millisecond, as in [solver.Options].
func Find(ctx context.Context, deal engine.Deal, level Level, pause func()) (p Puzzle, found bool, err error) {
	size, ok := levels[level]
	if !ok {
		return p, false, fmt.Errorf("there is no level %d", level)
	}
	win, err := solver.Solve(ctx, deal.Position(), solver.Options{Nodes: solverNodes, Pause: pause})
	if err != nil {
		return p, false, err
	}
	starts, err := startsAlong(deal, win.Line, size.fewest)
	if err != nil {
		return p, false, err
	}
	for _, start := range starts {
		s := newSearch(ctx, start.position, pause)
		line := s.shortest(size.fewest, size.most)
		if line != nil && !s.joinsSuffice(len(line)) {
			p = Puzzle{Lead: win.Line[:start.played], Solution: line}
			p.Solution, err = replay(start.position, line)
			return p, err == nil, err
		}
		if err := ctx.Err(); err != nil {
			return p, false, err
		}
	}
	return p, false, nil
}

// start is a position along a line.
type start struct {
	position engine.Position
	played   int
}

// startsAlong returns the positions from which a line goes on to finish a run
// with no deal, in at least that many moves. For each run, the earliest come first.
func startsAlong(deal engine.Deal, line engine.Line, fewest int) (starts []start, err error) {
	var since []start // the positions since the last deal or run
	position, runs := deal.Position(), 0
	for i, action := range line {
		since = append(since, start{position, i})
		step, err := position.Apply(action, engine.Rules{})
		switch {
		case err != nil:
			return nil, err
		case step.Completed != 0 && action.Kind == engine.Move && runs < lastRun && len(since) >= fewest:
			starts = append(starts, since[max(len(since)-lookBack, 0):len(since)-fewest+1]...)
		}
		if runs += step.Completed.Len(); step.Completed != 0 || action.Kind == engine.DealRow {
			since = nil
		}
	}
	return starts, nil
}

// replay checks a solution on the engine, and returns it in its shortest notation.
func replay(position engine.Position, line engine.Line) (engine.Line, error) {
	checked := make(engine.Line, len(line))
	for i, action := range line {
		step, err := position.Apply(action, engine.Rules{})
		if err != nil {
			return nil, fmt.Errorf("a puzzle's solution fails at move %d: %w", i+1, err)
		}
		if last := i == len(line)-1; last != (step.Completed != 0) || !last && step.Turned != 0 {
			return nil, fmt.Errorf("move %d of the solution %s does not do what the search found", i+1, line)
		}
		checked[i] = step.Action
	}
	return checked, nil
}

package player

import (
	"context"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Plan is a numbered deal and a line that wins it.
type Plan struct {
	Difficulty engine.Difficulty
	Number     int
	Deal       engine.Deal
	Line       engine.Line
}

// FindPlan solves the first deal, from that number on, that gives in quickly.
func FindPlan(ctx context.Context, d engine.Difficulty, number int) (Plan, error) {
	for ; ; number++ {
		deal, err := engine.Numbered(d, number)
		if err != nil {
			return Plan{}, err
		}
		found, err := solver.Solve(ctx, deal.Position(), solver.Options{Nodes: solver.FastNodes / 8})
		if err != nil || found.Verdict == solver.Won {
			return Plan{Difficulty: d, Number: number, Deal: deal, Line: found.Line}, err
		}
	}
}

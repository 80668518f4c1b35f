package main

import (
	"context"
	"fmt"

	"spiderbot/engine"
	"spiderbot/solver"
)

type solveCmd struct {
	Effort string `env:"SPIDER_EFFORT" enum:"fast,best" default:"fast" help:"fast stops at the first win; best spends about 10 s on a shorter one, up to a minute on a hard deal, and up to 1 GB a job."`
	Moves  string `env:"SPIDER_SOLVE_MOVES" help:"Moves to play first, such as \"cf deal\". A row then holds only the rest of the line."`
	batch
}

func (c *solveCmd) Run() error {
	opening, err := engine.ParseLine(c.Moves)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	options := solver.Options{Effort: solver.Fast}
	if c.Effort == "best" {
		options.Effort = solver.Best
	}
	return c.run(opening, func(ctx context.Context, p engine.Position) (string, engine.Line, error) {
		result, err := solver.Solve(ctx, p, options)
		return result.Verdict.String(), result.Line, err
	})
}

type autoplayCmd struct {
	batch
}

func (c *autoplayCmd) Run() error {
	return c.run(nil, func(ctx context.Context, p engine.Position) (string, engine.Line, error) {
		line, isWon, err := solver.Autoplay(ctx, p)
		if isWon {
			return won, line, err
		}
		return lost, line, err
	})
}

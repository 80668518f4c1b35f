package main

import (
	"context"

	"spiderbot/engine"
	"spiderbot/solver"
)

type solveCmd struct {
	Effort string `env:"SPIDER_EFFORT" enum:"fast,best" default:"fast" help:"fast stops at the first win; best spends about 10 s and up to 1 GB a job on a shorter one."`
	batch
}

func (c *solveCmd) Run() error {
	options := solver.Options{Effort: solver.Fast}
	if c.Effort == "best" {
		options.Effort = solver.Best
	}
	return c.run(func(ctx context.Context, p engine.Position) (string, engine.Line, error) {
		result, err := solver.Solve(ctx, p, options)
		return result.Verdict.String(), result.Line, err
	})
}

type autoplayCmd struct {
	batch
}

func (c *autoplayCmd) Run() error {
	return c.run(func(ctx context.Context, p engine.Position) (string, engine.Line, error) {
		line, isWon, err := solver.Autoplay(ctx, p)
		if isWon {
			return won, line, err
		}
		return lost, line, err
	})
}

package main

import (
	"context"
	"fmt"
	"os"

	"spiderbot/engine/dealfile"
	"spiderbot/solver/grade"
)

type gradeCmd struct {
	batch
}

func (c *gradeCmd) Run() error {
	deals, err := c.deals()
	if err != nil {
		return err
	}
	bar := newProgress(os.Stderr, len(deals))
	defer bar.close()
	return inOrder(context.Background(), deals, c.Jobs, func(ctx context.Context, deal dealfile.NamedDeal) (string, error) {
		g, progress := grade.Of(deal.Deal)
		return fmt.Sprintf("%s\t%s\t%s", deal.Name, g, progress), ctx.Err()
	}, bar.advance, func(row string) error { return bar.printAbove(os.Stdout, row) })
}

package main

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"spiderbot/cmd/internal/player"
	"spiderbot/engine"
)

// bookSize is how many deals a large crowd shares, as the players of a server
// share Winning Deals. The difficulties have a third each.
const bookSize = 36

// book is the deals that the players know how to win.
type book []player.Plan

func solveBook(ctx context.Context, players int) (book, error) {
	difficulties := engine.Difficulties()
	plans := make(book, min(bookSize, players))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range plans {
		group.Go(func() (err error) {
			plans[i], err = player.FindPlan(ctx, difficulties[i%len(difficulties)], 1000*(i+1))
			return err
		})
	}
	return plans, group.Wait()
}

// find needs no difficulty, since no two deals of the book share a number.
func (b book) find(number int) (player.Plan, bool) {
	i := slices.IndexFunc(b, func(p player.Plan) bool { return p.Number == number })
	if i < 0 {
		return player.Plan{}, false
	}
	return b[i], true
}

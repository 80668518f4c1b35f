package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
)

// batch is what solve, autoplay and grade share: a file of deals, worked on in parallel.
type batch struct {
	Jobs int    `short:"j" env:"SPIDER_JOBS" default:"${cores}" help:"How many deals to work on at once. The default is one for each core."`
	File string `arg:"" optional:"" default:"-" help:"A file of deals. The default is standard input."`
}

// strategy plays one deal.
type strategy func(context.Context, engine.Position) (verdict string, line engine.Line, err error)

const (
	won  = "won"
	lost = "lost"
)

// outcome is what became of one deal.
type outcome struct {
	name, verdict string
	line          engine.Line
	took          time.Duration
}

// String returns the outcome's line of output.
func (o outcome) String() string {
	return fmt.Sprintf("%s\t%s\t%d\t%d\t%s", o.name, o.verdict, o.line.CardMoves(), o.took.Round(time.Millisecond).Milliseconds(), o.line)
}

func (b batch) deals() ([]dealfile.NamedDeal, error) {
	if b.Jobs < 1 {
		return nil, fmt.Errorf("--jobs is %d, and must be at least 1", b.Jobs)
	}
	return readDeals(b.File)
}

// run plays each deal from the position after the opening moves.
func (b batch) run(opening engine.Line, play strategy) error {
	deals, err := b.deals()
	if err != nil {
		return err
	}
	for _, deal := range deals {
		if _, err := gameAfter(deal.Deal, opening); err != nil {
			return fmt.Errorf("--moves on %s: %w", deal.Name, err)
		}
	}
	started := time.Now()
	bar := newProgress(os.Stderr, len(deals))
	var total summary
	err = playAll(context.Background(), deals, opening, b.Jobs, play, bar.advance, func(o outcome) error {
		total.add(o)
		return bar.printAbove(os.Stdout, o.String())
	})
	bar.close()
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, total.describe(time.Since(started)))
	return nil
}

// gameAfter plays moves from a deal's opening table, by the standard rules.
func gameAfter(deal engine.Deal, moves engine.Line) (*engine.Game, error) {
	game := engine.NewGame(deal.Position())
	_, err := game.Play(moves, engine.Rules{})
	return game, err
}

// playAll is [inOrder] for a strategy, which starts after the opening moves.
func playAll(ctx context.Context, deals []dealfile.NamedDeal, opening engine.Line, jobs int, play strategy, finished func(), emit func(outcome) error) error {
	return inOrder(ctx, deals, jobs, func(ctx context.Context, deal dealfile.NamedDeal) (outcome, error) {
		game, err := gameAfter(deal.Deal, opening)
		if err != nil {
			return outcome{}, err
		}
		started := time.Now()
		verdict, line, err := play(ctx, game.Position())
		return outcome{name: deal.Name, verdict: verdict, line: line, took: time.Since(started)}, err
	}, finished, emit)
}

// inOrder works on the deals, jobs at a time. It calls finished as each one ends,
// and emit for each in input order, as soon as those before it are out. A slow
// deal holds up the output, but not the work.
func inOrder[T any](ctx context.Context, deals []dealfile.NamedDeal, jobs int, work func(context.Context, dealfile.NamedDeal) (T, error), finished func(), emit func(T) error) error {
	outcomes := make([]chan T, len(deals))
	queue := make(chan int, len(deals))
	for i := range deals {
		outcomes[i] = make(chan T, 1)
		queue <- i
	}
	close(queue)

	group, ctx := errgroup.WithContext(ctx)
	for range min(jobs, len(deals)) {
		group.Go(func() error {
			for i := range queue {
				result, err := work(ctx, deals[i])
				if err != nil {
					return fmt.Errorf("%s: %w", deals[i].Name, err)
				}
				outcomes[i] <- result
				finished()
			}
			return nil
		})
	}
	group.Go(func() error {
		for _, next := range outcomes {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case o := <-next:
				if err := emit(o); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return group.Wait()
}

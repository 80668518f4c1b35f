// Package tuning fits and compares sets of weights. It knows nothing of what
// they mean: the solver supplies a [Subject] for each set.
package tuning

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"

	"spiderbot/engine"
)

// Subject is a set of weights, and the way to try them on a deal. Its functions
// must be deterministic and safe for concurrent use.
type Subject struct {
	Name     string
	Suits    []engine.Difficulty // the deals take turns among these
	Shipped  Weights
	Decimals int // that a weight keeps when it is played or written

	// Fresh, if set, makes untrained weights to start from.
	Fresh func() Weights

	// Step is the size of a change that matters to the numbers of a row. Zero
	// holds them still.
	Step func(row string) float64

	// Player readies some weights for play.
	Player func(w Weights) Player

	// Slope, if set, plays one deal and returns the gradient of a loss of its own,
	// in the order of [Weights.Flat]. Without it or Study the gradient is estimated
	// from two games of each deal, which takes far more deals.
	Slope func(ctx context.Context, w Weights, p engine.Position) ([]float64, Outcome, error)

	// Study, if set, returns such a gradient over games that were played earlier.
	Study func(w Weights, games []Game) ([]float64, error)
}

// Player plays one deal.
type Player func(ctx context.Context, p engine.Position) (Outcome, error)

// Game is a deal and what was played on it.
type Game struct {
	Start engine.Position
	Line  engine.Line
}

// Outcome is what became of one deal.
type Outcome struct {
	Won   bool
	Moves int
	Work  float64 // in a unit of the subject's own, such as nodes
	Loss  float64 // all of it in one number; lower is better
	Line  string  // what was played, for a subject that has Study
}

// Load reads the subject's weights from a file. The path "shipped" stands for
// those built in, and "fresh" for untrained ones.
func (s Subject) Load(path string) (Weights, error) {
	if path == "shipped" {
		return s.Shipped, nil
	}
	if path == "fresh" && s.Fresh != nil {
		return s.Fresh(), nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return Weights{}, err
	}
	w, err := Parse(string(text))
	if err == nil {
		err = w.checkShape(s.Shipped)
	}
	if err != nil {
		return Weights{}, fmt.Errorf("%s does not hold weights for %s: %w", path, s.Name, err)
	}
	return w, nil
}

// firstTrainingDeal splits the deal numbers. Training draws from here up and
// comparisons stay below, so no comparison meets a deal that was trained on.
const firstTrainingDeal = 100_000_000

func (s Subject) deal(number int) (engine.Position, error) {
	deal, err := engine.Numbered(s.Suits[number%len(s.Suits)], number)
	if err != nil {
		return engine.Position{}, err
	}
	return deal.Position(), nil
}

// each calls do for 0 to n-1, jobs at a time, and stops at the first error.
func each(ctx context.Context, n, jobs int, do func(ctx context.Context, i int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i := 0; i < n && inner.Err() == nil; i++ {
		group.Go(func() error { return do(inner, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

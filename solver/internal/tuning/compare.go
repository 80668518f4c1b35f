package tuning

import (
	"context"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
)

// Pair is what two versions made of one deal.
type Pair [2]Outcome

// PlayPairs plays n deals, numbered from first, with each of two versions.
func PlayPairs(ctx context.Context, s Subject, versions [2]Weights, first, n, jobs int, played func()) ([]Pair, error) {
	if n < 2 || n > 1_000_000 || first < 1 || first > firstTrainingDeal-n {
		return nil, fmt.Errorf("a comparison needs 2 to 1000000 deals with numbers from 1 to %d; higher numbers are for training", firstTrainingDeal-1)
	}
	pairs, players := make([]Pair, n), [2]Player{s.Player(versions[0]), s.Player(versions[1])}
	return pairs, each(ctx, n, jobs, func(ctx context.Context, i int) error {
		defer played()
		p, err := s.deal(first + i)
		for v := 0; v < len(versions) && err == nil; v++ {
			pairs[i][v], err = players[v](ctx, p)
		}
		return err
	})
}

// Measure is one row of a comparison.
type Measure struct {
	Name    string
	Of      func(Outcome) float64
	BothWon bool // count only the deals that both versions won
}

// The measures that every comparison has.
var (
	Won = Measure{Name: "won, %", Of: func(o Outcome) float64 {
		if o.Won {
			return 100
		}
		return 0
	}}
	Moves = Measure{Name: "moves, where both won", Of: func(o Outcome) float64 { return float64(o.Moves) }, BothWon: true}
)

// Report returns a table of each measure's two means, and of their difference
// with its 95% confidence interval. The interval comes from the differences deal
// by deal, so the luck of the deals cancels out.
func Report(pairs []Pair, measures ...Measure) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "measure\tdeals\tA\tB\tB - A\t95% interval")
	for _, m := range measures {
		var n, a, b, squares float64
		for _, p := range pairs {
			if !m.BothWon || p[0].Won && p[1].Won {
				x, y := m.Of(p[0]), m.Of(p[1])
				n, a, b, squares = n+1, a+x, b+y, squares+(y-x)*(y-x)
			}
		}
		if n < 2 {
			fmt.Fprintf(table, "%s\t%.0f\t\t\t\ttoo few deals\n", m.Name, n)
			continue
		}
		mean := (b - a) / n
		margin := student(n-1) * math.Sqrt(max(squares-n*mean*mean, 0)/(n-1)/n)
		fmt.Fprintf(table, "%s\t%.0f\t%.2f\t%.2f\t%+.2f\t%+.2f to %+.2f\n", m.Name, n, a/n, b/n, mean, mean-margin, mean+margin)
	}
	_ = table.Flush() // A strings.Builder takes every write.
	return text.String()
}

// student returns the 97.5th percentile of Student's t distribution, from a
// table for the fewest degrees of freedom and from its series beyond.
func student(freedom float64) float64 {
	if few := [...]float64{12.706, 4.303, 3.182, 2.776}; int(freedom) <= len(few) {
		return few[int(freedom)-1]
	}
	return 1.96 + (2.372+(2.823+2.556/freedom)/freedom)/freedom
}

package solver

import (
	"context"
	"math"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

func init() {
	tuning.Register(searchSubject("search-few", fewSuitsFile, engine.Beginner, engine.Intermediate))
	tuning.Register(searchSubject("search-four", fourSuitsFile, engine.Advanced))
}

// lostMoves is what a deal that is not won counts as, in moves.
const lostMoves = 170

// searchSubject lets the tuner try weights on the first pass of a search.
func searchSubject(name, file string, suits ...engine.Difficulty) tuning.Subject {
	return tuning.Subject{
		Name: name, Suits: suits, Shipped: tuning.MustParse(file),
		Step: func(string) float64 { return 6 },
		Play: func(ctx context.Context, w tuning.Weights, p engine.Position) (tuning.Outcome, error) {
			start, rows := openTable(&p)
			weights := profileOf(w, "")
			b := beam{rows: rows, budget: &budget{ctx: ctx, limit: FastNodes}}
			line := b.search(&start, pass{profile: &weights, width: firstWidth, patience: firstPatience, thrift: firstThrift, under: math.MaxInt32})
			o := tuning.Outcome{Work: float64(b.budget.spent), Loss: lostMoves}
			if line != nil {
				o.Won, o.Moves = true, len(line)-int(start.deals)
				o.Loss = float64(o.Moves)
			}
			return o, b.budget.err
		},
	}
}

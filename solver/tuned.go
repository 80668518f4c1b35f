package solver

import (
	"context"

	"spiderbot/engine"
	"spiderbot/solver/internal/beam"
	"spiderbot/solver/internal/tuning"
)

// TuningSubjects returns, by name, a function that makes each subject of the
// command spidertune. The bot never calls it.
func TuningSubjects() map[string]func() tuning.Subject {
	const one, two, four = engine.Beginner, engine.Intermediate, engine.Advanced
	mixed := []engine.Difficulty{four, two, four, two, one, four, two, four}
	return map[string]func() tuning.Subject{
		"search-few":     func() tuning.Subject { return shortWins(fewSuitsFile, one, two, two) },
		"search-four":    func() tuning.Subject { return shortWins(fourSuitsFile, four) },
		"search-caution": anyWin,
		"hints-hasty":    func() tuning.Subject { return hintSubject(hastyCare, mixed...) },
		"hints":          func() tuning.Subject { return hintSubject(rehearsalCare, mixed...) },
		"hints-guide":    func() tuning.Subject { return guideSubject(mixed...) },
		"hints-one":      func() tuning.Subject { return hintSubject(rehearsalCare, one) },
		"hints-two":      func() tuning.Subject { return hintSubject(rehearsalCare, two) },
		"hints-four":     func() tuning.Subject { return hintSubject(rehearsalCare, four) },
	}
}

// shortWins learns from the search's own winning lines which tables lead to them.
// Its loss is the moves of one narrow pass.
func shortWins(file string, suits ...engine.Difficulty) tuning.Subject {
	const width, patience, lostMoves = 40, 4, 170
	judge := func(line engine.Line, b *budget) tuning.Outcome {
		if line == nil {
			return tuning.Outcome{Work: float64(b.spent), Loss: lostMoves}
		}
		return tuning.Outcome{Won: true, Moves: line.CardMoves(), Work: float64(b.spent), Loss: float64(line.CardMoves())}
	}
	return tuning.Subject{
		Suits: suits, Shipped: tuning.MustParse(file),
		Step: func(string) float64 { return 4 },
		Player: func(w tuning.Weights) tuning.Player {
			return func(ctx context.Context, p engine.Position) (tuning.Outcome, error) {
				s := trialSearch(ctx, &p)
				line := s.beam.Search(beam.Pass{Weights: weightsOf(w), Width: width, Patience: patience})
				return judge(line, s.budget), s.budget.err
			}
		},
		Slope: func(ctx context.Context, w tuning.Weights, p engine.Position) ([]float64, tuning.Outcome, error) {
			s, pass := trialSearch(ctx, &p), beam.Pass{Weights: weightsOf(w), Width: width, Patience: patience}
			line, slopes := s.beam.Learn(pass)
			outcome := judge(line, s.budget)
			if line == nil { // Only a win teaches anything.
				pass.Width, pass.Patience = 3*width, 2*patience
				_, slopes = s.beam.Learn(pass)
			}
			var flat []float64 // The file has the factors in their order.
			for _, slope := range slopes {
				flat = append(flat, slope[:]...)
			}
			return flat, outcome, s.budget.err
		},
	}
}

// anyWin tunes caution by whole games. A winning line does not show what would
// have lost, so this cannot be learnt from lines. The pass is very narrow, so
// that it is cheap and often fails.
func anyWin() tuning.Subject {
	const (
		width, patience = 10, 6
		lostLoss        = 100
		nodesPerLoss    = 300 // Twice the nodes win about one deal in nine more.
		lossPerMove     = 0.2 // beyond usualMoves
		usualMoves      = 145
	)
	return tuning.Subject{
		Suits: []engine.Difficulty{engine.Advanced}, Shipped: tuning.MustParse(cautionFile),
		Step: func(row string) float64 {
			switch row {
			case "crowdRanks", "crowdBreaks", "crowdMoves":
				return 0 // They matter in wide passes.
			case "longPiece", "depthSquare", "kingDepth", "kingDeep", "underStuck", "openRank", "dugAgainRank", "dugAgainJoin":
				return 10 // These come in large amounts.
			}
			return 20
		},
		Player: func(w tuning.Weights) tuning.Player {
			return func(ctx context.Context, p engine.Position) (tuning.Outcome, error) {
				s := trialSearch(ctx, &p)
				line := s.beam.Search(beam.Pass{Weights: blend(fourSuits(), weightsOf(w), 100), Width: width, Patience: patience})
				o := tuning.Outcome{Won: line != nil, Moves: line.CardMoves(), Work: float64(s.budget.spent), Loss: lostLoss}
				if o.Won {
					o.Loss = lossPerMove * float64(o.Moves-usualMoves)
				}
				o.Loss += o.Work / nodesPerLoss
				return o, s.budget.err
			}
		},
	}
}

func trialSearch(ctx context.Context, p *engine.Position) *search {
	return newSearch(p, engine.Rules{}, &budget{ctx: ctx, limit: FastNodes})
}

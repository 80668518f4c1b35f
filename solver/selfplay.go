package solver

import (
	"context"
	"fmt"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

func init() {
	const one, two, four = engine.Beginner, engine.Intermediate, engine.Advanced
	tuning.Register(hintSubject("hints", four, two, four, one, four, two, four))
	tuning.Register(hintSubject("hints-one", one))
	tuning.Register(hintSubject("hints-two", two))
	tuning.Register(hintSubject("hints-four", four))
}

// rehearsalCare is small, since many games teach more than good ones.
var rehearsalCare = care{width: 4, patience: 10, room: 4000, charge: 4}

// hintSubject lets the tuner fit the network to the games that it plays.
func hintSubject(name string, suits ...engine.Difficulty) tuning.Subject {
	return tuning.Subject{
		Name: name, Suits: suits, Shipped: hintWeights, Fresh: freshNetwork, Study: study,
		Step: func(row string) float64 {
			if isShared(row) && !isOutput(row) {
				return 10
			}
			return 4
		},
		Play: func(ctx context.Context, w tuning.Weights, p engine.Position) (tuning.Outcome, error) {
			return rehearse(ctx, networkOf(w), p)
		},
	}
}

// rehearse plays a deal much as first hints would, but far faster: with less care,
// and with each plan played to its end. The Loss is the percentage lost, and
// the Work is in thousands of tables.
func rehearse(ctx context.Context, n *network, position engine.Position) (tuning.Outcome, error) {
	view := position.View()
	p, t := plannerFor(&view, engine.Rules{})
	defer planners.Put(p)
	var played engine.Line
	var work float64
	for ctx.Err() == nil {
		p.care, p.judge.network = rehearsalCare, n
		var line []move
		if t.open() {
			line = p.solve(&t)
		} else {
			p.scout(&t)
			line, work = p.bestLine(), work+float64(len(p.spots))/1000
		}
		if len(line) == 0 {
			break
		}
		for _, m := range line {
			step, err := position.Apply(m.action(), engine.Rules{})
			if err != nil {
				return tuning.Outcome{}, fmt.Errorf("a plan is not legal: %w", err)
			}
			played = append(played, step.Action)
		}
		view = position.View()
		t = p.see(&view)
	}
	return tuning.Outcome{
		Won: position.Won(), Moves: played.CardMoves(), Line: played.String(),
		Work: work, Loss: 100 * float64(one(!position.Won())),
	}, ctx.Err()
}

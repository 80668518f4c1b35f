package solver

import (
	"context"
	"fmt"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

// Many games teach more than good ones, so most of a training is hasty. The rest
// shows the network what a table is worth to a planner that looks further.
var (
	hastyCare     = care{width: 3, patience: 12, margin: 200, room: 2000, charge: 10}
	rehearsalCare = care{width: 8, patience: 18, margin: 300, room: 8000, charge: 10}
)

// hintSubject lets the tuner fit the network to the games that it plays.
func hintSubject(c care, suits ...engine.Difficulty) tuning.Subject {
	return tuning.Subject{
		Suits: suits, Shipped: tuning.MustParse(hintsFile), Fresh: freshNetwork, Study: study,
		Step: func(row string) float64 {
			if isShared(row) && !isOutput(row) {
				return 10
			}
			return 4
		},
		Player: func(w tuning.Weights) tuning.Player {
			n := networkOf(w)
			return func(ctx context.Context, position engine.Position) (tuning.Outcome, error) {
				var tables int
				o, err := rehearse(ctx, n, position, func(p *planner, t *table) []move {
					p.care = c
					p.scout(t)
					tables += len(p.spots)
					return p.bestLine()
				})
				o.Work = float64(tables) / 1000
				return o, err
			}
		},
	}
}

// rehearse plays a deal much as first hints would, but far faster: with less care,
// and with each plan played to its end. The Loss is the percentage lost, and
// the Work is in thousands of tables.
func rehearse(ctx context.Context, n *network, position engine.Position, plan func(*planner, *table) []move) (tuning.Outcome, error) {
	view := position.View()
	p := planners.Get().(*planner)
	defer planners.Put(p)
	p.rules, p.network = engine.Rules{}, n
	t := p.see(&view)
	var played engine.Line
	for ctx.Err() == nil {
		var line []move
		if t.open() {
			line = p.solve(&t)
		} else {
			line = plan(p, &t)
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
		Loss: 100 * float64(one(!position.Won())),
	}, ctx.Err()
}

package solver

import (
	"context"
	"fmt"

	"spiderbot/engine"
)

// Autoplay plays from p under the standard rules, always taking the first of
// the [Plans] that a player would get, until there is none. It returns the
// actions played, also when the game is lost or the context ends.
func Autoplay(ctx context.Context, p engine.Position) (line engine.Line, won bool, err error) {
	view := p.View()
	planner, t := plannerFor(&view, engine.Rules{})
	defer planners.Put(planner)
	for {
		if err := ctx.Err(); err != nil {
			return line, false, err
		}
		ahead := planner.best(&t)
		if len(ahead) == 0 {
			return line, p.Won(), nil
		}
		step, err := p.Apply(ahead[0].action(), engine.Rules{})
		if err != nil {
			return line, false, fmt.Errorf("hint %d is not legal: %w", len(line)+1, err)
		}
		if line = append(line, step.Action); ahead[0].isDeal() || step.Turned != 0 {
			view = p.View()
			t = planner.see(&view)
		} else {
			t.play(ahead[0])
		}
	}
}

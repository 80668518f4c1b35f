package solver

import (
	"context"
	"fmt"

	"spiderbot/engine"
)

// Autoplay plays from p under the standard rules, always taking the first of
// the [Hints] that a player would get, until there is none. It returns the
// actions played, also when the game is lost or the context ends.
func Autoplay(ctx context.Context, p engine.Position) (line engine.Line, won bool, err error) {
	for {
		if err := ctx.Err(); err != nil {
			return line, false, err
		}
		view := p.View()
		first := hints(&view, engine.Rules{}, 1)
		if len(first) == 0 {
			return line, p.Won(), nil
		}
		if _, err := p.Apply(first[0].Action, engine.Rules{}); err != nil {
			return line, false, fmt.Errorf("hint %d is not legal: %w", len(line)+1, err)
		}
		line = append(line, first[0].Action)
	}
}

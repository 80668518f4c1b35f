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
		action, ok := firstHint(p.View())
		if !ok {
			return line, p.Won(), nil
		}
		if _, err := p.Apply(action, engine.Rules{}); err != nil {
			return line, false, fmt.Errorf("hint %d is not legal: %w", len(line)+1, err)
		}
		line = append(line, action)
	}
}

// firstHint returns the first hint's action, without the work of finding its reason.
func firstHint(v engine.View) (engine.Action, bool) {
	p, t := plannerFor(&v, engine.Rules{})
	defer planners.Put(p)
	line := p.best(&t)
	if len(line) == 0 {
		return engine.Action{}, false
	}
	return t.spell(line[:1])[0], true
}

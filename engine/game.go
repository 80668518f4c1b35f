package engine

import "slices"

const (
	startingScore = 500
	runBonus      = 100
)

// Game is a position with its history.
type Game struct {
	position Position
	log      Line   // every action, undos included
	path     []Step // the steps that still stand
	last     Step
	moves    int // card moves and undos
	undos    int
}

// NewGame starts a game at a position, usually a [Deal.Position].
func NewGame(start Position) *Game { return &Game{position: start} }

// Replay rebuilds a game from its deal and its log. It allows both options,
// since each action was checked against the rules in force when it was played.
// Its error is a *[LineError].
func Replay(deal Deal, log Line) (*Game, error) {
	g := &Game{position: deal.Position(), log: make(Line, 0, len(log)+1), path: make([]Step, 0, len(log)+1)}
	for i, a := range log {
		if refusal := g.apply(a, Rules{UnrestrictedDeal: true, UnrestrictedUndo: true}); refusal != nil {
			return nil, &LineError{Number: i + 1, Rule: refusal}
		}
	}
	return g, nil
}

// Apply plays one action. A refusal is a *[RuleError] and changes nothing.
func (g *Game) Apply(a Action, rules Rules) (Step, error) {
	if refusal := g.apply(a, rules); refusal != nil {
		return Step{}, refusal
	}
	return g.last, nil
}

// Play plays a whole line or, if any action is refused, none of it. Its error
// is a *[LineError].
func (g *Game) Play(line Line, rules Rules) ([]Step, error) {
	trial := *g
	trial.path = slices.Clone(g.path) // An undo and a move would overwrite it.
	steps := make([]Step, len(line))
	for i, a := range line {
		if refusal := trial.apply(a, rules); refusal != nil {
			return nil, &LineError{Number: i + 1, Rule: refusal}
		}
		steps[i] = trial.last
	}
	*g = trial
	return steps, nil
}

func (g *Game) apply(a Action, rules Rules) *RuleError {
	if a.Kind == Undo {
		return g.undo(rules)
	}
	step, refusal := g.position.apply(a, rules)
	if refusal != nil {
		return refusal
	}
	if a.Kind == Move {
		g.moves++
	}
	g.path, g.log, g.last = append(g.path, step), append(g.log, step.Action), step
	return nil
}

func (g *Game) undo(rules Rules) *RuleError {
	a := Action{Kind: Undo}
	if violation := g.undoViolation(rules); violation != 0 {
		return &RuleError{Action: a, Violation: violation}
	}
	undone := g.path[len(g.path)-1]
	g.last = Step{Action: a, Undid: undone.Action, Card: undone.Card, Count: undone.Count, Relaxed: !g.CanUndo(Rules{})}
	g.position.revert(undone)
	g.path, g.log = g.path[:len(g.path)-1], append(g.log, a)
	g.moves++
	g.undos++
	return nil
}

func (g *Game) undoViolation(rules Rules) Violation {
	switch {
	case g.Won():
		return GameWon
	case len(g.path) == 0:
		return NothingToUndo
	case rules.UnrestrictedUndo:
		return 0
	case g.path[len(g.path)-1].Action.Kind == DealRow:
		return UndoPastDeal
	case g.path[len(g.path)-1].Completed != 0:
		return UndoPastRun
	}
	return 0
}

// CanUndo reports whether an undo is legal.
func (g *Game) CanUndo(rules Rules) bool { return g.undoViolation(rules) == 0 }

// Position returns a copy of the table.
func (g *Game) Position() Position { return g.position }

// View returns what the player can see.
func (g *Game) View() View { return g.position.View() }

// Won reports whether all eight runs are finished.
func (g *Game) Won() bool { return g.position.Won() }

// Score returns 500, less a point for each card move and undo, plus 100 for
// each finished run.
func (g *Game) Score() int { return startingScore - g.moves + runBonus*int(g.position.finished) }

// Moves returns the card moves, undone or not, plus the undos.
func (g *Game) Moves() int { return g.moves }

// Undos returns the number of undos.
func (g *Game) Undos() int { return g.undos }

// Last returns what the latest action did, or a zero Step at the start.
func (g *Game) Last() Step { return g.last }

// Log returns every action played, undos included.
func (g *Game) Log() Line { return slices.Clone(g.log) }

// Path returns the actions that lead from the start to this position, without
// the undos and what they took back.
func (g *Game) Path() Line {
	path := make(Line, len(g.path))
	for i, step := range g.path {
		path[i] = step.Action
	}
	return path
}

// Kept returns, for each action of the [Game.Path], its index in the log.
func (g *Game) Kept() (kept []int) {
	for i, a := range g.log {
		if a.Kind == Undo {
			kept = kept[:len(kept)-1]
		} else {
			kept = append(kept, i)
		}
	}
	return kept
}

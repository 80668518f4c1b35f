// Package review looks back over a finished game.
//
// It keeps two things apart. A [Slip] is what the player could have seen, and is
// worked out from views alone. The [Turn] of a lost game comes from the solver,
// which sees every card.
package review

import (
	"context"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Solve is [solver.Solve] with a budget, under the game's rules.
type Solve func(ctx context.Context, p engine.Position, nodes int64) (solver.Result, error)

// Game is a game to review.
type Game struct {
	Deal  engine.Deal
	Log   engine.Line
	Rules engine.Rules
	Par   engine.Line // a win from the opening table, if one is known
}

// Review is what was found in a game. It holds every line that it speaks of, so
// it can be stored and stays true whatever a later solver finds. Its places count
// the actions of the game's [engine.Game.Path].
type Review struct {
	Par   Line   `json:"par"` // empty if no win is known from the opening table
	Turn  *Turn  `json:"turning_point,omitempty"`
	Slips []Slip `json:"slips"` // at most three, in the order of play
}

// Line is an [engine.Line] that is stored in move notation.
type Line engine.Line

func (l Line) actions() engine.Line { return engine.Line(l) }

// MarshalText writes move notation.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.actions().String()), nil }

// UnmarshalText reads move notation.
func (l *Line) UnmarshalText(text []byte) error {
	line, err := engine.ParseLine(string(text))
	*l = Line(line)
	return err
}

// Analyse reviews a game that is over. Its searches share one budget, however
// long the game is.
func Analyse(ctx context.Context, g Game, solve Solve) (Review, error) {
	game, err := engine.Replay(g.Deal, g.Log)
	if err != nil {
		return Review{}, err
	}
	a := analysis{Game: g, solve: solve, path: game.Path(), nodes: allNodes}
	if err := a.retrace(); err != nil {
		return Review{}, err
	}
	if len(a.Par) == 0 {
		found, err := a.search(ctx, 0, closeLook)
		if err != nil {
			return Review{}, err
		}
		a.Par = found.Line
	}
	r := Review{Par: Line(a.Par)}
	if !game.Won() {
		if r.Turn, err = a.turn(ctx); err != nil {
			return Review{}, err
		}
	}
	// A win in no more moves than par has no slips worth naming.
	if !game.Won() || game.Moves() > a.Par.CardMoves() {
		r.Slips = a.slips()
	}
	if r.Turn != nil {
		r.Turn.Cause = a.cause(r.Turn, r.Slips)
	}
	return r, ctx.Err()
}

// analysis is a review in the making.
type analysis struct {
	Game
	solve     Solve
	path      engine.Line
	positions []engine.Position // before each action of the path, and at its end
	steps     []engine.Step
	nodes     int64 // what is left of the budget
}

func (a *analysis) retrace() error {
	position := a.Deal.Position()
	a.positions = append(make([]engine.Position, 0, len(a.path)+1), position)
	for _, action := range a.path {
		step, err := position.Apply(action, engine.Rules{UnrestrictedDeal: true})
		if err != nil {
			return err
		}
		a.positions, a.steps = append(a.positions, position), append(a.steps, step)
	}
	return nil
}

func sharedPrefix(a, b engine.Line) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

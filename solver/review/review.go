// Package review looks back over a game by the chance of winning, and tells its
// mistakes from its luck. It uses no card that the player had not seen.
//
// A decision is all that the player did from one new card to the next. Its cost is
// the chance after the hints' plan, less the chance after what was played, both before
// the new card is seen. Luck is what that card then changed. So the chance at the
// start, plus the luck, less the costs, is the result.
//
// An index such as At counts the actions of the game's [engine.Game.Path].
package review

import (
	"cmp"
	"context"
	"slices"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Game is a game to review.
type Game struct {
	Deal engine.Deal
	Path engine.Line // has no undo
	// Start is how many of the first actions the game began with. They are not reviewed.
	Start int
	// Given are the indexes of later actions that the player did not choose. They cost nothing, so what they change is luck.
	Given []int
}

// Review is what was found in a game. It holds every line that it speaks of, so it
// can be stored, and stays true whatever later hints would play.
type Review struct {
	// Decisions cover the path from its start. Unless the game was won, the last is to stop, and has no action.
	Decisions []Decision `json:"decisions"`
	// Mistakes are the costliest few, in the order of play.
	Mistakes []Mistake `json:"mistakes,omitempty"`
	// Shortcuts are those of a win that save most, in the order of play.
	Shortcuts []Shortcut `json:"shortcuts,omitempty"`
	Saved     int        `json:"saved,omitempty"` // the moves that all the shortcuts found would save
	// DealtOverGap says that the path uses Unrestricted Deal, and so was reviewed under that rule.
	DealtOverGap bool `json:"dealt_over_gap,omitempty"`
}

// PlanAt returns the better plan or the shortcut that starts at an index, if one does.
func (r Review) PlanAt(at int) engine.Line {
	for _, m := range r.Mistakes {
		if m.At == at {
			return engine.Line(m.Better)
		}
	}
	for _, s := range r.Shortcuts {
		if s.From == at {
			return engine.Line(s.Line)
		}
	}
	return nil
}

// mostShown bounds the mistakes of a review, its shortcuts and its swings of luck.
const mostShown = 3

// greatest keeps the few items of most weight, and orders those by their index.
func greatest[T any](list []T, weight, index func(T) int) []T {
	slices.SortStableFunc(list, func(x, y T) int { return cmp.Compare(weight(y), weight(x)) })
	list = list[:min(len(list), mostShown)]
	slices.SortFunc(list, func(x, y T) int { return cmp.Compare(index(x), index(y)) })
	return list
}

// Line is an [engine.Line] that is stored in move notation.
type Line engine.Line

// MarshalText writes move notation.
func (l Line) MarshalText() ([]byte, error) { return []byte(engine.Line(l).String()), nil }

// UnmarshalText reads move notation.
func (l *Line) UnmarshalText(text []byte) error {
	line, err := engine.ParseLine(string(text))
	*l = Line(line)
	return err
}

// Analyse reviews a game. pause, if set, is called every few milliseconds, and may
// block to leave the processor to more urgent work.
func Analyse(ctx context.Context, g Game, pause func()) (r Review, err error) {
	a := analysis{path: g.Path}
	a.coach.GoOn = func() error {
		if pause != nil {
			pause()
		}
		return ctx.Err()
	}
	if err = a.retrace(g.Deal); err == nil {
		r.DealtOverGap = a.coach.Rules.UnrestrictedDeal
		r.Decisions, err = a.decisions(g.Start, g.Given)
	}
	if err == nil {
		r.Mistakes, err = a.mistakes(r.Decisions)
	}
	if err == nil && a.won() {
		r.Shortcuts, r.Saved, err = a.shortcuts(r)
	}
	return r, err
}

// analysis is a review in the making.
type analysis struct {
	path      engine.Line
	coach     solver.Coach
	positions []engine.Position // before each action of the path, and at its end
	steps     []engine.Step
}

// retrace follows the path. The game counts as played under Unrestricted Deal only if it used that.
func (a *analysis) retrace(deal engine.Deal) error {
	position := deal.Position()
	a.positions = append(make([]engine.Position, 0, len(a.path)+1), position)
	for _, action := range a.path {
		step, err := position.Apply(action, engine.Rules{UnrestrictedDeal: true})
		if err != nil {
			return err
		}
		a.positions, a.steps = append(a.positions, position), append(a.steps, step)
		a.coach.Rules.UnrestrictedDeal = a.coach.Rules.UnrestrictedDeal || step.Relaxed
	}
	return nil
}

func (a *analysis) view(at int) engine.View { return a.positions[at].View() }

func (a *analysis) won() bool { return a.positions[len(a.path)].Won() }

// reveals reports whether an action brought new cards.
func (a *analysis) reveals(at int) bool {
	return a.steps[at].Turned != 0 || a.path[at].Kind == engine.DealRow
}

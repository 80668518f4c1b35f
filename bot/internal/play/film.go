package play

import (
	"context"

	"spiderbot/engine"
)

// Film is every position of a solution or of a finished game.
type Film struct {
	Deal
	Frames   []Frame
	Settings Settings
}

// Projector turns a film into something to watch. That is slow, so it runs in
// the solver's queue, under the same limits.
type Projector func(context.Context, Film) error

// WatchSolution gives one of the player's solutions to show.
func (s *Service) WatchSolution(ctx context.Context, who Actor, solution int64, show Projector) error {
	return s.watch(ctx, who, show, func(t *Txn) (Deal, *engine.Game, engine.Line, error) {
		l, err := t.lesson(solution)
		if err != nil {
			return Deal{}, nil, nil, err
		}
		_, game, err := Rebuild(l.setup.Deal, l.base.String())
		return l.setup.describe(), game, l.line, err
	})
}

// WatchGame gives one of the player's finished games to show, unless its
// hidden cards are still secret.
func (s *Service) WatchGame(ctx context.Context, who Actor, id int64, show Projector) error {
	return s.watch(ctx, who, show, func(t *Txn) (Deal, *engine.Game, engine.Line, error) {
		g, err := t.Session(id)
		switch {
		case err != nil:
			return Deal{}, nil, nil, err
		case g.Policy().SolverLocked():
			return Deal{}, nil, nil, ErrLocked
		case g.Row.Status == Playing:
			return Deal{}, nil, nil, ErrNotOver
		}
		return g.summary().Deal, engine.NewGame(g.cards.Position()), g.Game.Log(), nil
	})
}

func (s *Service) watch(ctx context.Context, who Actor, show Projector, load func(*Txn) (Deal, *engine.Game, engine.Line, error)) error {
	var film Film
	var game *engine.Game
	var line engine.Line
	err := s.Read(ctx, who, func(t *Txn) (err error) {
		film.Settings = t.Player.Settings
		film.Deal, game, line, err = load(t)
		return err
	})
	if err != nil {
		return err
	}
	return s.makeFile(ctx, who, func(ctx context.Context) (err error) {
		if film.Frames, err = framesOf(game, line); err != nil {
			return err
		}
		return show(ctx, film)
	})
}

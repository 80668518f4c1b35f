package shared

import (
	"context"
	"errors"

	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// Motion is an action that needs a second player's agreement, unless the starter
// or a moderator takes it.
type Motion string

// The motions. Their values are stored.
const (
	ToDeal   Motion = "deal"
	ToGiveUp Motion = "give-up"
	ToSolve  Motion = "solve"
)

// ConsentError refuses a motion that nobody has agreed to. See [Service.Propose].
type ConsentError struct {
	Motion Motion
	Game   play.Ref
}

func (e *ConsentError) Error() string { return "needs-consent: " + string(e.Motion) }

// Motion returns the one that awaits agreement, if any does.
func (d Details) Motion() Motion { return Motion(d.Record.Motion) }

// Consent refuses a motion unless the actor may decide alone, or another player has proposed it.
func (d Details) Consent(m Motion, who play.Actor) error {
	switch {
	case d.MayDecide:
	case d.Motion() != m:
		return &ConsentError{m, d.game}
	case d.Record.Proposer == who.Player:
		return ErrOwnMotion
	}
	return nil
}

// Propose puts to the channel a motion that lacks agreement. It stands until the next move, or the next motion.
func (s *Service) Propose(ctx context.Context, who play.Actor, lacking *ConsentError) (play.Game, error) {
	return s.change(ctx, who, lacking.Game, func(r referee) error {
		return r.takePart(0, func(record *storage.SharedGame) { record.Motion, record.Proposer = string(lacking.Motion), who.Player })
	})
}

// SolverIsOpen reports whether the actor may ask the solver without [Service.OpenSolver].
func SolverIsOpen(g play.Game) bool { return g.Assisted || Of(g).MayDecide }

// OpenSolver makes a shared game assisted, so that anyone may ask the solver about it.
func (s *Service) OpenSolver(ctx context.Context, who play.Actor, ref play.Ref) (play.Game, error) {
	return s.change(ctx, who, ref, func(r referee) error {
		if err := r.Before(play.Act{Type: play.Solve}); err != nil {
			return err
		}
		r.game.Row.Assisted = true
		return errors.Join(r.game.Txn.DB.SaveProgress(r.game.Row),
			r.takePart(0, func(record *storage.SharedGame) { record.Motion, record.Proposer = "", "" }))
	})
}

func (s *Service) change(ctx context.Context, who play.Actor, ref play.Ref, fn func(referee) error) (play.Game, error) {
	return s.games.Change(ctx, who, ref, func(g *play.Session) error {
		if g.Row.Kind != Kind {
			return play.ErrNoGame
		}
		return fn(referee{g})
	})
}

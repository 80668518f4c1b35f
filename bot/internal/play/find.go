package play

import (
	"context"
	"errors"

	"spiderbot/bot/internal/dealer"
	"spiderbot/storage"
)

// change runs fn on a game in one transaction, and returns the game as that leaves it.
func (s *Service) change(ctx context.Context, who Actor, open opener, fn func(*Session) error) (game Game, err error) {
	err = s.Write(ctx, who, func(t *Txn) error {
		g, err := open(t)
		if err != nil {
			return err
		}
		if err := g.touch(); err != nil {
			return err
		}
		if err := fn(g); err != nil {
			return err
		}
		game, err = g.Snapshot()
		return err
	})
	if err != nil {
		return Game{}, err
	}
	return game.WithOffers(), nil
}

// Change runs fn on an open game that is still as the player saw it. It is for a
// mode's own acts.
func (s *Service) Change(ctx context.Context, who Actor, ref Ref, fn func(*Session) error) (Game, error) {
	return s.change(ctx, who, at(ref), fn)
}

// Enter runs a mode's transaction that finds or begins a game. Typed commands
// act on it from now on.
func (s *Service) Enter(ctx context.Context, who Actor, open func(*Txn, *dealer.Supply) (*Session, error)) (game Game, err error) {
	err = s.WriteDealing(ctx, who, func(t *Txn, deals *dealer.Supply) error {
		g, err := open(t, deals)
		if err == nil {
			err = g.focus()
		}
		if err == nil {
			game, err = g.Snapshot()
		}
		return err
	})
	if err != nil {
		return Game{}, err
	}
	return game.WithOffers(), nil
}

// Game returns one of the player's games. It becomes the game that typed
// commands act on.
func (s *Service) Game(ctx context.Context, who Actor, id int64) (Game, error) {
	return s.Look(ctx, who.about(id), byID(id))
}

// GameAt is [Service.Game] for one that must be open, and still as the player saw it.
func (s *Service) GameAt(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.Look(ctx, who.about(ref.ID), at(ref))
}

// Current returns the game that typed commands act on: see [Service.Focus].
func (s *Service) Current(ctx context.Context, who Actor) (Game, error) {
	return s.Look(ctx, who, current)
}

// Resume returns the open game that the player touched last, leaving out other
// places' contests, or else their last finished one.
func (s *Service) Resume(ctx context.Context, who Actor) (Game, error) {
	return s.look(ctx, who, true, func(t *Txn) (*Session, error) {
		open, err := t.DB.GamesInPlay(who.Player, t.Now)
		if err != nil {
			return nil, err
		}
		for _, g := range open {
			if g.Contest == 0 || g.Place == who.Place {
				return t.Load(g.Game)
			}
		}
		return lastTouched(t)
	})
}

// Look reads a game, and writes only if that changes the player's focus. The
// game is shown even if that cannot be saved, as on a full disk.
func (s *Service) Look(ctx context.Context, who Actor, open func(*Txn) (*Session, error)) (Game, error) {
	return s.look(ctx, who, false, open)
}

// look is Look. If afresh is set, it renews the focus on a ranked game that has it already.
func (s *Service) look(ctx context.Context, who Actor, afresh bool, open opener) (game Game, err error) {
	var inFocus bool
	err = s.Read(ctx, who, func(t *Txn) error {
		g, err := open(t)
		if err == nil {
			inFocus, err = g.inFocus()
		}
		if err == nil {
			game, err = g.Snapshot()
		}
		return err
	})
	if err != nil {
		return Game{}, err
	}
	if !inFocus || afresh && game.Ranked {
		if touched, err := s.change(ctx, who, open, (*Session).focus); !errors.Is(err, storage.ErrNotSaved) {
			return touched, err
		}
	}
	return game.WithOffers(), nil
}

// OpenGames lists the player's open games, the last touched first.
func (s *Service) OpenGames(ctx context.Context, who Actor) (list []Summary, err error) {
	err = s.Read(ctx, who, func(t *Txn) error {
		open, err := t.DB.GamesInPlay(who.Player, t.Now)
		list = summariesOf(open)
		return err
	})
	return list, err
}

func summariesOf(games []storage.GameInPlay) (list []Summary) {
	for _, g := range games {
		deal := Describe(storage.Deal{Difficulty: g.Difficulty, Number: g.Number, Par: g.Par, Grade: g.Grade}, g.Kind, g.Serial, g.Winning)
		list = append(list, summaryOf(g.Game, deal, g.WonBefore))
	}
	return list
}

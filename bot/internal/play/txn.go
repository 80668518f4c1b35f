package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/queue"
	"spiderbot/storage"
)

// Txn is a transaction on behalf of one actor, at one instant. Modes build on it.
//
// On PostgreSQL writes run side by side, so each must hold the [storage.Lock] of
// whatever it reads in order to change it. A player's write starts with that
// player's lock. A write may run twice, so it must set its results afresh.
type Txn struct {
	DB     *storage.Tx
	Who    Actor
	Player storage.Player // the actor's record
	Now    time.Time

	service *Service
	paid    *[]*queue.Allowance // the same for every run of the transaction
	// readAhead is the game that came with the actor's record, until [Txn.Session] takes it.
	readAhead storage.WholeGame
}

// Read runs fn on a snapshot.
func (s *Service) Read(ctx context.Context, who Actor, fn func(*Txn) error) error {
	return s.store.Read(ctx, s.as(ctx, who, fn))
}

// Write runs fn with these locks and, if the actor is a player, with theirs.
func (s *Service) Write(ctx context.Context, who Actor, fn func(*Txn) error, locks ...storage.Lock) error {
	if who.Player != "" {
		locks = append(slices.Clip(locks), storage.PlayerLock(who.Player))
	}
	return s.store.Write(ctx, locks, s.asWriter(ctx, who, fn))
}

// WriteAlone holds up every other write in every replica, so it is for what is rare.
func (s *Service) WriteAlone(ctx context.Context, who Actor, fn func(*Txn) error) error {
	return s.store.WriteAlone(ctx, s.asWriter(ctx, who, fn))
}

// WriteDealing is Write for a transaction that may need the dealer. With no
// player, it has the place's lock. fn should spend its allowance before it asks for
// the deal, so that a player who has none left cannot keep the solver busy.
func (s *Service) WriteDealing(ctx context.Context, who Actor, fn func(*Txn, *dealer.Supply) error) error {
	owner, lock := who.Player, storage.PlayerLock(who.Player)
	if who.Player == "" {
		owner, lock = "place "+who.Place, storage.PlaceLock(who.Place)
	}
	var supply *dealer.Supply
	transaction := s.asWriter(ctx, who, func(t *Txn) error { return fn(t, supply) })
	return s.dealer.Supplying(ctx, owner, func() error { return s.Spend(who, Searches) }, func(given *dealer.Supply) error {
		supply = given
		return s.store.Write(ctx, []storage.Lock{lock}, transaction)
	})
}

// as wraps fn for the store. It loads the actor's record first.
func (s *Service) as(ctx context.Context, who Actor, fn func(*Txn) error) func(*storage.Tx) error {
	paid := new([]*queue.Allowance)
	return func(tx *storage.Tx) (err error) {
		t := &Txn{DB: tx, Who: who, Now: s.now(), service: s, paid: paid}
		if who.Player != "" {
			if err = t.readPlayer(); err != nil {
				return err
			}
			if who.Pass.Number != 0 && who.Pass.Number != t.Player.Pass {
				return ErrSignedOut
			}
			t.noteLocale()
			sawPlayer(ctx, &t.Player)
		}
		return fn(t)
	}
}

// readPlayer loads the actor's record, and with it the game that they are about to play.
func (t *Txn) readPlayer() (err error) {
	if t.Who.playing != 0 {
		if t.Player, t.readAhead, err = t.DB.PlayerAndGame(t.Who.Player, t.Who.playing); !errors.Is(err, storage.ErrNotFound) {
			return err
		}
	}
	t.Player, err = t.DB.Player(t.Who.Player)
	return err
}

// asWriter runs fn, then saves the actor's name.
func (s *Service) asWriter(ctx context.Context, who Actor, fn func(*Txn) error) func(*storage.Tx) error {
	return s.as(ctx, who, func(t *Txn) error {
		if err := fn(t); err != nil {
			return err
		}
		return t.saveName()
	})
}

// SavePlayer stores the actor's record and their name, as before a list that names them.
func (t *Txn) SavePlayer() error { return errors.Join(t.DB.PutPlayer(t.Player), t.saveName()) }

// Spend takes one from an allowance of the actor's. A transaction that runs
// several times pays only the first time.
func (t *Txn) Spend(a *queue.Allowance) error {
	if slices.Contains(*t.paid, a) {
		return nil
	}
	err := t.service.Spend(t.Who, a)
	if err == nil {
		*t.paid = append(*t.paid, a)
	}
	return err
}

// Once refuses a typed command that has been carried out already.
func (t *Txn) Once() error {
	if t.Who.Request == "" {
		return nil
	}
	first, err := t.DB.Once(t.Who.Request, t.Now, keyRetention)
	if err == nil && !first {
		return ErrStale
	}
	return err
}

// Missing turns "no such record" into the refusal that it means to the caller.
func Missing(err, refusal error) error {
	if errors.Is(err, storage.ErrNotFound) {
		return refusal
	}
	return err
}

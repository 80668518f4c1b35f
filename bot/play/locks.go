package play

import (
	"context"
	"slices"
	"time"

	"spiderbot/storage"
)

// On PostgreSQL writes run side by side, so each must hold the [storage.Lock] of
// whatever it reads in order to change it. A write by a player starts with that
// player's. Loading a game adds its table's, or shares its contest's place.

// write runs a transaction with the lock of the actor's own records. One for no
// player runs alone.
func (s *Service) write(ctx context.Context, who Actor, fn func(*txn) error) error {
	if who.Player == "" {
		return s.writeAlone(ctx, who, fn)
	}
	return s.writeLocking(ctx, who, nil, fn)
}

// writeAlone holds up every other write in every replica, so it is for what is rare.
func (s *Service) writeAlone(ctx context.Context, who Actor, fn func(*txn) error) error {
	return s.store.Write(ctx, s.asWriter(ctx, who, fn))
}

// writeLocking starts with these locks and, if the actor is a player, with theirs.
func (s *Service) writeLocking(ctx context.Context, who Actor, locks []storage.Lock, fn func(*txn) error) error {
	if who.Player != "" {
		locks = append(slices.Clip(locks), storage.PlayerLock(who.Player))
	}
	return s.store.WriteLocking(ctx, locks, s.asWriter(ctx, who, fn))
}

// writePlace has the actor's place to itself.
func (s *Service) writePlace(ctx context.Context, who Actor, fn func(*txn) error) error {
	return s.writeLocking(ctx, who, []storage.Lock{storage.PlaceLock(who.Server)}, fn)
}

// writeContest has a contest and its place to itself. It does nothing if the contest has gone.
func (s *Service) writeContest(ctx context.Context, id int64, fn func(*txn) error) error {
	return s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		contest, err := t.Day(id)
		if err != nil {
			return missing(err, nil)
		}
		if err := t.Lock(storage.PlaceLock(contest.Server), storage.ContestLock(id)); err != nil {
			return err
		}
		return fn(t)
	})
}

// asWriter is as for a write, which also stores the actor's name.
func (s *Service) asWriter(ctx context.Context, who Actor, fn func(*txn) error) func(*storage.Tx) error {
	return s.as(ctx, who, func(t *txn) error {
		if err := fn(t); err != nil {
			return err
		}
		return t.refreshName()
	})
}

// lockPlace takes the actor's place for a write that has begun without it.
func (t *txn) lockPlace() error { return t.Lock(storage.PlaceLock(t.who.Server)) }

// lockDue finds a batch of work, locks it, and returns what is due even then.
// That is how two replicas never claim the same.
func lockDue[T any](t *txn, find func(now time.Time, limit int) ([]T, error), lockOf func(T) storage.Lock) ([]T, error) {
	due, err := find(t.now, claimSize)
	if err != nil {
		return nil, err
	}
	unlocked := func(row T) bool { return !t.Holds(lockOf(row)) }
	if !slices.ContainsFunc(due, unlocked) {
		return due, nil
	}
	locks := make([]storage.Lock, len(due))
	for i, row := range due {
		locks[i] = lockOf(row)
	}
	if err := t.Lock(locks...); err != nil {
		return nil, err
	}
	due, err = find(t.now, claimSize)
	return slices.DeleteFunc(due, unlocked), err
}

func placeOfContest(c storage.Contest) storage.Lock { return storage.PlaceLock(c.Server) }

func contestOfPost(p storage.Post) storage.Lock { return storage.ContestLock(p.Day) }

// Package contest holds what dailies and races share: a secret deal with a closing
// time, one ranked attempt for each player, and the rule that a ranked result is
// earned. Only a player's first attempt at cards that nobody has seen can rank, and
// only while the contest is open and its solution has been shown to nobody.
package contest

import (
	"context"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// The records of a contest.
type (
	// Contest is a secret deal in one place.
	Contest = storage.Contest
	// Terms are its rules.
	Terms = storage.Terms
	// Entry is a player's ranked attempt at it.
	Entry = storage.Entry
	// Standings is a page of its entries.
	Standings = storage.Standings[Entry]
)

// The hint allowance of a ranked attempt.
const (
	UsualHints = 3
	MostHints  = 999
)

// Host is a mode that runs contests. As a [play.Mode], it opens its games with [OpenAttempt].
type Host interface {
	// Kind is the kind of its contests, and of their games.
	Kind() play.Kind
	// InStatistics reports whether its games count in a player's statistics.
	InStatistics() bool
	// Describe returns a game's details, given those that any contest's game has.
	Describe(*play.Session, Details) (play.Details, error)
	// Played follows each move in an open contest, ranked or not.
	Played(*play.Txn, Contest) error
	// Won follows the move that wins a game, whether or not the contest is open.
	Won(*play.Session) error
	// Rate completes an entry that has just been given its game's figures.
	Rate(*play.Session, Contest, *Entry) error
	// Changed follows the storing of an entry.
	Changed(t *play.Txn, c *Contest, old, now Entry) error
	// Settled follows the close of a contest.
	Settled(*play.Txn, Contest) error
	// Removed follows an admin's removal of entries in one place. They are given as
	// they stood before, the oldest first.
	Removed(*play.Txn, []Listing) error
	// RemoveFromSideBoards takes a player off any standings that its contests in the actor's
	// place have beside their entries, and returns how many those were.
	RemoveFromSideBoards(t *play.Txn, player string) (int, error)
	// BringBack moves a contest that opened in the future to the present.
	BringBack(*play.Txn, Contest) error
}

// IsOpen reports whether a contest can be entered, and its solution is secret.
// Once it is settled it stays closed, whatever this process's clock says.
func IsOpen(c Contest, now time.Time) bool { return !c.Settled && now.Before(c.ClosesAt) }

// Settle closes a contest for good, now if its time is not yet up.
func Settle(t *play.Txn, host Host, c *Contest) error {
	if c.Settled {
		return nil
	}
	if c.Settled = true; t.Now.Before(c.ClosesAt) {
		c.ClosesAt = t.Now
	}
	if err := t.DB.PutContest(c); err != nil {
		return err
	}
	return host.Settled(t, *c)
}

// Locked returns a contest, read with its place's lock.
func Locked(t *play.Txn, c Contest) (Contest, error) {
	if err := t.DB.Lock(storage.PlaceLock(c.Place)); err != nil {
		return c, err
	}
	return t.DB.Contest(c.ID)
}

// CloseForGood comes before a closed contest's cards or solution are shown. A replica whose clock
// is behind then ranks nothing more either.
func CloseForGood(t *play.Txn, host Host, c Contest) (err error) {
	if c.Settled {
		return nil
	}
	if c, err = Locked(t, c); err != nil {
		return err
	}
	if IsOpen(c, t.Now) { // An admin may have moved the close.
		return play.ErrLocked
	}
	return Settle(t, host, &c)
}

// settleBatch is how many contests one transaction settles.
const settleBatch = 100

// SettleDue settles the contests that find returns, until it returns none.
func SettleDue(ctx context.Context, games *play.Service, host Host, find func(t *play.Txn, limit int) ([]Contest, error)) error {
	for {
		var locks []storage.Lock
		err := games.Read(ctx, play.Actor{}, func(t *play.Txn) error {
			due, err := find(t, settleBatch)
			for _, c := range due {
				locks = append(locks, storage.PlaceLock(c.Place))
			}
			return err
		})
		if err != nil || len(locks) == 0 {
			return err
		}
		err = games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
			due, err := find(t, settleBatch)
			for i := 0; i < len(due) && err == nil; i++ {
				if t.DB.Holds(storage.PlaceLock(due[i].Place)) {
					err = Settle(t, host, &due[i])
				}
			}
			return err
		}, locks...)
		if err != nil {
			return err
		}
	}
}

package storage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spiderbot/engine"
	"spiderbot/storage/internal/txn"
)

// Lock is a right to some records, held until the transaction ends. A write that
// changes a record because of what it has read must take the lock before it reads.
//
// Only PostgreSQL ever waits for one. Both databases refuse a change that lacks
// its lock, so tests on SQLite find that mistake too.
type Lock = txn.Lock

// PlayerLock covers a player's own rows: their games, results, marks, statistics,
// solutions and names and, with the place's shared lock, their entries and totals.
func PlayerLock(player string) Lock { return Lock{Level: txn.OfPlayer, Name: player} }

// GameLock covers a game that no player owns, with its extra records and its seats.
func GameLock(game int64) Lock { return Lock{Level: txn.OfGame, Name: strconv.FormatInt(game, 10)} }

// PlaceLock covers a place's settings, champions and contests with all their
// entries and totals, and which races and shared games are open there. Play in a
// contest shares it.
func PlaceLock(place string) Lock { return Lock{Level: txn.OfPlace, Name: place} }

// ContestLock covers a contest's posts and announcements and, with the place's
// shared lock, whatever hangs on all of its entries: who leads, whether it is
// full, and whether a duel is over.
func ContestLock(contest int64) Lock {
	return Lock{Level: txn.OfContest, Name: strconv.FormatInt(contest, 10)}
}

// DealLock covers the deal with that number, stored or not.
func DealLock(d engine.Difficulty, number int64) Lock {
	return Lock{Level: txn.OfDeal, Name: fmt.Sprint(int(d), "/", number)}
}

func inLockingOrder(locks []Lock) []Lock {
	slices.SortFunc(locks, func(a, b Lock) int { return cmp.Or(cmp.Compare(a.Level, b.Level), strings.Compare(a.Name, b.Name)) })
	return slices.Compact(locks)
}

// Holds reports whether no other write can change what the lock covers. In a
// read, whose snapshot never changes, that is always so.
func (tx *Tx) Holds(l Lock) bool {
	return len(tx.held) == 0 || slices.ContainsFunc(tx.held, func(held Lock) bool {
		return held == txn.Everything || held == l || held.Shared() == l
	})
}

// Lock waits for locks. What was read before may have changed meanwhile.
func (tx *Tx) Lock(locks ...Lock) error {
	wanted := inLockingOrder(slices.DeleteFunc(slices.Clone(locks), tx.Holds))
	if len(wanted) == 0 {
		return nil
	}
	if err := tx.db.Conn.Lock(wanted); err != nil {
		return tx.db.Wrap(err)
	}
	tx.held = append(tx.held, wanted...)
	return nil
}

// needs refuses a change by a write that holds none of these locks.
func (tx *Tx) needs(what string, oneOf ...Lock) error {
	if slices.ContainsFunc(oneOf, tx.Holds) {
		return nil
	}
	return tx.db.Wrap(fmt.Errorf("%s was changed without its lock, which is a bug: see storage.Lock", what))
}

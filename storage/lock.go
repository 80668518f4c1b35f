package storage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spiderbot/engine"
)

// Lock is a right to some records, held until the transaction ends. A write that
// changes a record because of what it has read must take the lock before it reads.
//
// Only PostgreSQL ever waits for one. Both databases refuse a change that lacks
// its lock, so tests on SQLite find that mistake too.
type Lock struct {
	level  lockLevel
	name   string
	shared bool
}

// lockLevel is the order in which locks should be taken, to avoid deadlocks.
type lockLevel int

const (
	ofEverything lockLevel = iota
	ofPlayer
	ofPlace
	ofTable
	ofContest
	ofDeal
	ofPuzzles
	ofWriter    // see postgres_write.go
	ofMigration // see postgres_migrate.go
)

// everything is held alone by [Store.Write], and shared by every other write.
var everything = Lock{level: ofEverything}

// PlayerLock covers a player's own rows: their games, results, marks, statistics,
// solutions and names and, with the place's shared lock, their entries and totals.
func PlayerLock(player string) Lock { return Lock{level: ofPlayer, name: player} }

// TableLock covers a shared table, with its game and its seats.
func TableLock(game int64) Lock { return Lock{level: ofTable, name: strconv.FormatInt(game, 10)} }

// PlaceLock covers a place's settings, champions and contests with all their
// entries and totals, and which races and tables are open there. Play in a
// contest shares it.
func PlaceLock(server string) Lock { return Lock{level: ofPlace, name: server} }

// ContestLock covers a contest's posts and announcements and, with the place's
// shared lock, whatever hangs on all of its entries: who leads, whether it is
// full, and whether a duel is over.
func ContestLock(contest int64) Lock {
	return Lock{level: ofContest, name: strconv.FormatInt(contest, 10)}
}

// DealLock covers the deal with that number, stored or not.
func DealLock(d engine.Difficulty, number int64) Lock {
	return Lock{level: ofDeal, name: fmt.Sprint(int(d), "/", number)}
}

// Shared returns the lock as many may hold it at once. It keeps out only a
// write that wants it alone.
func (l Lock) Shared() Lock {
	l.shared = true
	return l
}

func inLockingOrder(locks []Lock) []Lock {
	slices.SortFunc(locks, func(a, b Lock) int { return cmp.Or(cmp.Compare(a.level, b.level), strings.Compare(a.name, b.name)) })
	return slices.Compact(locks)
}

// Holds reports whether no other write can change what the lock covers. In a
// read, whose snapshot never changes, that is always so.
func (tx *Tx) Holds(l Lock) bool {
	return len(tx.held) == 0 || slices.ContainsFunc(tx.held, func(held Lock) bool {
		return held == everything || held == l || held.Shared() == l
	})
}

// Lock waits for locks. What was read before may have changed meanwhile.
func (tx *Tx) Lock(locks ...Lock) error {
	wanted := inLockingOrder(slices.DeleteFunc(slices.Clone(locks), tx.Holds))
	if len(wanted) == 0 {
		return nil
	}
	if err := tx.conn.lock(wanted); err != nil {
		return tx.wrap(err)
	}
	tx.held = append(tx.held, wanted...)
	return nil
}

// needs refuses a change by a write that holds none of these locks.
func (tx *Tx) needs(what string, oneOf ...Lock) error {
	if slices.ContainsFunc(oneOf, tx.Holds) {
		return nil
	}
	return tx.wrap(fmt.Errorf("%s was changed without its lock, which is a bug: see storage.Lock", what))
}

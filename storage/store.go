// Package storage keeps games, results and settings in SQLite or PostgreSQL. It
// holds all of the project's SQL and none of its game policy.
//
// Everything happens in a transaction: [Store.Read] for a consistent snapshot,
// [Store.Write] or [Store.WriteLocking] for a change that is on disk when the
// call returns.
package storage

import (
	"context"
	"errors"
)

// ErrNotFound reports that a record does not exist.
var ErrNotFound = errors.New("no such record")

// ErrNotSaved marks a write that the database did not take, as when the disk
// is full or another program holds the lock. Nothing was changed.
var ErrNotSaved = errors.New("the change was not saved")

// ErrBusy marks a transaction that never began, since too many were ahead of it.
var ErrBusy = errors.New("the database stayed busy")

// ErrAway marks a failure to reach the database's server.
var ErrAway = errors.New("the database cannot be reached")

// ErrUnconfirmed marks a write that may or may not have been saved: the server
// went away during the commit, and did not come back in time to be asked. Or
// the database's file went during the commit.
var ErrUnconfirmed = errors.New("it is not known whether the change was saved")

// Store is an open database. It is safe for concurrent use.
type Store struct{ db database }

// database is what differs between SQLite and PostgreSQL, outside a transaction.
type database interface {
	read(ctx context.Context, fn func(*Tx) error) error
	write(ctx context.Context, locks []Lock, fn func(*Tx) error) error
	check(ctx context.Context) error
	verify(ctx context.Context) error
	scrub(ctx context.Context) error
	skipUsedIDs()
	close() error
}

// Open opens a database, and brings it to this release's format. It refuses,
// without touching it, one that a newer release wrote.
//
// The path is a PostgreSQL URL or names a SQLite file: see [CheckLocation]. A file is
// created if need be, and copied aside before it is migrated. One that cannot be
// written, or has a table that cannot be read, is refused.
func Open(ctx context.Context, path string) (*Store, error) {
	if err := CanOpen(path); err != nil {
		return nil, err
	}
	if IsURL(path) {
		return openPostgres(ctx, path)
	}
	return openSQLite(ctx, path)
}

// Close closes the database.
func (s *Store) Close() error { return s.db.close() }

// Read runs fn on a consistent snapshot. It never waits for a writer.
func (s *Store) Read(ctx context.Context, fn func(*Tx) error) error { return s.db.read(ctx, fn) }

// Write runs fn in a transaction, and commits it unless fn fails. No other
// write runs meanwhile, in any process.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	return s.write(ctx, []Lock{everything}, fn)
}

// WriteLocking is [Store.Write] for a change that other writes may run beside,
// unless they need the same locks. fn can take more with [Tx.Lock].
//
// fn must be safe to run twice. It is rolled back and run again after a deadlock
// on PostgreSQL, and on SQLite after the failure of a commit that it shared.
func (s *Store) WriteLocking(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	return s.write(ctx, append([]Lock{everything.Shared()}, locks...), fn)
}

func (s *Store) write(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	locks = inLockingOrder(locks)
	return s.db.write(ctx, locks, func(tx *Tx) error {
		tx.held = locks[:len(locks):len(locks)]
		return fn(tx)
	})
}

// Check reports whether a move could be saved now, and if not, why. It commits
// a change which leaves nothing behind. On SQLite it also fails once the
// database is known to be damaged, and if its file is no longer at its path.
func (s *Store) Check(ctx context.Context) error { return s.db.check(ctx) }

// Verify reads the whole of a SQLite database, and reports any damage. So does
// [Store.Check] from then on. Play goes on meanwhile. PostgreSQL is left to its own tools.
func (s *Store) Verify(ctx context.Context) error { return s.db.verify(ctx) }

// Scrub removes the old copies of deleted rows, as far as the database allows.
func (s *Store) Scrub(ctx context.Context) error { return s.db.scrub(ctx) }

// SkipUsedIDs makes the ids of new records skip all that a later state of this
// database may have handed out. Buttons on players' screens hold such ids, and
// nothing in a database says whether it is a restored copy, so a bot calls this
// at every start. It takes effect with the next write, and so cannot stop a
// start on a full disk.
func (s *Store) SkipUsedIDs() { s.db.skipUsedIDs() }

// Package storage keeps games, results and settings in SQLite or PostgreSQL. It
// holds the records and their queries, and no rule of play. The two drivers are
// in internal, and package upkeep has backups, restores and copies.
//
// Everything happens in a transaction: [Store.Read] for a consistent snapshot,
// [Store.WriteAlone] or [Store.Write] for a change that is on disk when the
// call returns.
package storage

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/postgres"
	"spiderbot/storage/internal/sqlite"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// The errors of a transaction.
var (
	// ErrNotFound reports that a record does not exist.
	ErrNotFound = txn.ErrNotFound
	// ErrNotSaved marks a write that the database did not take, as when the disk
	// is full or another program holds the lock. Nothing was changed.
	ErrNotSaved = txn.ErrNotSaved
	// ErrBusy marks a transaction that never began, since too many were ahead of it.
	ErrBusy = txn.ErrBusy
	// ErrAway marks a failure to reach the database's server.
	ErrAway = txn.ErrAway
	// ErrUnconfirmed marks a write that may or may not have been saved: the server
	// went away during the commit, and did not come back in time to be asked. Or
	// the database's file went during the commit.
	ErrUnconfirmed = txn.ErrUnconfirmed
)

// Store is an open database. It is safe for concurrent use.
type Store struct{ db database }

// database is what both drivers do.
type database interface {
	Read(ctx context.Context, fn func(*txn.Tx) error) error
	Write(ctx context.Context, locks []Lock, fn func(*txn.Tx) error) error
	Check(ctx context.Context) error
	Scrub(ctx context.Context) error
	SkipUsedIDs(txn.Guard)
	Close() error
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
	var db database
	var err error
	if IsURL(path) {
		db, err = postgres.Open(ctx, path)
	} else {
		db, err = sqlite.Open(ctx, disk.RealPath(path), migrations.SQLite)
	}
	if err != nil {
		return nil, fmt.Errorf("open database %s: %w", Describe(path), err)
	}
	return &Store{db}, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Read runs fn on a consistent snapshot. It never waits for a writer.
func (s *Store) Read(ctx context.Context, fn func(*Tx) error) error {
	return s.db.Read(ctx, func(tx *txn.Tx) error { return fn(&Tx{db: tx}) })
}

// WriteAlone runs fn in a transaction, and commits it unless fn fails. No other
// write runs meanwhile, in any process.
func (s *Store) WriteAlone(ctx context.Context, fn func(*Tx) error) error {
	return s.write(ctx, []Lock{txn.Everything}, fn)
}

// Write is [Store.WriteAlone] for a change that other writes may run beside,
// unless they need the same locks. fn can take more with [Tx.Lock].
//
// fn must be safe to run twice. It is rolled back and run again after a deadlock
// on PostgreSQL, and on SQLite after the failure of a commit that it shared.
func (s *Store) Write(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	return s.write(ctx, append([]Lock{txn.Everything.Shared()}, locks...), fn)
}

func (s *Store) write(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	locks = inLockingOrder(locks)
	return s.db.Write(ctx, locks, func(tx *txn.Tx) error { return fn(&Tx{db: tx, held: slices.Clip(locks)}) })
}

// Check reports whether a move could be saved now, and if not, why. It commits
// a change which leaves nothing behind. On SQLite it also fails once the
// database is known to be damaged, and if its file is no longer at its path.
func (s *Store) Check(ctx context.Context) error { return s.db.Check(ctx) }

// Scrub removes the old copies of deleted rows, as far as the database allows.
func (s *Store) Scrub(ctx context.Context) error { return s.db.Scrub(ctx) }

// SkipUsedIDs makes the ids of new records skip all that a later state of this
// database may have handed out. Buttons on players' screens hold such ids, and
// nothing in a database says whether it is a restored copy, so a bot calls this
// at every start. It takes effect with the next write, and so cannot stop a
// start on a full disk.
//
// After a restore, now decides which contests are still open and when waiting
// jobs are due. The ids follow the real clock.
func (s *Store) SkipUsedIDs(now func() time.Time) {
	s.db.SkipUsedIDs(func(tx *txn.Tx, restored bool) error { return guardSecrets(tx, restored, now()) })
}

// Term is one spell of a process as the leader.
type Term = postgres.Term

// Lead calls lead whenever this process is elected, until ctx ends or lead fails.
// lead's context ends when ctx does, or when another process is found to have
// taken over. That happens once the leader has been silent for lease.
//
// SQLite has no election: lead is called at once.
func (s *Store) Lead(ctx context.Context, lease time.Duration, log *slog.Logger, lead func(context.Context, *Term) error) error {
	if server, ok := s.db.(*postgres.Database); ok {
		return server.Lead(ctx, lease, log, lead)
	}
	return lead(ctx, new(Term))
}

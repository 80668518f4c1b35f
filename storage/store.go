// Package storage keeps games, results and settings in SQLite. It holds all of
// the project's SQL and none of its game policy.
//
// Everything happens in a transaction: [Store.Read] for a consistent snapshot,
// [Store.Write] for a change that is on disk when the call returns.
package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// ErrNotFound reports that a record does not exist.
var ErrNotFound = errors.New("no such record")

// ErrNotSaved marks a write that the database did not take, as when the disk
// is full or another program holds the lock. Nothing was changed.
var ErrNotSaved = errors.New("the change was not saved")

// Store is an open database. It is safe for concurrent use.
type Store struct {
	writer *pool // one connection, so writers queue here and not on SQLite's lock
	reader *pool
}

// Open opens the database at path, creating it if need be, and brings it to
// this release's format. It copies a database aside before it migrates it, and
// refuses, without touching it, one that a newer release wrote.
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := open(ctx, path, migrations())
	if err != nil {
		return nil, fmt.Errorf("open database %s: %w", path, err)
	}
	return s, nil
}

// createPrivate makes an empty file that only its owner can read, and fails if
// there is one. SQLite gives its side files the same mode.
func createPrivate(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// Close closes the database.
func (s *Store) Close() error {
	// The writer goes last, since only it can fold the log into the main file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// Check reports whether the database can be read, and locked for writing.
func (s *Store) Check(ctx context.Context) error {
	return s.Write(ctx, func(tx *Tx) error {
		_, err := tx.count(`SELECT COUNT(*) FROM (SELECT 1 FROM players LIMIT 1)`)
		return err
	})
}

// Read runs fn on a consistent snapshot. It never waits for a writer.
func (s *Store) Read(ctx context.Context, fn func(*Tx) error) error {
	return s.reader.transact(ctx, nil, fn)
}

// Write runs fn in a transaction, and commits it unless fn fails.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	return s.writer.transact(ctx, ErrNotSaved, fn)
}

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
	"io/fs"
	"os"
	"sync/atomic"
)

// ErrNotFound reports that a record does not exist.
var ErrNotFound = errors.New("no such record")

// ErrNotSaved marks a write that the database did not take, as when the disk
// is full or another program holds the lock. Nothing was changed.
var ErrNotSaved = errors.New("the change was not saved")

// ErrBusy marks a transaction that never began, since too many were ahead of it.
var ErrBusy = errors.New("the database stayed busy")

// Store is an open database. It is safe for concurrent use.
type Store struct {
	writer *pool // one connection, so writers queue here and not on SQLite's lock
	reader *pool

	file      fs.FileInfo // the file that was opened, whatever is at its path now
	troubles  troubles
	idsToSkip atomic.Bool // the next write must first do skipUsedIDs
	counted   atomic.Bool // it is among openHere
}

// Open opens the database at path, creating it if need be, and brings it to
// this release's format. It copies a database aside before it migrates it, and
// refuses, without touching it, one that a newer release wrote. It also refuses
// one that cannot be written, or has a table that cannot be read.
func Open(ctx context.Context, path string) (*Store, error) {
	if err := CanOpen(path); err != nil {
		return nil, err
	}
	s, err := openChecked(ctx, realPath(path))
	if err != nil {
		return nil, fmt.Errorf("open database %s: %w", path, err)
	}
	return s, nil
}

func openChecked(ctx context.Context, path string) (*Store, error) {
	countStore(path, 1)
	s, err := open(ctx, path, migrations())
	if err != nil {
		countStore(path, -1)
		return nil, explain(path, err)
	}
	s.counted.Store(true)
	if s.file, err = os.Stat(path); err == nil {
		err = s.Read(ctx, (*Tx).readEachTable)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error {
	if s.counted.Swap(false) {
		defer countStore(s.writer.path, -1)
	}
	// The writer goes last, since only it can fold the log into the main file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// Read runs fn on a consistent snapshot. It never waits for a writer.
func (s *Store) Read(ctx context.Context, fn func(*Tx) error) error {
	err := s.reader.transact(ctx, nil, fn)
	s.troubles.note(err)
	return err
}

// Write runs fn in a transaction, and commits it unless fn fails.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	err := s.skipIDsIfAsked(ctx)
	if err == nil {
		err = s.writer.transact(ctx, ErrNotSaved, fn)
	}
	s.troubles.note(err)
	return err
}

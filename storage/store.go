// Package storage keeps games, results and settings in SQLite. It holds all of
// the project's SQL and none of its game policy.
//
// Everything happens in a transaction: [Store.Read] for a consistent snapshot,
// [Store.Write] for a change that is on disk when the call returns.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	_ "modernc.org/sqlite" // registers the "sqlite" driver
)

// ErrNotFound reports that a record does not exist.
var ErrNotFound = errors.New("no such record")

// ErrNotSaved marks a write that the database did not take, as when the disk
// is full or another program holds the lock. Nothing was changed.
var ErrNotSaved = errors.New("the change was not saved")

const (
	// lockWait is how long SQLite waits for another process's lock, and
	// queueWait how long a transaction waits for a connection. Together they
	// bound the time until a player hears that a move was not saved.
	lockWait  = "busy_timeout(2000)"
	queueWait = 4 * time.Second
	readers   = 4
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	writer *pool // one connection, so writers queue here and not on SQLite's lock
	reader *pool
}

// pool is connections with a fair queue for them. database/sql serves its
// waiters at random, which under load keeps some five times as long as the rest.
type pool struct {
	*sql.DB
	turns chan struct{}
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

func connect(path string, connections int, params url.Values) (*pool, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	params["_pragma"] = append([]string{lockWait}, params["_pragma"]...)
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(absolute)}).EscapedPath()+"?"+params.Encode())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{db, make(chan struct{}, connections)}, nil
}

func connectWriter(path string) (*pool, error) {
	return connect(path, 1, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {
			"journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)",
			"secure_delete(1)", // a player's deleted data is overwritten, not only unlinked
			"journal_size_limit(16777216)",
		},
	})
}

func connectReader(path string, connections int) (*pool, error) {
	return connect(path, connections, url.Values{"mode": {"ro"}})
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

// transact lets ctx end only the wait for a turn. A transaction that has begun
// runs to its end, so that its error always tells whether it committed.
func (p *pool) transact(ctx context.Context, kind error, fn func(*Tx) error) (err error) {
	tx := &Tx{kind: kind}
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return tx.wrap(ctx.Err())
	case <-time.After(queueWait):
		return tx.wrap(errors.New("the database stayed busy"))
	}
	if tx.tx, err = p.Begin(); err != nil {
		return tx.wrap(err)
	}
	defer func() { _ = tx.tx.Rollback() }() // For a failure or a panic in fn; after a commit it does nothing.
	if err := fn(tx); err != nil {
		return err
	}
	return tx.wrap(tx.tx.Commit())
}

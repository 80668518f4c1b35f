// Package sqlite is the driver for a database in a file, and for the copies that are made of one.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync/atomic"

	"spiderbot/storage/internal/txn"
)

// File is a database in a file. It has one writer, and so needs no locks.
type File struct {
	writer *pool // one connection, so writers queue here and not on SQLite's lock
	reader *pool

	files    *openFiles // nil while it is being opened
	troubles troubles
	guard    atomic.Pointer[txn.Guard] // set while the next write must first skip ids
	counted  atomic.Bool               // it is among openHere

	notes               progressNotes // nil unless its progress is tracked
	writes, writesNoted atomic.Int64  // commits so far, and how many of them the notes cover
}

// Open opens the database at a real path, and applies the files of migrations that it lacks.
func Open(ctx context.Context, path string, files fs.FS) (*File, error) {
	countOpen(path, 1)
	s, err := open(ctx, path, files)
	if err != nil {
		countOpen(path, -1)
		return nil, explain(path, err)
	}
	s.counted.Store(true)
	err = s.Read(ctx, func(tx *txn.Tx) (err error) {
		if err = readEachTable(tx); err == nil {
			s.files, err = watchFiles(path, tx)
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *File) Close() error {
	if s.counted.Swap(false) {
		defer countOpen(s.writer.path, -1)
		if loss := s.files.check(); loss != nil && s.files.overwritten() {
			return loss // Closing would write the log into whatever the file now holds.
		} else if loss != nil {
			s.emptyLog(context.Background())
		}
	}
	// The writer goes last, since only it can fold the log into the main file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// Read runs fn on a snapshot.
func (s *File) Read(ctx context.Context, fn func(*txn.Tx) error) error {
	from := s.reader
	if s.files.knownLoss() != nil {
		from = s.writer // A new reader would open whatever is at the path now.
	}
	err := from.transact(ctx, nil, fn)
	s.troubles.note(err)
	return err
}

// Write calls a change saved only if the files are still in place after its commit.
func (s *File) Write(ctx context.Context, locks []txn.Lock, fn func(*txn.Tx) error) error {
	if loss := s.files.check(); loss != nil {
		return fmt.Errorf("%w: %w", txn.ErrNotSaved, loss)
	}
	err := s.commit(ctx, locks, func(tx *txn.Tx) error {
		if loss := s.files.knownLoss(); loss != nil { // It was found while this waited for its turn.
			return tx.Wrap(loss)
		}
		return fn(tx)
	})
	if loss := s.files.check(); loss != nil && err == nil {
		return fmt.Errorf("%w: %w", txn.ErrUnconfirmed, loss)
	}
	return err
}

func (s *File) commit(ctx context.Context, locks []txn.Lock, fn func(*txn.Tx) error) error {
	err := s.skipIDsIfAsked(ctx)
	switch {
	case err != nil:
	case slices.Contains(locks, txn.Everything): // It may be long, and need not be safe to run twice.
		err = s.writer.transact(ctx, txn.ErrNotSaved, fn)
	default:
		err = s.writer.writeInGroup(ctx, fn)
	}
	if err == nil {
		s.writes.Add(1)
	}
	s.troubles.note(err)
	return err
}

// Scrub empties the write-ahead log, in which old copies of deleted rows linger.
// It does nothing while a long read, such as a backup, still needs the log.
func (s *File) Scrub(ctx context.Context) error {
	if loss := s.files.check(); loss != nil {
		return loss
	}
	// Only once all of the log is in the main file will truncating it not wait.
	var busy, frames, copied int
	err := s.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &frames, &copied)
	if err != nil || frames == 0 || copied < frames {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

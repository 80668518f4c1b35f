package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
)

// sqliteFile is a database in a file. It has one writer, and so needs no locks.
type sqliteFile struct {
	writer *sqlitePool // one connection, so writers queue here and not on SQLite's lock
	reader *sqlitePool

	files     *openFiles // nil while it is being opened
	troubles  troubles
	idsToSkip atomic.Bool // the next write must first do skipUsedIDs
	counted   atomic.Bool // it is among openHere

	notes               progressNotes // nil unless its progress is tracked
	writes, writesNoted atomic.Int64  // commits so far, and how many of them the notes cover
}

func openSQLite(ctx context.Context, path string) (*Store, error) {
	s, err := openChecked(ctx, realPath(path))
	if err != nil {
		return nil, fmt.Errorf("open database %s: %w", path, err)
	}
	return &Store{s}, nil
}

func openChecked(ctx context.Context, path string) (*sqliteFile, error) {
	countStore(path, 1)
	s, err := open(ctx, path, migrations())
	if err != nil {
		countStore(path, -1)
		return nil, explain(path, err)
	}
	s.counted.Store(true)
	err = s.read(ctx, func(tx *Tx) (err error) {
		if err = tx.readEachTable(); err == nil {
			s.files, err = watchFiles(path, tx)
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *sqliteFile) close() error {
	if s.counted.Swap(false) {
		defer countStore(s.writer.path, -1)
		if loss := s.files.check(); loss != nil && s.files.overwritten() {
			return loss // Closing would write the log into whatever the file now holds.
		} else if loss != nil {
			s.emptyLog(context.Background())
		}
	}
	// The writer goes last, since only it can fold the log into the main file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}

func (s *sqliteFile) read(ctx context.Context, fn func(*Tx) error) error {
	pool := s.reader
	if s.files.knownLoss() != nil {
		pool = s.writer // A new reader would open whatever is at the path now.
	}
	err := pool.transact(ctx, nil, fn)
	s.troubles.note(err)
	return err
}

// write calls a change saved only if the files are still in place after its commit.
func (s *sqliteFile) write(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	if loss := s.files.check(); loss != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, loss)
	}
	err := s.commit(ctx, locks, func(tx *Tx) error {
		if loss := s.files.knownLoss(); loss != nil { // It was found while this waited for its turn.
			return tx.wrap(loss)
		}
		return fn(tx)
	})
	if loss := s.files.check(); loss != nil && err == nil {
		return fmt.Errorf("%w: %w", ErrUnconfirmed, loss)
	}
	return err
}

func (s *sqliteFile) commit(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	err := s.skipIDsIfAsked(ctx)
	switch {
	case err != nil:
	case slices.Contains(locks, everything): // It may be long, and need not be safe to run twice.
		err = s.writer.transact(ctx, ErrNotSaved, fn)
	default:
		err = s.writer.writeInGroup(ctx, fn)
	}
	if err == nil {
		s.writes.Add(1)
	}
	s.troubles.note(err)
	return err
}

// scrub empties the write-ahead log, in which old copies of deleted rows linger.
// It does nothing while a long read, such as a backup, still needs the log.
func (s *sqliteFile) scrub(ctx context.Context) error {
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

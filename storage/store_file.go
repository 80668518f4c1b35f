package storage

import (
	"context"
	"errors"

	"spiderbot/storage/internal/sqlite"
)

// These methods of a Store are for a SQLite database.

// ErrOverwritten marks a database whose own file was written over, so that nothing of it is left to save.
var ErrOverwritten = sqlite.ErrOverwritten

// Verify reads the whole of a SQLite database, and reports any damage. So does
// [Store.Check] from then on. Play goes on meanwhile. PostgreSQL is left to its own tools.
func (s *Store) Verify(ctx context.Context) error {
	if file, ok := s.db.(*sqlite.File); ok {
		return file.Verify(ctx)
	}
	return nil
}

// Lost reports that a SQLite database's files have been moved, replaced, deleted
// or overwritten since it was opened. From then on every write fails.
func (s *Store) Lost() error {
	if file, ok := s.db.(*sqlite.File); ok {
		return file.Lost()
	}
	return nil
}

// Rescue saves a database that is [Store.Lost] to a new file, and returns its
// path. The copy has every write that was answered as saved. It goes in the
// database's folder, made again if need be, or else in otherFolder if that is given.
func (s *Store) Rescue(otherFolder string) (string, error) {
	if file, ok := s.db.(*sqlite.File); ok && file.Lost() != nil {
		return file.Rescue(otherFolder)
	}
	return "", errors.New("the database needs no rescue")
}

// TrackProgress lets a plain copy of a SQLite database be known for a restore
// when it is put back. A bot calls it before its first write, and then calls
// note often, and once more before it closes the Store. note writes a small file
// beside the database and, if it is not empty, in otherFolder. It does nothing
// if nothing has been written since the last time.
func (s *Store) TrackProgress(ctx context.Context, otherFolder string) (note func(context.Context) error, err error) {
	if file, ok := s.db.(*sqlite.File); ok {
		return file.TrackProgress(ctx, otherFolder)
	}
	return nil, errors.New("only a SQLite database has its progress noted")
}

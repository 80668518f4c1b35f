package storage

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// trialWrite is more bytes than a move or a new game writes.
	trialWrite = 64 << 10
	// failureMemory is how long a failed write fails the health check, if its
	// cause is one that the trial write would not meet.
	failureMemory = time.Minute
)

// troubles is what a Store's transactions have run into.
type troubles struct {
	mu       sync.Mutex
	damage   error // which does not mend itself
	failure  error
	failedAt time.Time
}

func (t *troubles) note(err error) {
	if err == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch code := resultCode(err); {
	case errors.Is(err, errDamaged), code == sqlite3.SQLITE_NOTADB:
		t.damage = err
	case code == sqlite3.SQLITE_ERROR, code == sqlite3.SQLITE_CONSTRAINT:
		if errors.Is(err, ErrNotSaved) {
			t.failure, t.failedAt = err, time.Now()
		}
	}
}

func (t *troubles) current() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.damage == nil && time.Since(t.failedAt) < failureMemory {
		return t.failure
	}
	return t.damage
}

// check makes a trial write, unless the database is known to be unusable.
func (s *sqliteFile) check(ctx context.Context) error {
	if loss := s.files.check(); loss != nil {
		return fmt.Errorf("%w, so no move is saved: see the log", loss)
	}
	if err := s.troubles.current(); err != nil {
		return err
	}
	return s.write(ctx, nil, func(tx *Tx) error {
		filler := strings.Repeat("-", trialWrite/2) // The row's index holds it a second time.
		if _, err := tx.FirstSight(filler, time.Now()); err != nil {
			return err
		}
		return tx.exec(`DELETE FROM requests WHERE id = ?`, filler)
	})
}

func (s *sqliteFile) verify(ctx context.Context) error {
	db, err := connectReader(s.writer.path, 1)
	if err != nil {
		return err
	}
	err = verify(ctx, db, "quick_check")
	s.troubles.note(err)
	return errors.Join(err, db.Close())
}

// verify runs SQLite's quick_check, which reads every page, or its
// integrity_check, which also compares each index with its table.
func verify(ctx context.Context, db *sqlitePool, check string) error {
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA `+check+`(1)`).Scan(&verdict); err != nil {
		return explain(db.path, err)
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", errDamaged, strings.Join(strings.Fields(strings.TrimPrefix(verdict, "*** in database main ***")), " "))
	}
	return nil
}

// readEachTable finds a table that cannot be read at all, in a time that does
// not grow with the database.
func (tx *Tx) readEachTable() error {
	names, err := tx.words(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
	for _, name := range names {
		quoted := `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		if _, err := tx.count(`SELECT COUNT(*) FROM (SELECT 1 FROM ` + quoted + ` NOT INDEXED LIMIT 1)`); err != nil {
			return fmt.Errorf("table %s: %w", name, err)
		}
	}
	return err
}

package sqlite

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"spiderbot/storage/internal/txn"
)

const (
	// trialWrite is more bytes than a move or a new game writes.
	trialWrite = 64 << 10
	// failureMemory is how long a failed write fails the health check, if its
	// cause is one that the trial write would not meet.
	failureMemory = time.Minute
)

// troubles is what a File's transactions have run into.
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
		if errors.Is(err, txn.ErrNotSaved) {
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

// Check makes a trial write, unless the database is known to be unusable.
func (s *File) Check(ctx context.Context) error {
	if loss := s.files.check(); loss != nil {
		return fmt.Errorf("%w, so no move is saved: see the log", loss)
	}
	if err := s.troubles.current(); err != nil {
		return err
	}
	return s.Write(ctx, nil, func(tx *txn.Tx) error {
		filler := strings.Repeat("-", trialWrite/2) // The row's index holds it a second time.
		if err := tx.Exec(`INSERT INTO once_keys (id, seen_at) VALUES (?, 0)`, filler); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM once_keys WHERE id = ?`, filler)
	})
}

// Verify reads every page, and remembers any damage.
func (s *File) Verify(ctx context.Context) error {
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
func verify(ctx context.Context, db *pool, check string) error {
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
func readEachTable(tx *txn.Tx) error {
	names, err := tx.Words(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
	for _, name := range names {
		quoted := `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		if _, err := tx.Count(`SELECT COUNT(*) FROM (SELECT 1 FROM ` + quoted + ` NOT INDEXED LIMIT 1)`); err != nil {
			return fmt.Errorf("table %s: %w", name, err)
		}
	}
	return err
}

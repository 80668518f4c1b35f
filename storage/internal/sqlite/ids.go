package sqlite

import (
	"context"
	"errors"
	"time"

	"spiderbot/storage/internal/txn"
)

// SkipUsedIDs has the next write skip ids first, and run guard.
func (s *File) SkipUsedIDs(guard txn.Guard) { s.guard.Store(&guard) }

// skipIDsIfAsked may skip twice if two writers begin together, which does no harm.
func (s *File) skipIDsIfAsked(ctx context.Context) error {
	if s.guard.Load() == nil {
		return nil
	}
	err := s.writer.transact(ctx, txn.ErrNotSaved, func(tx *txn.Tx) error {
		guard := s.guard.Load()
		if guard == nil {
			return nil
		}
		restored, err := isRestored(tx, s.notes)
		if err != nil {
			return err
		}
		return errors.Join(clearMark(tx), (*guard)(tx, restored), skipUsedIDs(tx, time.Now()))
	})
	if err == nil {
		s.guard.Store(nil)
	}
	return err
}

// skipUsedIDs moves every AUTOINCREMENT sequence on, and the count of progress.
func skipUsedIDs(tx *txn.Tx, now time.Time) error {
	err := tx.Exec(`INSERT INTO sqlite_sequence (name, seq) SELECT name, 0
		FROM (SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%' UNION SELECT ?)
		WHERE name NOT IN (SELECT name FROM sqlite_sequence)`, progressSequence)
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE sqlite_sequence SET seq = CASE WHEN seq < ?1 THEN ?1 ELSE seq + ?2 END WHERE name <> 'goose_db_version'`,
		now.Sub(txn.IDEpoch).Milliseconds(), txn.IDLeap())
}

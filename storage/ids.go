package storage

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// idEpoch is when the clock that ids follow stood at zero.
var idEpoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// idLeap is more ids than one run of the bot hands out.
const idLeap = 1 << 30

func (s *sqliteFile) skipUsedIDs() { s.idsToSkip.Store(true) }

// skipIDsIfAsked may skip twice if two writers begin together, which does no harm.
func (s *sqliteFile) skipIDsIfAsked(ctx context.Context) error {
	if !s.idsToSkip.Load() {
		return nil
	}
	err := s.writer.transact(ctx, ErrNotSaved, func(tx *Tx) error {
		if !s.idsToSkip.Load() {
			return nil
		}
		restored, err := tx.isRestored(s.notes)
		if err != nil {
			return err
		}
		return errors.Join(tx.clearMark(), tx.guardSecrets(restored, time.Now()), tx.skipUsedIDs(time.Now()))
	})
	if err == nil {
		s.idsToSkip.Store(false)
	}
	return err
}

// skipUsedIDs moves every AUTOINCREMENT sequence on, and the count of progress.
//
// A sequence moves up to the number of milliseconds since idEpoch, which grows
// faster than ids are used. One that is there already shows that the clock is
// or was wrong. It takes a long leap of random length, so that two runs from
// one copy do not land together.
func (tx *Tx) skipUsedIDs(now time.Time) error {
	err := tx.exec(`INSERT INTO sqlite_sequence (name, seq) SELECT name, 0
		FROM (SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%' UNION SELECT ?)
		WHERE name NOT IN (SELECT name FROM sqlite_sequence)`, progressSequence)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE sqlite_sequence SET seq = CASE WHEN seq < ?1 THEN ?1 ELSE seq + ?2 END WHERE name <> 'goose_db_version'`,
		now.Sub(idEpoch).Milliseconds(), idLeap+rand.Int64N(4*idLeap))
}

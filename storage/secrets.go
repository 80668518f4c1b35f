package storage

import "time"

// guardSecrets runs before the first write of a bot, and on PostgreSQL again
// whenever the server has been replaced. The database may then be an older copy
// of itself, and players may have seen cards that it takes to be secret.
//
// Not every restore can be noticed, so the spare secret deals and puzzles are
// always thrown away. After a restore that was noticed, the contests that had
// not closed are marked too, see [Day.Restored], and an open day gets a new puzzle.
func (tx *Tx) guardSecrets(restored bool, now time.Time) error {
	statements := []string{
		`DELETE FROM deals WHERE spare = 1 AND number IS NULL`,
		`DELETE FROM puzzles WHERE spare = 1`,
	}
	if err := tx.each(statements); err != nil || !restored {
		return err
	}
	return tx.each([]string{
		`UPDATE puzzles SET day_id = NULL WHERE day_id IN (SELECT id FROM days WHERE settled = 0 AND closes_at > ?1)`,
		`UPDATE days SET restored = 1, edit_at = ?1 WHERE settled = 0`,
		`UPDATE servers SET due_at = ?1 WHERE due_at > ?1`,
	}, (*instant)(&now))
}

package storage

import (
	"time"

	"spiderbot/storage/internal/txn"
)

// guardSecrets runs before the first write of a bot, and on PostgreSQL again
// whenever the server has been replaced. The database may then be an older copy
// of itself, and players may have seen cards that it takes to be secret.
//
// Not every restore can be noticed, so the spare secret deals and puzzles are
// always thrown away. After a restore that was noticed, the contests that had
// not closed are marked too, see [Contest.Restored], and an open day gets a new puzzle.
// Every browser is signed out, since the copy may be from before a player did that.
func guardSecrets(db *txn.Tx, restored bool, now time.Time) error {
	tx := &Tx{db: db}
	statements := []string{
		`DELETE FROM deals WHERE spare = 1 AND number IS NULL`,
		`DELETE FROM puzzles WHERE spare = 1`,
	}
	if err := tx.db.Each(statements); err != nil || !restored {
		return err
	}
	err := tx.db.Each([]string{
		`UPDATE puzzles SET contest_id = NULL WHERE contest_id IN (SELECT id FROM contests WHERE settled = 0 AND closes_at > ?1)`,
		`UPDATE contests SET restored = 1 WHERE settled = 0`,
		`UPDATE players SET pass = 0 WHERE pass <> 0`,
	}, (*instant)(&now))
	if err != nil {
		return err
	}
	return tx.WakeJobsAfter(now, now)
}

package storage

import (
	"crypto/sha256"
	"fmt"
	"time"
)

// An attempt is the record that a message may have gone to Discord. It is a row
// of requests, which like the others says only when an id was first seen.
const attemptPrefix = "attempt "

// attemptID hashes the nonce, which may hold a player's id.
func attemptID(nonce string) string {
	return fmt.Sprintf("%s%x", attemptPrefix, sha256.Sum256([]byte(nonce)))
}

// Attempt records that the message with this nonce is about to be sent. It
// returns the time of the first attempt, or zero if this is the first.
func (tx *Tx) Attempt(nonce string, now time.Time) (earlier time.Time, err error) {
	first, err := tx.FirstSight(attemptID(nonce), now)
	if err == nil && !first {
		err = tx.scan([]any{(*instant)(&earlier)}, `SELECT COALESCE(MIN(seen_at), 0) FROM requests WHERE id = ?`, attemptID(nonce))
	}
	return earlier, err
}

// ForgetAttempts is for a message whose fate is known.
func (tx *Tx) ForgetAttempts(nonce string) error {
	return tx.exec(`DELETE FROM requests WHERE id = ?`, attemptID(nonce))
}

// HastenPosts makes the daily posts and notices that would fall due by limit due now.
func (tx *Tx) HastenPosts(now, limit time.Time) error {
	return tx.each([]string{
		`UPDATE servers SET due_at = ?1 WHERE posting = 1 AND removed_at = 0 AND due_at > ?1 AND due_at <= ?2`,
		`UPDATE notices SET due_at = ?1 WHERE due_at > 0 AND due_at > ?1 AND due_at <= ?2`,
	}, (*instant)(&now), (*instant)(&limit))
}

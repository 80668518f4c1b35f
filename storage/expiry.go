package storage

import "time"

// Once records a key, and reports whether it is new: whether it was not recorded
// within that long of now.
func (tx *Tx) Once(key string, now time.Time, within time.Duration) (bool, error) {
	changed, err := tx.db.Change(`INSERT INTO once_keys (id, seen_at) VALUES (?1, ?2)
		ON CONFLICT (id) DO UPDATE SET seen_at = ?2 WHERE ABS(once_keys.seen_at - ?2) >= ?3`, key, (*instant)(&now), (*span)(&within))
	return changed > 0, err
}

// Expire removes the keys of [Tx.Once] and the solutions from before these times.
func (tx *Tx) Expire(keys, solutions time.Time) error {
	return tx.db.Each([]string{`DELETE FROM once_keys WHERE seen_at < ?1`, `DELETE FROM solutions WHERE made_at < ?2`},
		(*instant)(&keys), (*instant)(&solutions))
}

// TrustedTime returns the latest time that deletions may rely on. Until one has
// been stored, that is when a place was last used, or zero if none has been.
func (tx *Tx) TrustedTime() (t time.Time, err error) {
	err = tx.db.Scan([]any{(*instant)(&t)}, `SELECT COALESCE((SELECT trusted_at FROM clock), (SELECT MAX(used_at) FROM places), 0)`)
	return t, err
}

// SetTrustedTime stores what [Tx.TrustedTime] returns.
func (tx *Tx) SetTrustedTime(t time.Time) error {
	return tx.db.Exec(`INSERT INTO clock (name, trusted_at) VALUES ('host', ?1) ON CONFLICT (name) DO UPDATE SET trusted_at = ?1`, (*instant)(&t))
}

package storage

import "time"

// Expiry holds the cutoff time for each kind of short-lived record.
type Expiry struct {
	Requests  time.Time
	Attempts  time.Time
	Solutions time.Time
}

// Expire removes short-lived records.
func (tx *Tx) Expire(e Expiry) error {
	return tx.each([]string{
		`DELETE FROM requests WHERE seen_at < ?1 AND (id NOT LIKE '` + attemptPrefix + `%' OR seen_at < ?2)`,
		`DELETE FROM solutions WHERE made_at < ?3`,
	}, (*instant)(&e.Requests), (*instant)(&e.Attempts), (*instant)(&e.Solutions))
}

// TrustedTime returns the latest time that deletions may rely on. Until one has
// been stored, that is when a place was last used, or zero if none has been.
func (tx *Tx) TrustedTime() (t time.Time, err error) {
	err = tx.scan([]any{(*instant)(&t)}, `SELECT COALESCE((SELECT trusted_at FROM clock), (SELECT MAX(used_at) FROM servers), 0)`)
	return t, err
}

// SetTrustedTime stores what [Tx.TrustedTime] returns.
func (tx *Tx) SetTrustedTime(t time.Time) error {
	return tx.exec(`INSERT INTO clock (name, trusted_at) VALUES ('host', ?1) ON CONFLICT (name) DO UPDATE SET trusted_at = ?1`, (*instant)(&t))
}

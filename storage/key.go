package storage

import "crypto/rand"

// WebKey returns the key that signs the web board's tokens, or "" if none has been made.
func (tx *Tx) WebKey() (string, error) {
	keys, err := tx.db.Words(`SELECT secret FROM signing_keys WHERE name = 'web'`)
	if len(keys) == 0 {
		return "", err
	}
	return keys[0], err
}

// MakeWebKey makes that key, unless there is one. It has 260 random bits.
func (tx *Tx) MakeWebKey() error {
	return tx.db.Exec(`INSERT INTO signing_keys (name, secret) VALUES ('web', ?) ON CONFLICT (name) DO NOTHING`, rand.Text()+rand.Text())
}

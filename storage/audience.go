package storage

// MakeGamePrivate records that a game has no public board any more.
func (tx *Tx) MakeGamePrivate(id int64) error {
	return tx.exec(`UPDATE games SET public_in = '' WHERE id = ?`, id)
}

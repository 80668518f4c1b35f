package storage

import "spiderbot/storage/internal/txn"

// SQL lets a test run statements of its own.
func (tx *Tx) SQL() *txn.Tx { return tx.db }

// Jobs returns the whole outbox.
func (tx *Tx) Jobs() ([]Job, error) { return all[Job](tx, outbox.selectFrom()+`ORDER BY `+jobColumns) }

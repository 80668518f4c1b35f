package sqlite

import (
	"context"
	"errors"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// Inspect checks the whole of the database at path, and returns its format: zero if
// it is yet to be set up. It changes nothing, and a bot may be running on it.
func Inspect(ctx context.Context, path string) (int64, error) {
	if err := CheckFiles(path); err != nil || disk.SizeOf(path) == 0 {
		return 0, err
	}
	if err := checkReadable(path); err != nil {
		return 0, err
	}
	db, err := connectUntouched(path)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	current, err := format(ctx, db)
	switch {
	case err != nil || current == 0:
		return 0, explain(path, err)
	case current > migrations.Latest:
		return current, migrations.TooNew(current, migrations.Latest)
	}
	return current, verify(ctx, db, "integrity_check")
}

// Peek runs fn on a snapshot of the database at path, and makes no file beside it.
func Peek(ctx context.Context, path string, fn func(*txn.Tx) error) error {
	db, err := connectUntouched(path)
	if err != nil {
		return err
	}
	return errors.Join(db.transact(ctx, nil, fn), db.Close())
}

// IsRestored reports whether the database at path is a backup, or an older copy, that no bot has run on.
func IsRestored(ctx context.Context, path string) (restored bool, err error) {
	notes, err := notesOf(ctx, path, "")
	if err != nil {
		return false, err
	}
	err = Peek(ctx, path, func(tx *txn.Tx) error {
		restored, err = isRestored(tx, notes)
		return err
	})
	return restored, err
}

package storage

import (
	"context"
	"errors"
	"net/url"
)

// Every copy that the bot makes of a SQLite database has user_version 1 in its
// header. So the bot knows a restored backup however it was put in place.

// markAsCopy marks a file that no program has open.
func markAsCopy(ctx context.Context, path string) error {
	db, err := connect(path, 1, url.Values{"_pragma": {"journal_mode(OFF)"}})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `PRAGMA user_version = 1`)
	return errors.Join(err, db.Close())
}

// takeCopyMark reports whether the database is marked as a copy, and clears the mark.
func (tx *Tx) takeCopyMark() (marked bool, err error) {
	if err := tx.scan([]any{&marked}, `SELECT user_version = 1 FROM pragma_user_version`); err != nil || !marked {
		return false, err
	}
	return true, tx.exec(`PRAGMA user_version = 0`)
}

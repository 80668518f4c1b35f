package storage

import (
	"context"
	"errors"
	"fmt"
	"net/url"
)

// mark is what the bot writes in the header of each copy that it makes of a
// SQLite database, as its user_version. So the bot knows a restored backup
// on any machine. Other copies are known by [Store.TrackProgress].
type mark int

const (
	unmarked mark = iota
	// backupMark is for a copy that lacks whatever was played after it was made.
	backupMark
	// rescueMark is for a copy after which nothing was played: see [Store.Rescue].
	rescueMark
)

// markCopy marks a file that no program has open.
func markCopy(ctx context.Context, path string, m mark) error {
	db, err := connect(path, 1, url.Values{"_pragma": {"journal_mode(OFF)"}})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprint(`PRAGMA user_version = `, m))
	return errors.Join(err, db.Close())
}

func (tx *Tx) mark() (m mark, err error) {
	err = tx.scan([]any{&m}, `SELECT user_version FROM pragma_user_version`)
	return m, err
}

func (tx *Tx) clearMark() error {
	if m, err := tx.mark(); err != nil || m == unmarked {
		return err
	}
	return tx.exec(`PRAGMA user_version = 0`)
}

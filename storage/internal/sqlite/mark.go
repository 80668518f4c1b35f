package sqlite

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"spiderbot/storage/internal/txn"
)

// mark is what the bot writes in the header of each copy that it makes of a
// SQLite database, as its user_version. So the bot knows a restored backup
// on any machine. Other copies are known by [File.TrackProgress].
type mark int

const (
	unmarked mark = iota
	// backupMark is for a copy that lacks whatever was played after it was made.
	backupMark
	// rescueMark is for a copy after which nothing was played: see [File.Rescue].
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

func markOf(tx *txn.Tx) (m mark, err error) {
	err = tx.Scan([]any{&m}, `SELECT user_version FROM pragma_user_version`)
	return m, err
}

func clearMark(tx *txn.Tx) error {
	if m, err := markOf(tx); err != nil || m == unmarked {
		return err
	}
	return tx.Exec(`PRAGMA user_version = 0`)
}

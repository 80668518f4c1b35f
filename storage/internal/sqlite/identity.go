package sqlite

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	sqlite3 "modernc.org/sqlite/lib"

	"spiderbot/storage/internal/disk"
)

// ErrNoDatabase marks a file that is missing, empty, or too damaged to identify.
var ErrNoDatabase = errors.New("it holds no database that can be read")

// Identify returns the identity of the database at path, and changes nothing. It is made of the
// second at which the database was set up and, if it has one, the random number in its header.
func Identify(ctx context.Context, path string) (string, error) {
	path = disk.RealPath(path)
	if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return "", ErrNoDatabase
	}
	db, err := connectUntouched(path)
	if err != nil {
		return "", err
	}
	defer db.Close()
	var facts string
	err = db.QueryRowContext(ctx, `SELECT tstamp || ' ' || application_id FROM goose_db_version, pragma_application_id ORDER BY id LIMIT 1`).Scan(&facts)
	switch code := resultCode(err); {
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return "", fmt.Errorf("%w: %w", ErrNoDatabase, err)
	case err != nil:
		return "", explain(path, err)
	}
	sum := sha256.Sum256([]byte(facts))
	return fmt.Sprintf("%x", sum[:6]), nil
}

// giveIdentity sets a new database apart from others that are set up in the same second.
func giveIdentity(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, fmt.Sprint(`PRAGMA application_id = `, 1+rand.Int32N(math.MaxInt32)))
	return err
}

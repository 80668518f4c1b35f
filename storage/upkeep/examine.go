package upkeep

import (
	"context"
	"database/sql"
	"path/filepath"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/postgres"
	"spiderbot/storage/internal/sqlite"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// Condition is what [Examine] found out about a database.
type Condition struct {
	Path       string // absolute, with links followed
	InUse      bool   // a bot or another program has it open
	Size       int64  // in bytes, with its write-ahead log
	Free       int64  // bytes on its disk, or -1 if that is not known
	Unwritable error  // why this user cannot create or change it
	Unusable   error  // why it cannot be read: damage, say, or a newer format
	// Format is zero for a database that is yet to be set up. One below
	// LatestFormat is migrated at the next start.
	Format, LatestFormat int64
	// Posting holds the places that post a daily, once the format is the latest.
	Posting []PostingPlace
	// WebKey signs the web board's tokens, and is a secret. It is empty until a bot has served that.
	WebKey string
	// Postgres is nil for a file. With it, Path is as [storage.Describe] gives it.
	Postgres *postgres.Condition
}

// Examine looks a database over, and changes nothing. A bot may be running on it.
func Examine(ctx context.Context, path string) Condition {
	if err := storage.CheckLocation(path); err != nil {
		return Condition{Path: storage.Describe(path), Free: -1, Unusable: err}
	}
	if storage.IsURL(path) {
		c := Condition{Path: storage.Describe(path), Free: -1, LatestFormat: migrations.Latest}
		found, err := postgres.Examine(ctx, path, c.read)
		c.Postgres, c.Unusable = &found, err
		c.Format, c.Size, c.InUse, c.Unwritable = found.Format, found.Size, found.Running, found.Unwritable
		return c
	}
	path = disk.RealPath(path)
	c := Condition{
		Path: path, InUse: sqlite.InUse(path), Size: disk.SizeOf(path) + disk.SizeOf(path+"-wal"),
		LatestFormat: migrations.Latest, Free: -1, Unwritable: sqlite.CheckWritable(path),
	}
	if free, known := disk.FreeSpace(filepath.Dir(path)); known {
		c.Free = free
	}
	if c.Format, c.Unusable = sqlite.Inspect(ctx, path); c.Unusable == nil && c.Format == c.LatestFormat {
		c.Unusable = sqlite.Peek(ctx, path, c.read)
	}
	return c
}

// PostingPlace says how a place's daily post is faring.
type PostingPlace struct {
	ID, Channel string
	Failures    int // in a row
	Problem     string
	ProblemAt   time.Time
}

func (c *Condition) read(tx *txn.Tx) error {
	if err := tx.Scan([]any{&c.WebKey}, `SELECT COALESCE(MAX(secret), '') FROM signing_keys WHERE name = 'web'`); err != nil {
		return err
	}
	return c.readPosting(tx)
}

func (c *Condition) readPosting(tx *txn.Tx) error {
	return tx.Rows(`SELECT id, channel_id, COALESCE(failures, 0), problem, problem_at FROM places
		LEFT JOIN outbox ON kind = 'daily-post' AND place_id = id
		WHERE posting = 1 AND removed_at = 0 ORDER BY COALESCE(failures, 0) = 0, problem_at DESC`, nil, func(rows *sql.Rows) error {
		var p PostingPlace
		var problemAt int64
		err := rows.Scan(&p.ID, &p.Channel, &p.Failures, &p.Problem, &problemAt)
		if problemAt != 0 {
			p.ProblemAt = time.UnixMilli(problemAt).UTC()
		}
		c.Posting = append(c.Posting, p)
		return tx.Wrap(err)
	})
}

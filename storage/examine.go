package storage

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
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
	// Posting holds the servers that post a daily. Of each, only ID, Channel,
	// Failures, Problem and ProblemAt are filled in.
	Posting []Server
	// Postgres is nil for a file. With it, Path is as [Describe] gives it.
	Postgres *PostgresCondition
}

// Examine looks a database over, and changes nothing. A bot may be running on it.
func Examine(ctx context.Context, path string) Condition {
	if err := CheckLocation(path); err != nil {
		return Condition{Path: Describe(path), Free: -1, Unusable: err}
	}
	if IsURL(path) {
		return examinePostgres(ctx, path)
	}
	path = realPath(path)
	c := Condition{
		Path: path, InUse: inUse(path), Size: sizeOf(path) + sizeOf(path+"-wal"),
		Free: -1, Unwritable: checkWritable(path),
	}
	if free, known := freeSpace(filepath.Dir(path)); known {
		c.Free = free
	}
	c.Unusable = c.read(ctx, path)
	return c
}

// read fills in what the file itself holds.
func (c *Condition) read(ctx context.Context, path string) (err error) {
	if c.LatestFormat, err = latestFormat(migrations()); err != nil {
		return err
	}
	if err := checkFiles(path); err != nil || sizeOf(path) == 0 {
		return err
	}
	if err := checkReadable(path); err != nil {
		return err
	}
	db, err := connectUntouched(path)
	if err != nil {
		return err
	}
	defer db.Close()
	switch c.Format, err = format(ctx, db); {
	case err != nil || c.Format == 0:
		return explain(path, err)
	case c.Format > c.LatestFormat:
		return fmt.Errorf("a newer release wrote it (format %d, and this release knows up to %d)", c.Format, c.LatestFormat)
	}
	if err := verify(ctx, db, "integrity_check"); err != nil {
		return err
	}
	return db.transact(ctx, nil, c.readPosting)
}

func (c *Condition) readPosting(tx *Tx) error {
	rows, err := all[postingServer](tx, `SELECT id, channel_id, failures, problem, problem_at FROM servers
		WHERE posting = 1 AND removed_at = 0 ORDER BY failures = 0, problem_at DESC`)
	for _, row := range rows {
		c.Posting = append(c.Posting, Server(row))
	}
	return err
}

// checkReadable names a refusal that SQLite would call "unable to open database file".
func checkReadable(path string) error {
	openHere.Lock()
	defer openHere.Unlock()
	if openHere.stores[path] > 0 {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%s cannot read it: %w", thisUser(), err)
	}
	return f.Close()
}

// postingServer reads the columns of a server that every format has.
type postingServer Server

func (s *postingServer) fields() []any {
	return []any{&s.ID, &s.Channel, &s.Failures, &s.Problem, (*instant)(&s.ProblemAt)}
}

func latestFormat(files fs.FS) (int64, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return 0, err
	}
	return goose.NumericComponent(names[len(names)-1])
}

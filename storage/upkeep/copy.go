package upkeep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"spiderbot/storage"
	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/postgres"
	"spiderbot/storage/internal/sqlite"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// CopiedTable is a table that [Copy] has moved and checked.
type CopiedTable struct {
	Name string
	Rows int64
}

// Copy puts everything in the SQLite database at path into the empty PostgreSQL
// database at url, with the same ids. It reads each table back and compares it
// before it commits, so the target gets all or nothing. The file is left as it
// is, and no program may have it open. progress is told of each row written or
// checked, and of how many such steps there are.
func Copy(ctx context.Context, path, url string, progress func(done, total int64)) (copied []CopiedTable, err error) {
	switch {
	case storage.IsURL(path):
		return nil, errors.New("the database to copy must be a SQLite file: between PostgreSQL servers, use pg_dump and pg_restore")
	case !storage.IsURL(url):
		return nil, errors.New("the target must be a URL of the form postgres://user:password@host:5432/database")
	}
	if err := cmp.Or(storage.CheckLocation(path), storage.CanOpen(url)); err != nil {
		return nil, err
	}
	err = withLatestFormat(ctx, disk.RealPath(path), func(from *txn.Tx, isBackup bool) error {
		target, err := storage.Open(ctx, url)
		if err == nil {
			err = target.Close()
		}
		if err != nil {
			return err
		}
		copied, err = copyInto(ctx, from, url, isBackup, func() error { return unused(disk.RealPath(path)) }, progress)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("copy %s to %s: %w", storage.Describe(path), storage.Describe(url), err)
	}
	return copied, nil
}

// unused refuses a database in which moves could be made after they have been copied.
func unused(path string) error {
	if sqlite.InUse(path) {
		return errInUse
	}
	return nil
}

// withLatestFormat calls fn on a database or, if its format is older, on a migrated
// copy. isBackup says whether the file at path is a backup, or an older copy, that no bot has run on.
func withLatestFormat(ctx context.Context, path string, fn func(from *txn.Tx, isBackup bool) error) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	if err := unused(path); err != nil {
		return err
	}
	format, err := sqlite.Inspect(ctx, path)
	if err != nil {
		return err
	}
	if format == 0 {
		return errors.New("the file is empty")
	}
	isBackup, err := sqlite.IsRestored(ctx, path)
	if err != nil {
		return err
	}
	if format < migrations.Latest {
		folder, err := os.MkdirTemp("", "spiderbot-copy-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		migrated := filepath.Join(folder, "spider.db")
		if err := sqlite.CopyMigrated(ctx, path, migrated); err != nil {
			return err
		}
		path = migrated
	}
	return sqlite.Peek(ctx, path, func(from *txn.Tx) error { return fn(from, isBackup) })
}

// tableShape is a table as SQLite's schema has it.
type tableShape struct {
	name    string
	columns []string
	parents []string // the tables that it refers to
}

func (t tableShape) selectFrom() string {
	return "SELECT " + strings.Join(t.columns, ", ") + " FROM " + t.name
}

// tableShapes lists the bot's tables in a SQLite database, each after those that it refers to.
func tableShapes(tx *txn.Tx) (ordered []tableShape, err error) {
	left, err := tx.Words(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'goose%' ORDER BY name`)
	for stuck := 0; len(left) > 0 && err == nil; left = left[1:] {
		shape := tableShape{name: left[0]}
		var errs [2]error
		shape.columns, errs[0] = tx.Words(`SELECT name FROM pragma_table_info(?)`, shape.name)
		shape.parents, errs[1] = tx.Words(`SELECT "table" FROM pragma_foreign_key_list(?)`, shape.name)
		err = errors.Join(errs[:]...)
		if !slices.ContainsFunc(shape.parents, func(parent string) bool { return slices.Contains(left[1:], parent) }) {
			ordered, stuck = append(ordered, shape), 0
		} else if left, stuck = append(left, shape.name), stuck+1; stuck > len(left) {
			return nil, fmt.Errorf("table %s refers to others in a circle", shape.name)
		}
	}
	return ordered, err
}

// copier moves tables in one transaction of the target.
type copier struct {
	from *txn.Tx
	to   pgx.Tx
	step func() // called for each row
}

func copyInto(ctx context.Context, from *txn.Tx, url string, isBackup bool, beforeCommit func() error, progress func(done, total int64)) (copied []CopiedTable, err error) {
	shapes, err := tableShapes(from)
	if err != nil {
		return nil, err
	}
	var done, total int64
	c := copier{from: from, step: func() { done++; progress(done, total) }}
	err = postgres.Load(ctx, url, isBackup, func(to pgx.Tx) error {
		c.to = to
		for _, shape := range shapes {
			rows, err := c.survey(ctx, shape.name)
			if err != nil {
				return err
			}
			copied, total = append(copied, CopiedTable{shape.name, rows}), total+2*rows
		}
		for _, shape := range shapes {
			if err := c.move(ctx, shape); err != nil {
				return fmt.Errorf("table %s: %w", shape.name, err)
			}
		}
		return beforeCommit()
	})
	return copied, err
}

// survey counts a table's rows in the source, and makes sure that the target has none.
func (c copier) survey(ctx context.Context, table string) (int64, error) {
	var taken bool
	if err := c.to.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM `+table+`)`).Scan(&taken); err != nil {
		return 0, fmt.Errorf("table %s: %w", table, err)
	}
	if taken {
		return 0, fmt.Errorf("the target has data already (in table %s), and a bot that has run on it leaves some: create a new database", table)
	}
	rows, err := c.from.Count(`SELECT COUNT(*) FROM ` + table)
	return int64(rows), err
}

// digest sums up rows, in whatever order they come.
type digest struct{ rows, sum uint64 }

func (d *digest) add(row []any) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%#v", row))
	d.rows, d.sum = d.rows+1, d.sum+binary.BigEndian.Uint64(hash[:])
}

func (c copier) move(ctx context.Context, t tableShape) error {
	written, err := c.write(ctx, t)
	if err != nil {
		return err
	}
	var read digest
	rows, err := c.to.Query(ctx, t.selectFrom())
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		row, err := rows.Values()
		if err != nil {
			return err
		}
		read.add(row)
		c.step()
	}
	if err := rows.Err(); err != nil {
		return err
	}
	if read != written {
		return fmt.Errorf("%d rows were written, and the %d that were read back are not the same", written.rows, read.rows)
	}
	if _, err := c.to.Exec(ctx, `ANALYZE `+t.name); err != nil || !slices.Contains(t.columns, "id") {
		return err
	}
	// A deleted record's id stays used. A table whose id has no sequence gives setval a NULL, which it ignores.
	highest, err := c.from.Count(`SELECT MAX(1, COALESCE((SELECT seq FROM sqlite_sequence WHERE name = ?), 0),
		COALESCE((SELECT MAX(rowid) FROM `+t.name+`), 0))`, t.name)
	if err == nil {
		_, err = c.to.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, t.name, highest)
	}
	return err
}

func (c copier) write(ctx context.Context, t tableShape) (written digest, err error) {
	rows, done, err := c.from.Conn.Query(t.selectFrom(), nil)
	if err != nil {
		return written, err
	}
	defer done()
	defer rows.Close()
	_, err = c.to.CopyFrom(ctx, pgx.Identifier{t.name}, t.columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		row, err := scanValues(rows, len(t.columns))
		written.add(row)
		c.step()
		return row, err
	}))
	return written, err
}

// scanValues reads a row of any table, as PostgreSQL will hold it.
func scanValues(rows *sql.Rows, columns int) ([]any, error) {
	row, into := make([]any, columns), make([]any, columns)
	for i := range row {
		into[i] = &row[i]
	}
	err := rows.Scan(into...)
	for i := range row {
		row[i] = postgres.Value(row[i])
	}
	return row, err
}

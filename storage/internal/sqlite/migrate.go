package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"time"

	"github.com/pressly/goose/v3"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/migrations"
)

func open(ctx context.Context, path string, files fs.FS) (*File, error) {
	if err := disk.CreatePrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%w (its folder must exist and be writable)", err)
	}
	// Neither pool touches the file before its first use.
	writer, err := connectWriter(path)
	if err != nil {
		return nil, err
	}
	reader, err := connectReader(path, readers)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	s := &File{writer: writer, reader: reader}
	if err := s.migrate(ctx, path, files); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *File) migrate(ctx context.Context, path string, files fs.FS) error {
	steps, err := checkedMigrations(files)
	if err != nil {
		return err
	}
	latest := steps[len(steps)-1].Version
	// Two processes that start together race to migrate. The loser fails, looks
	// again and finds the work done.
	for try := 1; ; try++ {
		current, err := format(ctx, s.reader)
		switch {
		case err != nil:
		case current > latest:
			return migrations.TooNew(current, latest)
		case current == latest:
			err = s.writer.PingContext(ctx)
		default:
			err = s.upgrade(ctx, steps, path, current)
		}
		if err == nil || try == 3 {
			return err
		}
		time.Sleep(time.Duration(try) * 100 * time.Millisecond)
	}
}

func (s *File) upgrade(ctx context.Context, steps []*goose.Migration, path string, current int64) error {
	if current > 0 {
		if err := s.copyBeforeUpgrade(ctx, path, current); err != nil {
			return fmt.Errorf("copy it before migrating: %w", err)
		}
	}
	// With foreign keys on, rebuilding a table deletes every row that refers to
	// it. They cannot be turned off inside a transaction, so migrations get a
	// connection of their own.
	db, err := connect(path, 1, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(0)", "secure_delete(1)"},
	})
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.DB, nil, goose.WithGoMigrations(steps...))
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return s.writer.PingContext(ctx)
}

// copyBeforeUpgrade has one name for each format, so that a restart loop cannot
// fill the disk. If another database's copy has that name, it takes a longer one.
func (s *File) copyBeforeUpgrade(ctx context.Context, path string, current int64) error {
	target := fmt.Sprint(path, ".format-", current)
	ours, err := Identify(ctx, path)
	if err != nil {
		return err
	}
	if theirs, err := Identify(ctx, target); theirs != ours && !errors.Is(err, ErrNoDatabase) {
		target += "-" + ours
	}
	return copyTo(ctx, s.reader, target)
}

// checkedMigrations returns a migration for each file, in order. Each runs its
// file and then checks every foreign key, in one transaction.
func checkedMigrations(files fs.FS) (steps []*goose.Migration, err error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		statements, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		steps = append(steps, goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
				return err
			}
			if version == 1 {
				return giveIdentity(ctx, tx)
			}
			return checkReferences(ctx, tx)
		}}, nil))
	}
	return steps, nil
}

func checkReferences(ctx context.Context, tx *sql.Tx) error {
	var child, parent string
	err := tx.QueryRowContext(ctx, `SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1`).Scan(&child, &parent)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	}
	return fmt.Errorf("it would leave rows of %s that refer to no row of %s, so nothing was changed", child, parent)
}

// format returns the number of the last migration applied, 0 for a new database.
func format(ctx context.Context, db *pool) (int64, error) {
	var tables, ours int
	err := db.QueryRowContext(ctx, `SELECT COUNT(*), COUNT(*) FILTER (WHERE name = ?) FROM sqlite_schema WHERE type = 'table'`,
		goose.DefaultTablename).Scan(&tables, &ours)
	switch {
	case err != nil || tables == 0:
		return 0, err
	case ours == 0:
		return 0, migrations.ErrForeign
	}
	var version int64
	err = db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM `+goose.DefaultTablename).Scan(&version)
	return version, err
}

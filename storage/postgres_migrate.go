package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// postgresMigrations are numbered as SQLite's are, from format 2 on.
func postgresMigrations() fs.FS { return migrationsIn("migrations/postgres") }

// migrate brings the database to the latest format. Of several processes that
// start together, one does the work while the others wait for it.
func (p *postgres) migrate(ctx context.Context) error {
	files := postgresMigrations()
	latest, err := latestFormat(files)
	if err != nil {
		return err
	}
	switch current, err := p.format(ctx); {
	case err != nil || current == latest:
		return err
	case current > latest:
		return tooNew(current, latest)
	}
	turn, err := p.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }() // It only holds the lock.
	if _, err := turn.ExecContext(ctx, locking([]Lock{{level: ofMigration}})); err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, p.DB, files)
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if sqlState(err) == "42501" {
		return fmt.Errorf("its user may not create tables, and should own the database: %w", err)
	}
	return err
}

// format returns the number of the last migration applied, 0 for a new database.
func (p *postgres) format(ctx context.Context) (format int64, err error) {
	err = p.read(ctx, func(tx *Tx) error {
		var tables, versioned, ours int
		var encoding string
		err := tx.scan([]any{&tables, &versioned, &ours, &encoding}, `SELECT COUNT(*), COUNT(*) FILTER (WHERE tablename = ?),
			COUNT(*) FILTER (WHERE tablename IN ('deals', 'games', 'receipts')), current_setting('server_encoding')
			FROM pg_tables WHERE schemaname = current_schema()`, goose.DefaultTablename)
		switch {
		case err != nil:
			return err
		case encoding != "UTF8" && encoding != "SQL_ASCII":
			return errors.New("its encoding is " + encoding + ", which cannot hold every name: create it with ENCODING 'UTF8'")
		case tables == versioned:
			return nil
		case versioned == 0 || ours < 3:
			return errForeign
		}
		return tx.scan([]any{&format}, `SELECT COALESCE(MAX(version_id), 0) FROM `+goose.DefaultTablename)
	})
	return format, err
}

package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	versions "github.com/pressly/goose/v3/database"

	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// migrate brings the database to the latest format. Of several processes that
// start together, one does the work while the others wait for it. The lock and
// the work share one transaction, since a pooler may have no second connection
// to give, so goose only keeps the table of versions. That lock also waits for the
// writes of any replica that is running, and keeps them out.
func (p *Database) migrate(ctx context.Context) error {
	switch current, err := p.format(ctx); {
	case err != nil || current == migrations.Latest:
		return err
	case current > migrations.Latest:
		return migrations.TooNew(current, migrations.Latest)
	}
	conn, _, err := p.start(ctx, `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '1min';
		SET LOCAL statement_timeout = 0; `+locking([]txn.Lock{txn.Everything}))
	defer conn.release()
	if err == nil {
		err = applyMigrations(ctx, conn)
	}
	switch {
	case serverError(err).Code == insufficientPrivilege:
		return fmt.Errorf("its user may not create or change tables, and should own the database: %w", err)
	case err != nil:
		return err
	}
	return conn.commit()
}

// lockTables waits for the reads of replicas that are still running, and for pg_dump.
// A read that holds one table may be waiting for another, so to avoid a deadlock
// this gives back what it has locked after a short wait, and tries again.
const lockTables = `SET LOCAL lock_timeout = '100ms';
	DO $$ BEGIN LOOP BEGIN
		EXECUTE (SELECT 'LOCK TABLE ' || string_agg(quote_ident(tablename), ', ') FROM pg_tables WHERE schemaname = current_schema());
		EXIT;
	EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.1);
	END; END LOOP; END $$;
	SET LOCAL lock_timeout = 0`

var errMixed = errors.New("it has tables of two formats, as when an older dump is restored over a newer database: restore the dump into a new, empty database")

// applyMigrations runs those that the database lacks, in conn's transaction.
func applyMigrations(ctx context.Context, conn *connection) error {
	tx := &txn.Tx{Conn: conn}
	current, err := readFormat(tx)
	if err != nil {
		return err
	}
	if current > 0 && current < migrations.Latest {
		if _, err := conn.send(ctx, lockTables); err != nil {
			return err
		}
	}
	applied, err := versions.NewStore(versions.DialectPostgres, goose.DefaultTablename)
	if err != nil {
		return err
	}
	versioned, err := tx.Count(`SELECT COUNT(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?`, goose.DefaultTablename)
	if err == nil && versioned == 0 {
		err = applied.CreateVersionTable(ctx, conn.conn)
	}
	if err != nil {
		return err
	}
	names, err := fs.Glob(migrations.Postgres, "postgres/*.sql")
	if err != nil {
		return err
	}
	for _, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return err
		}
		if version <= current {
			continue
		}
		statements, err := fs.ReadFile(migrations.Postgres, name)
		if err == nil {
			_, err = conn.send(ctx, string(statements))
		}
		if err == nil {
			err = applied.Insert(ctx, conn.conn, versions.InsertRequest{Version: version})
		}
		if err != nil {
			return fmt.Errorf("migrate to format %d: %w", version, err)
		}
	}
	return nil
}

// format returns the number of the last migration applied, 0 for a new database.
func (p *Database) format(ctx context.Context) (format int64, err error) {
	err = p.Read(ctx, func(tx *txn.Tx) error {
		format, err = readFormat(tx)
		return err
	})
	return format, err
}

func readFormat(tx *txn.Tx) (format int64, err error) {
	var tables, versioned, ours, ofFormat3 int
	var encoding string
	err = tx.Scan([]any{&tables, &versioned, &ours, &ofFormat3, &encoding}, `SELECT COUNT(*), COUNT(*) FILTER (WHERE tablename = ?),
		COUNT(*) FILTER (WHERE tablename IN ('deals', 'games', 'receipts')), COUNT(*) FILTER (WHERE tablename = 'outbox'), current_setting('server_encoding')
		FROM pg_tables WHERE schemaname = current_schema()`, goose.DefaultTablename)
	switch {
	case err != nil:
		return 0, err
	case encoding != "UTF8" && encoding != "SQL_ASCII":
		return 0, errors.New("its encoding is " + encoding + ", which cannot hold every name: create it with ENCODING 'UTF8'")
	case tables == versioned:
		return 0, nil
	case versioned == 0 || ours < 3:
		return 0, migrations.ErrForeign
	}
	err = tx.Scan([]any{&format}, `SELECT COALESCE(MAX(version_id), 0) FROM `+goose.DefaultTablename)
	if err == nil && format < 3 && ofFormat3 > 0 {
		return 0, errMixed
	}
	return format, err
}

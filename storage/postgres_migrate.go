package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	versions "github.com/pressly/goose/v3/database"
)

// postgresMigrations are numbered as SQLite's are, from format 2 on.
func postgresMigrations() fs.FS { return migrationsIn("migrations/postgres") }

// migrate brings the database to the latest format. Of several processes that
// start together, one does the work while the others wait for it. The lock and
// the work share one transaction, since a pooler may have no second connection
// to give, so goose only keeps the table of versions.
func (p *postgres) migrate(ctx context.Context) error {
	latest, err := latestFormat(postgresMigrations())
	if err != nil {
		return err
	}
	switch current, err := p.format(ctx); {
	case err != nil || current == latest:
		return err
	case current > latest:
		return tooNew(current, latest)
	}
	conn, _, err := p.start(ctx, `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '1min';
		SET LOCAL statement_timeout = 0; `+locking([]Lock{everything, {level: ofMigration}}))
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
	return conn.end(`COMMIT`)
}

// applyMigrations runs those that the database lacks, in conn's transaction.
func applyMigrations(ctx context.Context, conn *postgresTx) error {
	tx := &Tx{conn: conn}
	current, err := tx.postgresFormat()
	if err != nil {
		return err
	}
	applied, err := versions.NewStore(versions.DialectPostgres, goose.DefaultTablename)
	if err != nil {
		return err
	}
	versioned, err := tx.count(`SELECT COUNT(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?`, goose.DefaultTablename)
	if err == nil && versioned == 0 {
		err = applied.CreateVersionTable(ctx, conn.conn)
	}
	if err != nil {
		return err
	}
	files := postgresMigrations()
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return err
	}
	var known []string // the tables that earlier migrations create
	for _, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return err
		}
		statements, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		added := slices.DeleteFunc(createdTables(string(statements)), func(table string) bool { return slices.Contains(known, table) })
		if known = append(known, added...); version <= current {
			continue
		}
		if current > 0 {
			err = tx.dropLeftovers(added)
		}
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

var createTable = regexp.MustCompile(`(?m)^CREATE TABLE (\w+)`)

// createdTables leaves out a table that is made only to be renamed.
func createdTables(migration string) (tables []string) {
	for _, match := range createTable.FindAllStringSubmatch(migration, -1) {
		if !strings.Contains(migration, "ALTER TABLE "+match[1]+" RENAME TO") {
			tables = append(tables, match[1])
		}
	}
	return tables
}

// dropLeftovers drops the tables that a migration is about to add, if they are
// all there already. That is so after the restore of an older dump over the
// database, since pg_restore --clean drops only the tables that its dump has.
func (tx *Tx) dropLeftovers(tables []string) error {
	found, err := tx.words(`SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
		WHERE schemaname = current_schema() AND tablename = ANY (string_to_array(?, ' '))`, strings.Join(tables, " "))
	if err != nil || len(found) == 0 || len(found) < len(tables) {
		return err
	}
	return tx.exec(`DROP TABLE ` + strings.Join(found, ", "))
}

// format returns the number of the last migration applied, 0 for a new database.
func (p *postgres) format(ctx context.Context) (format int64, err error) {
	err = p.read(ctx, func(tx *Tx) error {
		format, err = tx.postgresFormat()
		return err
	})
	return format, err
}

func (tx *Tx) postgresFormat() (format int64, err error) {
	var tables, versioned, ours int
	var encoding string
	err = tx.scan([]any{&tables, &versioned, &ours, &encoding}, `SELECT COUNT(*), COUNT(*) FILTER (WHERE tablename = ?),
		COUNT(*) FILTER (WHERE tablename IN ('deals', 'games', 'receipts')), current_setting('server_encoding')
		FROM pg_tables WHERE schemaname = current_schema()`, goose.DefaultTablename)
	switch {
	case err != nil:
		return 0, err
	case encoding != "UTF8" && encoding != "SQL_ASCII":
		return 0, errors.New("its encoding is " + encoding + ", which cannot hold every name: create it with ENCODING 'UTF8'")
	case tables == versioned:
		return 0, nil
	case versioned == 0 || ours < 3:
		return 0, errForeign
	}
	err = tx.scan([]any{&format}, `SELECT COALESCE(MAX(version_id), 0) FROM `+goose.DefaultTablename)
	return format, err
}

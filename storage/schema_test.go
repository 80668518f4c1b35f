package storage_test

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
	"spiderbot/storage/storagetest"
)

// These two queries list a schema's columns, keys and indexes, a line for each and in the same words.
const (
	sqliteOutline = `WITH own AS (SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence'))
		SELECT own.name || ': column ' || c.name || ' ' || replace(replace(c.type, 'INTEGER', 'bigint'), 'TEXT', 'text C')
			|| iif(c."notnull" OR c.pk, ' NOT NULL', '') FROM own, pragma_table_info(own.name) AS c
		UNION ALL SELECT name || ': PRIMARY KEY (' || (SELECT group_concat(c.name, ', ' ORDER BY pk) FROM pragma_table_info(own.name) AS c WHERE pk) || ')' FROM own
		UNION ALL SELECT own.name || ': FOREIGN KEY (' || k."from" || ') REFERENCES ' || k."table" || '(' || k."to" || ')'
			|| iif(k.on_delete = 'NO ACTION', '', ' ON DELETE ' || k.on_delete) FROM own, pragma_foreign_key_list(own.name) AS k
		UNION ALL SELECT own.name || ': UNIQUE (' || (SELECT group_concat(name, ', ') FROM pragma_index_info(i.name)) || ')'
			FROM own, pragma_index_list(own.name) AS i WHERE i.origin = 'u'
		UNION ALL SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL
		UNION ALL SELECT name || ': has a sequence' FROM own WHERE sql LIKE '%AUTOINCREMENT%' OR name = 'results'`
	postgresOutline = `WITH own AS (SELECT oid, relname FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
			AND relname NOT IN ('goose_db_version', 'receipts', 'election', 'home'))
		SELECT relname || ': column ' || column_name || ' ' || concat_ws(' ', data_type, collation_name, CASE is_nullable WHEN 'NO' THEN 'NOT NULL' END)
			FROM own JOIN information_schema.columns ON table_name = relname AND table_schema = 'public'
		UNION ALL SELECT relname || ': ' || replace(pg_get_constraintdef(c.oid), ' DEFERRABLE INITIALLY DEFERRED', '')
			FROM own JOIN pg_constraint AS c ON conrelid = own.oid WHERE contype IN ('p', 'f', 'u')
		UNION ALL SELECT pg_get_indexdef(indexrelid) FROM own JOIN pg_index ON indrelid = own.oid
			WHERE indexrelid NOT IN (SELECT conindid FROM pg_constraint)
		UNION ALL SELECT relname || ': has a sequence' FROM own JOIN pg_attribute ON attrelid = own.oid WHERE attidentity = 'd'`
)

// spelling is what the two databases write differently in an index.
var spelling = regexp.MustCompile(`public\.|USING btree|::\w+|[()"]`)

func outline(t *testing.T, s *storage.Store, query string) (lines []string) {
	t.Helper()
	for _, line := range column(t, s, query) {
		lines = append(lines, strings.Join(strings.Fields(spelling.ReplaceAllString(line, "")), " "))
	}
	return lines
}

func TestBothDatabasesHaveOneSchema(t *testing.T) {
	t.Parallel()
	onServer, inFile := outline(t, openAt(t, storagetest.MigratedPostgres(t)), postgresOutline), outline(t, openAt(t, newFile(t)), sqliteOutline)
	for _, line := range inFile {
		if !slices.Contains(onServer, line) {
			t.Errorf("only SQLite's migrations have: %s", line)
		}
	}
	for _, line := range onServer {
		if !slices.Contains(inFile, line) {
			t.Errorf("only PostgreSQL's migrations have: %s", line)
		}
	}
}

func TestBothDatabasesHaveMigrationsUpToTheLatestFormat(t *testing.T) {
	for pattern, files := range map[string]fs.FS{"*.sql": migrations.SQLite, "postgres/*.sql": migrations.Postgres} {
		names, err := fs.Glob(files, pattern)
		must(t, err)
		if last := filepath.Base(names[len(names)-1]); !strings.HasPrefix(last, fmt.Sprintf("%05d_", migrations.Latest)) {
			t.Errorf("the last of %s is %s, and migrations.Latest is %d", pattern, last, migrations.Latest)
		}
	}
}

// planner notes how SQLite would run each statement, and then runs it.
type planner struct {
	txn.Conn
	steps []string
}

func (p *planner) plan(query string, args []any) error {
	return (&txn.Tx{Conn: p.Conn}).Rows(`EXPLAIN QUERY PLAN `+query, args, func(rows *sql.Rows) error {
		p.steps = append(p.steps, "")
		return rows.Scan(new(int), new(int), new(int), &p.steps[len(p.steps)-1])
	})
}

func (p *planner) Query(query string, args []any) (*sql.Rows, func(), error) {
	if err := p.plan(query, args); err != nil {
		return nil, nil, err
	}
	return p.Conn.Query(query, args)
}

func (p *planner) Exec(query string, args []any) (sql.Result, error) {
	if err := p.plan(query, args); err != nil {
		return nil, err
	}
	return p.Conn.Exec(query, args)
}

func TestFrequentQueriesUseTheirIndexes(t *testing.T) {
	s, now := openAt(t, newFile(t)), time.Now()
	failure := func(_ any, err error) error { return err }
	for name, c := range map[string]struct {
		run   func(*storage.Tx) error
		index string
	}{
		"a tap": {func(tx *storage.Tx) error {
			return errors.Join(failure(tx.Player("1")), failure(tx.Game(1)), failure(tx.Deal(1)), failure(tx.Mark("1", 1)), failure(tx.Contest(1)),
				failure(tx.Entry(1, "1")), failure(tx.SharedGame(1)), tx.SaveProgress(storage.Game{}))
		}, "PRIMARY KEY"},
		"a move": {func(tx *storage.Tx) error {
			_, _, err := tx.PlayerAndGame("1", 1)
			return errors.Join(err, failure(tx.WholeGame(1)))
		}, "PRIMARY KEY"},
		"OpenGame":    {func(tx *storage.Tx) error { return failure(tx.OpenGame("1", 0)) }, "games_open"},
		"LastGame":    {func(tx *storage.Tx) error { return failure(tx.LastGame("1", "s")) }, "games_by_touch"},
		"ChannelGame": {func(tx *storage.Tx) error { return failure(tx.ChannelGame("c")) }, "games_of_channels"},
		"AskEdits":    {func(tx *storage.Tx) error { return tx.AskEdits("edit", storage.Contest{}, now) }, "(contest_id=?)"},
		"DueJobs":     {func(tx *storage.Tx) error { return failure(tx.DueJobs("edit", now)) }, "outbox_by_kind"},
		"ClaimJobs":   {func(tx *storage.Tx) error { return failure(tx.ClaimJobs("edit", now, now, 1)) }, "outbox_by_kind (kind=? AND held_until=? AND due_at<?)"},
		"ClaimJob":    {func(tx *storage.Tx) error { return failure(tx.ClaimJob(storage.JobKey{}, now, now)) }, "target=?"},
	} {
		must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
			p := &planner{Conn: tx.SQL().Conn}
			tx.SQL().Conn = p
			if err := c.run(tx); err != nil && !errors.Is(err, storage.ErrNotFound) {
				return err
			}
			plan := strings.Join(p.steps, "\n")
			if !strings.Contains(plan, c.index) || strings.Contains(strings.ReplaceAll(plan, "SCAN due", ""), "SCAN") {
				t.Errorf("%s should use %s and read no whole table:\n%s", name, c.index, plan)
			}
			return nil
		}))
	}
}

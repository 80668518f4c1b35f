package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// restoreDump makes a database from a dump and any further statements.
func restoreDump(t *testing.T, name, more string) (path string) {
	t.Helper()
	dump, err := os.ReadFile(name)
	must(t, err)
	path = filepath.Join(t.TempDir(), "spider.db")
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.Exec(string(dump) + more)
	must(t, errors.Join(err, db.Close()))
	return path
}

// rowQueries returns, for each table, a query that gives all of its rows in the
// columns that it has now.
func rowQueries(t *testing.T, db *sqlitePool) map[string]string {
	t.Helper()
	queries := map[string]string{}
	tables := value(t, db, `SELECT group_concat(name, ' ') FROM sqlite_schema
		WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence')`)
	for table := range strings.FieldsSeq(tables) {
		row := value(t, db, `SELECT group_concat('quote(' || name || ')', ' || '','' || ') FROM pragma_table_info('`+table+`')
			WHERE name <> 'reset_at_touch'`) // That one becomes a time.
		queries[table] = fmt.Sprintf(`SELECT COALESCE(group_concat(r, char(10) ORDER BY r), '') FROM (SELECT %s AS r FROM %s)`, row, table)
	}
	return queries
}

// keepsEveryRow fails unless each table holds the same after an upgrade as before.
func keepsEveryRow(t *testing.T, path string, upgrade func() *Store) {
	t.Helper()
	old, err := connectReader(path, 1)
	must(t, err)
	queries, before := rowQueries(t, old), map[string]string{}
	for table, query := range queries {
		before[table] = value(t, old, query)
	}
	must(t, old.Close())
	s := upgrade()
	for table, query := range queries {
		if after := value(t, s.file().reader, query); after != before[table] {
			t.Errorf("%s had\n%s\nand has\n%s", table, before[table], after)
		}
	}
}

// Package play tests that a released database still means what it did. This
// tests that migrating one keeps every row, and ends where a new database does,
// which also fails if a released migration is edited.
func TestReleasedFormatsReachTodaysSchema(t *testing.T) {
	const schema = `SELECT group_concat(sql, ';' ORDER BY name) FROM sqlite_schema`
	want := value(t, openAt(t, tempPath(t)).file().reader, schema)
	dumps, err := filepath.Glob("testdata/format-*.sql")
	if err != nil || len(dumps) == 0 {
		t.Fatalf("no released formats: %v", err)
	}
	for _, name := range dumps {
		path := restoreDump(t, name, "")
		var s *Store
		keepsEveryRow(t, path, func() *Store { s = openAt(t, path); return s })
		if got := value(t, s.file().reader, schema); got != want {
			t.Errorf("%s has the schema\n%s\nwant\n%s", name, got, want)
		}
		if got := value(t, s.file().reader, `SELECT (SELECT * FROM pragma_integrity_check) || COUNT(*) FROM pragma_foreign_key_check`); got != "ok0" {
			t.Errorf("%s: integrity and broken references: %s", name, got)
		}
	}
}

func TestRebuildingATableKeepsTheRowsThatReferToIt(t *testing.T) {
	path := restoreDump(t, "testdata/format-1.sql", "")
	keepsEveryRow(t, path, func() *Store {
		s, err := open(t.Context(), path, withMigration(t, `CREATE TABLE rebuilt AS SELECT * FROM players;
			DROP TABLE players; ALTER TABLE rebuilt RENAME TO players; CREATE UNIQUE INDEX players_id ON players (id);`))
		must(t, err)
		t.Cleanup(func() { must(t, s.close()) })
		return &Store{s}
	})
}

func TestAMigrationThatBreaksAReferenceChangesNothing(t *testing.T) {
	path := restoreDump(t, "testdata/format-1.sql", "")
	keepsEveryRow(t, path, func() *Store {
		if _, err := open(t.Context(), path, withMigration(t, `DELETE FROM players;`)); err == nil || !strings.Contains(err.Error(), "no row of players") {
			t.Errorf("got %v", err)
		}
		return openAt(t, path)
	})
}

func TestFormat2FillsItsNewColumns(t *testing.T) {
	s := openAt(t, restoreDump(t, "testdata/format-1.sql", `
		UPDATE servers SET problem = 'I lack the View Channel permission there.' WHERE posting = 1;
		UPDATE games SET hints = 7 WHERE id = 5;
		UPDATE sqlite_sequence SET seq = 40 WHERE name = 'days';`))
	for query, want := range map[string]string{
		`SELECT problem FROM servers WHERE posting = 1`:                                         "no-access",
		`SELECT group_concat(hints ORDER BY merit) FROM bests`:                                  "7,0,0",
		`SELECT group_concat(game_id) FROM results WHERE assisted OR hints`:                     "1,5,11",
		`SELECT COUNT(*) || ' ' || MIN(seq >= 40) FROM sqlite_sequence WHERE name LIKE '%days'`: "1 1",
		`SELECT group_concat(day_id ORDER BY day_id) FROM posts`:                                "1,2",
		`SELECT group_concat(id ORDER BY id) FROM days WHERE settled = 0`:                       "2,3,4",
	} {
		if got := value(t, s.file().reader, query); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

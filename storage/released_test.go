package storage

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Package play tests that a released database still means what it did. This
// tests that migrating one ends where a new database does, which also fails if
// a released migration is edited.
func TestReleasedFormatsReachTodaysSchema(t *testing.T) {
	const schema = `SELECT group_concat(sql, ';' ORDER BY name) FROM sqlite_schema`
	want := value(t, openAt(t, tempPath(t)).reader, schema)
	dumps, err := filepath.Glob("testdata/format-*.sql")
	if err != nil || len(dumps) == 0 {
		t.Fatalf("no released formats: %v", err)
	}
	for _, name := range dumps {
		dump, err := os.ReadFile(name)
		must(t, err)
		path := filepath.Join(t.TempDir(), "spider.db")
		db, err := sql.Open("sqlite", path)
		must(t, err)
		_, err = db.Exec(string(dump))
		must(t, errors.Join(err, db.Close()))

		s := openAt(t, path)
		if got := value(t, s.reader, schema); got != want {
			t.Errorf("%s has the schema\n%s\nwant\n%s", name, got, want)
		}
		if got := value(t, s.reader, `SELECT (SELECT * FROM pragma_integrity_check) || COUNT(*) FROM pragma_foreign_key_check`); got != "ok0" {
			t.Errorf("%s: integrity and broken references: %s", name, got)
		}
	}
}

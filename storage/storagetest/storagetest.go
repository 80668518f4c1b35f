// Package storagetest gives each test an empty database of its own.
//
// SPIDER_TEST_POSTGRES names a server on which tests may create databases, as
// ".ci/postgres start" prints it. With SPIDER_TEST_ON=postgres, the tests that
// would use SQLite use that server too.
package storagetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // registers the "sqlite" driver
)

// OnPostgres reports whether [Location] gives PostgreSQL databases.
func OnPostgres() bool { return os.Getenv("SPIDER_TEST_ON") == "postgres" }

// Location returns a place for storage.Open, in the database that this run of the tests is for.
func Location(t testing.TB) string {
	t.Helper()
	if OnPostgres() {
		return Postgres(t)
	}
	return filepath.Join(t.TempDir(), "spider.db")
}

// SQLiteOnly skips a test of SQLite's own ways, in a run that is for PostgreSQL.
func SQLiteOnly(t testing.TB) {
	t.Helper()
	if OnPostgres() {
		t.Skip("this test is about SQLite")
	}
}

// Lacking skips a test for want of a program or a server, but fails it in CI.
func Lacking(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("CI must have " + what)
	}
	t.Skip("this test needs " + what)
}

// Postgres returns the URL of a new database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("SPIDER_TEST_POSTGRES")
	if server == "" {
		Lacking(t, `a PostgreSQL server: run ".ci/postgres start", and set SPIDER_TEST_POSTGRES to the URL that it prints`)
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal("SPIDER_TEST_POSTGRES is not a URL")
	}
	name := "spider_test_" + strings.ToLower(rand.Text())
	admin := Connect(t, server)
	admin.SetMaxIdleConns(0)
	if _, err := admin.ExecContext(t.Context(), `CREATE DATABASE `+name+` STRATEGY file_copy`); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := admin.ExecContext(context.Background(), `DROP DATABASE IF EXISTS `+name+` WITH (FORCE)`); err != nil {
			t.Error(err)
		}
	})
	address.Path = "/" + name
	return address.String()
}

// Connect opens a database as another program would. Both kinds take $1, $2 and so on for arguments.
func Connect(t testing.TB, location string) *sql.DB {
	t.Helper()
	db, err := open(location)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func open(location string) (*sql.DB, error) {
	if !strings.HasPrefix(location, "postgres") {
		return sql.Open("sqlite", location+"?_pragma=busy_timeout(5000)")
	}
	config, err := pgx.ParseConfig(location)
	if err != nil {
		return nil, err
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // A pooler does not keep prepared statements.
	return stdlib.OpenDB(*config), nil
}

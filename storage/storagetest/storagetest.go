// Package storagetest gives each test an empty database of its own.
//
// SPIDER_TEST_POSTGRES names a server on which tests may create databases, as
// ".ci/postgres start" prints it. With SPIDER_TEST_ON=postgres, the tests that
// would use SQLite use that server too.
package storagetest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // registers the "sqlite" driver

	"spiderbot/storage"
	"spiderbot/storage/migrations"
)

// OnPostgres reports whether [Location] gives PostgreSQL databases.
func OnPostgres() bool { return os.Getenv("SPIDER_TEST_ON") == "postgres" }

// Location returns an empty database for storage.Open, of the kind that this run
// of the tests is for. It is a copy of one that has been migrated already.
func Location(t testing.TB) string {
	t.Helper()
	if OnPostgres() {
		return MigratedPostgres(t)
	}
	return SQLite(t)
}

// SQLite returns the path of an empty database of the latest format.
func SQLite(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "spider.db")
	contents, err := migratedFile()
	if err == nil {
		err = os.WriteFile(path, contents, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var migratedFile = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "storagetest-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "spider.db")
	if err := migrate(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

func migrate(location string) error {
	store, err := storage.Open(context.Background(), location)
	if err != nil {
		return err
	}
	return store.Close()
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

// Postgres returns the URL of a new database with no tables, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	_, location := create(t, "template1")
	return location
}

// MigratedPostgres is [Postgres] for an empty database of the latest format.
func MigratedPostgres(t testing.TB) string {
	t.Helper()
	_, location := create(t, template(t))
	return location
}

var makingTemplate sync.Mutex

// template returns the name of a migrated database to copy. It stays on the
// server for later runs, and is named after the migrations that made it.
func template(t testing.TB) string {
	t.Helper()
	sum := sha256.New()
	files, _ := fs.Glob(migrations.Postgres, "*/*.sql") // The pattern is well formed.
	for _, file := range files {
		text, _ := migrations.Postgres.ReadFile(file) // It has just been listed.
		sum.Write(text)
	}
	name := fmt.Sprintf("spider_template_%.8x", sum.Sum(nil))
	makingTemplate.Lock()
	defer makingTemplate.Unlock()
	admin := Connect(t, server(t))
	admin.SetMaxIdleConns(0)
	exists := func() bool {
		return admin.QueryRowContext(t.Context(), `SELECT 1 FROM pg_database WHERE datname = $1`, name).Scan(new(int)) == nil
	}
	if exists() {
		return name
	}
	made, location := create(t, "template1")
	err := migrate(location)
	for _, statement := range []string{
		// A database cannot be copied while a pooler keeps a connection to it.
		`ALTER DATABASE ` + made + ` ALLOW_CONNECTIONS false`,
		`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '` + made + `'`,
		`ALTER DATABASE ` + made + ` RENAME TO ` + name,
	} {
		if err == nil {
			_, err = admin.ExecContext(t.Context(), statement)
		}
	}
	if err != nil && !exists() { // Another package's tests may have made it meanwhile.
		t.Fatal(err)
	}
	return name
}

func server(t testing.TB) string {
	t.Helper()
	server := os.Getenv("SPIDER_TEST_POSTGRES")
	if server == "" {
		Lacking(t, `a PostgreSQL server: run ".ci/postgres start", and set SPIDER_TEST_POSTGRES to the URL that it prints`)
	}
	return server
}

func create(t testing.TB, template string) (name, location string) {
	t.Helper()
	address, err := url.Parse(server(t))
	if err != nil {
		t.Fatal("SPIDER_TEST_POSTGRES is not a URL")
	}
	name = "spider_test_" + strings.ToLower(rand.Text())
	admin := Connect(t, server(t))
	admin.SetMaxIdleConns(0)
	if _, err := admin.ExecContext(t.Context(), `CREATE DATABASE `+name+` STRATEGY file_copy TEMPLATE `+template); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := admin.ExecContext(context.Background(), `DROP DATABASE IF EXISTS `+name+` WITH (FORCE)`); err != nil {
			t.Error(err)
		}
	})
	address.Path = "/" + name
	return name, address.String()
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

// Restore fills an empty database from a dump, and then runs any further statements.
func Restore(t testing.TB, location, dumpFile string, more ...string) {
	t.Helper()
	dump, err := os.ReadFile(dumpFile)
	if err != nil {
		t.Fatal(err)
	}
	statements := string(dump)
	if storage.IsURL(location) {
		// A dump empties its session's search path, and a pooler would pass that session on.
		statements += "RESET ALL; COMMIT; "
	}
	db := Connect(t, location)
	_, err = db.ExecContext(t.Context(), statements+strings.Join(more, ""))
	if err = errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}

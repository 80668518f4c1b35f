package storage

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"spiderbot/storage/storagetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tempPath has characters in it that mean something in a URL or in SQL.
func tempPath(t *testing.T) string { return filepath.Join(t.TempDir(), "a b#c%41&d'.db") }

func openAt(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func (s *Store) file() *sqliteFile { return s.db.(*sqliteFile) }

// openAny opens the kind of database that this run of the tests is for.
func openAny(t *testing.T) *Store { return openAt(t, storagetest.Location(t)) }

func column(t *testing.T, s *Store, query string) (joined string) {
	t.Helper()
	must(t, s.Read(t.Context(), func(tx *Tx) error {
		words, err := tx.words(query)
		joined = strings.Join(words, ",")
		return err
	}))
	return joined
}

func addPlayer(t *testing.T, s *Store, id string) error {
	return s.Write(t.Context(), func(tx *Tx) error { return tx.PutPlayer(Player{ID: id}) })
}

func value(t *testing.T, db *sqlitePool, query string) (v string) {
	t.Helper()
	must(t, db.QueryRow(query).Scan(&v))
	return v
}

// The driver ignores a misspelt pragma, so each is read back.
func TestConnectionSettings(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	for pragma, want := range map[string]string{
		"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "2000", "secure_delete": "1",
		"journal_size_limit": "16777216",
	} {
		if got := value(t, s.file().writer, "PRAGMA "+pragma); got != want {
			t.Errorf("%s is %s, want %s", pragma, got, want)
		}
	}
	if err := s.Read(t.Context(), func(tx *Tx) error { return tx.PutPlayer(Player{ID: "1"}) }); err == nil {
		t.Error("a reader could write")
	}
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		t.Errorf("the database is not at its path: %v", err)
	}
}

func TestAFailureOrAPanicRollsBack(t *testing.T) {
	s, failure := openAny(t), errors.New("changed my mind")
	err := s.Write(t.Context(), func(tx *Tx) error { return errors.Join(tx.PutPlayer(Player{ID: "1"}), failure) })
	if !errors.Is(err, failure) || errors.Is(err, ErrNotSaved) {
		t.Errorf("got %v", err)
	}
	func() {
		defer func() { _ = recover() }()
		_ = s.Write(t.Context(), func(tx *Tx) error { must(t, tx.PutPlayer(Player{ID: "2"})); panic("a bug") })
	}()
	must(t, addPlayer(t, s, "3"))
	if got := column(t, s, "SELECT id FROM players"); got != "3" {
		t.Errorf("players: %s", got)
	}
}

func TestALockedOrFullDatabaseSaysNotSavedAndRecovers(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	s, other := openAt(t, path), openAt(t, path)
	must(t, other.Write(t.Context(), func(*Tx) error {
		if err := addPlayer(t, s, "1"); !errors.Is(err, ErrNotSaved) {
			t.Errorf("while locked: %v", err)
		}
		return s.Read(t.Context(), func(tx *Tx) error { _, err := tx.Player("1"); return err })
	}))
	must(t, s.Check(t.Context()))

	value(t, s.file().writer, "PRAGMA max_page_count = 1")
	if err := addPlayer(t, s, strings.Repeat("1", 100_000)); !errors.Is(err, ErrNotSaved) {
		t.Errorf("while full: %v", err)
	}
	value(t, s.file().writer, "PRAGMA max_page_count = 100000")
	must(t, addPlayer(t, s, strings.Repeat("1", 100_000)))
}

func TestProcessesThatStartTogetherBothOpen(t *testing.T) {
	path := storagetest.Location(t)
	var opening sync.WaitGroup
	for i := range 3 {
		opening.Go(func() {
			s, err := Open(t.Context(), path)
			if err == nil {
				err = errors.Join(addPlayer(t, s, fmt.Sprint(i)), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	opening.Wait()
}

// withMigration is this release's migrations and one more.
func withMigration(t *testing.T, statements string) fs.FS {
	t.Helper()
	files := fstest.MapFS{"99999_later.sql": {Data: []byte("-- +goose Up\n" + statements)}}
	names, err := fs.Glob(migrations(), "*.sql")
	must(t, err)
	for _, name := range names {
		data, err := fs.ReadFile(migrations(), name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestAMigrationCopiesFirstAndAnOlderReleaseThenRefuses(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	must(t, addPlayer(t, s, "1"))
	current, err := format(t.Context(), s.file().reader)
	must(t, err)
	must(t, s.Close())

	if _, err := open(t.Context(), path, withMigration(t, "DELETE FROM players; NOT SQL;")); err == nil {
		t.Fatal("a broken migration passed")
	}
	later, err := open(t.Context(), path, withMigration(t, "UPDATE players SET id = 'migrated';"))
	must(t, err)
	if got := value(t, later.reader, "SELECT id FROM players"); got != "migrated" {
		t.Errorf("after the migration: %s", got)
	}
	must(t, later.close())
	if got := value(t, openAt(t, fmt.Sprint(path, ".format-", current)).file().reader, "SELECT id FROM players"); got != "1" {
		t.Errorf("in the copy: %s", got)
	}
	refusedUntouched(t, path, "a newer release")
}

func refusedUntouched(t *testing.T, path, says string) {
	t.Helper()
	before, err := os.ReadFile(path)
	must(t, err)
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want %q", err, says)
	}
	if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
		t.Errorf("the file changed (error %v)", err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	text, foreign := filepath.Join(t.TempDir(), "notes.txt"), filepath.Join(t.TempDir(), "other.db")
	must(t, os.WriteFile(text, bytes.Repeat([]byte("notes "), 100), 0o600))
	refusedUntouched(t, text, "not a database")
	db, err := sql.Open("sqlite", foreign)
	must(t, err)
	_, err = db.Exec("CREATE TABLE recipes (name)")
	must(t, errors.Join(err, db.Close()))
	refusedUntouched(t, foreign, "another program's")
	if _, err := Open(t.Context(), filepath.Join(t.TempDir(), "missing", "spider.db")); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("in a missing folder: %v", err)
	}
}

func TestBackupHoldsWhatIsCommitted(t *testing.T) {
	path, target := tempPath(t), tempPath(t)
	s := openAt(t, path)
	must(t, addPlayer(t, s, "1"))
	must(t, s.Write(t.Context(), func(tx *Tx) error {
		return errors.Join(tx.PutPlayer(Player{ID: "2"}), Backup(t.Context(), path, target))
	}))
	if err := Backup(t.Context(), path, target); err == nil {
		t.Error("a backup overwrote a file")
	}
	if got := value(t, openAt(t, target).file().reader, "SELECT group_concat(id) FROM players"); got != "1" {
		t.Errorf("players in the backup: %s", got)
	}
}

func TestTimesComeBackAsTheyWent(t *testing.T) {
	want := Server{ID: "s", DueAt: time.Date(2027, 1, 1, 12, 0, 0, 5e6, time.UTC)}
	must(t, openAny(t).Write(t.Context(), func(tx *Tx) error {
		must(t, tx.PutServer(want))
		got, err := tx.Server("s")
		if got != want {
			t.Errorf("got %+v", got)
		}
		return err
	}))
}

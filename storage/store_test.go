package storage_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tempPath has characters in it that mean something in a URL or in SQL.
func tempPath(t *testing.T) string { return filepath.Join(t.TempDir(), "a b#c%41&d'.db") }

func openAt(t *testing.T, path string) *storage.Store {
	t.Helper()
	s, err := storage.Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// newFile returns a migrated, empty database at a tempPath.
func newFile(t *testing.T) string {
	t.Helper()
	path := tempPath(t)
	must(t, os.Rename(storagetest.SQLite(t), path))
	return path
}

// openAny opens the kind of database that this run of the tests is for.
func openAny(t *testing.T) *storage.Store { return openAt(t, storagetest.Location(t)) }

func addPlayer(t *testing.T, s *storage.Store, id string) error {
	return s.WriteAlone(t.Context(), func(tx *storage.Tx) error { return tx.PutPlayer(storage.Player{ID: id}) })
}

// column returns the values of a query of one column, in the database's own words.
func column(t *testing.T, s *storage.Store, query string, args ...any) (values []string) {
	t.Helper()
	must(t, s.Read(t.Context(), func(tx *storage.Tx) (err error) {
		values, err = tx.SQL().Words(query, args...)
		return err
	}))
	return values
}

func wantColumn(t *testing.T, s *storage.Store, query string, want ...string) {
	t.Helper()
	if got := column(t, s, query); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", query, got, want)
	}
}

func wantPlayers(t *testing.T, s *storage.Store, want ...string) {
	t.Helper()
	wantColumn(t, s, `SELECT id FROM players ORDER BY id`, want...)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %+v\nwant %+v", what, got, want)
	}
}

// pragma reads or sets a setting of SQLite's writer.
func pragma(t *testing.T, s *storage.Store, text string) (value string) {
	t.Helper()
	must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error { return tx.SQL().Scan([]any{&value}, "PRAGMA "+text) }))
	return value
}

func execute(t *testing.T, s *storage.Store, statements ...string) {
	t.Helper()
	must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error { return tx.SQL().Each(statements) }))
}

// The driver ignores a misspelt pragma, so each is read back.
func TestConnectionSettings(t *testing.T) {
	path := newFile(t)
	s := openAt(t, path)
	for name, want := range map[string]string{
		"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "2000", "secure_delete": "1",
		"journal_size_limit": "16777216",
	} {
		if got := pragma(t, s, name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	if err := s.Read(t.Context(), func(tx *storage.Tx) error { return tx.PutPlayer(storage.Player{ID: "1"}) }); err == nil {
		t.Error("a reader could write")
	}
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		t.Errorf("the database is not at its path: %v", err)
	}
}

func TestAFailureOrAPanicRollsBack(t *testing.T) {
	s, failure := openAny(t), errors.New("changed my mind")
	err := s.WriteAlone(t.Context(), func(tx *storage.Tx) error { return errors.Join(tx.PutPlayer(storage.Player{ID: "1"}), failure) })
	if !errors.Is(err, failure) || errors.Is(err, storage.ErrNotSaved) {
		t.Errorf("got %v", err)
	}
	func() {
		defer func() { _ = recover() }()
		_ = s.WriteAlone(t.Context(), func(tx *storage.Tx) error { must(t, tx.PutPlayer(storage.Player{ID: "2"})); panic("a bug") })
	}()
	must(t, addPlayer(t, s, "3"))
	wantPlayers(t, s, "3")
}

func TestALockedOrFullDatabaseSaysNotSavedAndRecovers(t *testing.T) {
	t.Parallel()
	path := newFile(t)
	s, other := openAt(t, path), openAt(t, path)
	must(t, other.WriteAlone(t.Context(), func(*storage.Tx) error {
		if err := addPlayer(t, s, "1"); !errors.Is(err, storage.ErrNotSaved) {
			t.Errorf("while locked: %v", err)
		}
		return s.Read(t.Context(), func(tx *storage.Tx) error { _, err := tx.Player("1"); return err })
	}))
	must(t, s.Check(t.Context()))

	pragma(t, s, "max_page_count = 1")
	if err := addPlayer(t, s, strings.Repeat("1", 100_000)); !errors.Is(err, storage.ErrNotSaved) {
		t.Errorf("while full: %v", err)
	}
	pragma(t, s, "max_page_count = 100000")
	must(t, addPlayer(t, s, strings.Repeat("1", 100_000)))
}

func TestProcessesThatStartTogetherBothOpen(t *testing.T) {
	path := tempPath(t)
	if storagetest.OnPostgres() {
		path = storagetest.Postgres(t)
	}
	var opening sync.WaitGroup
	for i := range 3 {
		opening.Go(func() {
			s, err := storage.Open(t.Context(), path)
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

func refusedUntouched(t *testing.T, path, says string) {
	t.Helper()
	before, err := os.ReadFile(path)
	must(t, err)
	if _, err := storage.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), says) {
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
	if _, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "missing", "spider.db")); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("in a missing folder: %v", err)
	}
}

func TestBackupHoldsWhatIsCommitted(t *testing.T) {
	path, target := newFile(t), tempPath(t)
	s := openAt(t, path)
	must(t, addPlayer(t, s, "1"))
	must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
		return errors.Join(tx.PutPlayer(storage.Player{ID: "2"}), upkeep.Backup(t.Context(), path, target))
	}))
	if err := upkeep.Backup(t.Context(), path, target); err == nil {
		t.Error("a backup overwrote a file")
	}
	wantPlayers(t, openAt(t, target), "1")
}

func TestTimesComeBackAsTheyWent(t *testing.T) {
	want := storage.Place{ID: "s", UsedAt: time.Date(2027, 1, 1, 12, 0, 0, 5e6, time.UTC)}
	must(t, openAny(t).WriteAlone(t.Context(), func(tx *storage.Tx) error {
		must(t, tx.PutPlace(want))
		got, err := tx.Place("s")
		equal(t, "the place", got, want)
		return err
	}))
}

func TestArgumentsAreNumberedAlikeInBothDatabases(t *testing.T) {
	s := openAny(t)
	for query, want := range map[string]string{
		`SELECT ? || ?`:            "ab",
		`SELECT ?3 || ?1 || ?3`:    "cac",
		`SELECT 'why?' || ?2 || ?`: "why?bc",
	} {
		equal(t, query, column(t, s, query, "a", "b", "c"), []string{want})
	}
}

// Each method is called with zero values. It may find nothing, or break a constraint.
func TestEveryQueryFitsTheSchema(t *testing.T) {
	s, undo := openAny(t), errors.New("undo")
	for method := range reflect.TypeFor[*storage.Tx]().Methods() {
		if method.Type.IsVariadic() || slices.Contains([]string{"Export", "Holds", "SQL"}, method.Name) {
			continue
		}
		err := s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
			args := []reflect.Value{reflect.ValueOf(tx)}
			for _, in := range slices.Collect(method.Type.Ins())[1:] {
				if in.Kind() == reflect.Pointer {
					args = append(args, reflect.New(in.Elem()))
				} else {
					args = append(args, reflect.Zero(in))
				}
			}
			results := method.Func.Call(args)
			err, _ := results[len(results)-1].Interface().(error)
			return cmp.Or(err, undo)
		})
		if !errors.Is(err, undo) && !errors.Is(err, storage.ErrNotFound) && !strings.Contains(err.Error(), " constraint") {
			t.Errorf("%s: %v", method.Name, err)
		}
	}
}

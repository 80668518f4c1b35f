package storage_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/internal/disk"
	"spiderbot/storage/upkeep"
)

// withoutRoot returns a closed database in which the first page of a table or index is zeroed.
func withoutRoot(t *testing.T, name string) string {
	t.Helper()
	path := newFile(t)
	s := openAt(t, path)
	must(t, addPlayer(t, s, "1"))
	page, err := strconv.ParseInt(column(t, s, `SELECT rootpage FROM sqlite_schema WHERE name = ?`, name)[0], 10, 64)
	must(t, err)
	must(t, s.Close())
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	_, err = f.WriteAt(make([]byte, 4096), (page-1)*4096)
	must(t, err)
	must(t, f.Close())
	return path
}

func TestADamagedTableStopsTheStart(t *testing.T) {
	for _, table := range []string{"games", "players", "totals"} {
		path := withoutRoot(t, table)
		refusedUntouched(t, path, "damaged: table "+table)
		wantError(t, upkeep.Examine(t.Context(), path).Unusable, "damaged")
	}
}

func TestOtherDamageFailsTheCheckOnceItIsMet(t *testing.T) {
	for name, meet := range map[string]func(*storage.Store) error{
		"by a verification": func(s *storage.Store) error { return s.Verify(t.Context()) },
		"by a player": func(s *storage.Store) error {
			return s.Read(t.Context(), func(tx *storage.Tx) error { _, err := tx.Player("1"); return err })
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := openAt(t, withoutRoot(t, "sqlite_autoindex_players_1"))
			wantError(t, meet(s), "damaged")
			wantError(t, s.Check(t.Context()), "damaged")
		})
	}
}

func TestTheCheckFollowsWhatCanBeSaved(t *testing.T) { synctest.Test(t, checkFollowsWhatCanBeSaved) }

func checkFollowsWhatCanBeSaved(t *testing.T) {
	path := newFile(t)
	s := openAt(t, path)
	pragma(t, s, "max_page_count = 1")
	wantError(t, s.Check(t.Context()), "the disk is full")
	pragma(t, s, "max_page_count = 100000")
	must(t, s.Check(t.Context()))
	wantColumn(t, s, `SELECT id FROM once_keys`)

	execute(t, s, `CREATE TRIGGER refuse BEFORE INSERT ON players BEGIN SELECT RAISE(FAIL, 'no room at this table'); END`)
	wantError(t, addPlayer(t, s, "1"), "no room at this table")
	wantError(t, s.Check(t.Context()), "no room at this table")
	time.Sleep(time.Minute)
	must(t, s.Check(t.Context()))

	must(t, os.Rename(path, path+".moved"))
	wantError(t, s.Check(t.Context()), "has been moved")
}

func TestAFolderIsNotADatabase(t *testing.T) {
	_, err := storage.Open(t.Context(), t.TempDir())
	wantError(t, err, "it is a folder")
}

func TestExamineLeavesNoTrace(t *testing.T) {
	path := tempPath(t)
	if c := upkeep.Examine(t.Context(), path); c.Format != 0 || c.Unusable != nil || c.Unwritable != nil || disk.Exists(path) {
		t.Errorf("before there is a database: %+v", c)
	}
	s := openAt(t, path)
	must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error { return tx.PutPlace(storage.Place{ID: "7", Posting: true}) }))
	execute(t, s, `INSERT INTO outbox VALUES ('daily-post', '7', 0, '', 1, 1, 0, 2)`)
	for _, running := range []bool{true, false} {
		c := upkeep.Examine(t.Context(), path)
		if c.InUse != running || c.Unusable != nil || c.Format != c.LatestFormat || len(c.Posting) != 1 || c.Posting[0].Failures != 2 {
			t.Errorf("with running %t: %+v", running, c)
		}
		must(t, s.Close())
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

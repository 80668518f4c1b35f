package storage_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/upkeep"
)

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want an error that says %q", err, says)
	}
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	must(t, err)
	must(t, os.WriteFile(to, data, 0o600))
}

func addDeal(t *testing.T, s *storage.Store) int64 {
	t.Helper()
	var deal storage.Deal
	must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error { return tx.PutDeal(&deal) }))
	return deal.ID
}

// crashed returns a backup that holds player 1, and the files that a kill
// leaves of the same database, whose log holds player 2 as well.
func crashed(t *testing.T) (backup, path string) {
	t.Helper()
	live, backup, path := newFile(t), tempPath(t), tempPath(t)
	s := openAt(t, live)
	must(t, addPlayer(t, s, "1"))
	must(t, upkeep.Backup(t.Context(), live, backup))
	must(t, addPlayer(t, s, "2"))
	for _, ending := range []string{"", "-wal", "-shm"} {
		copyFile(t, live+ending, path+ending)
	}
	return backup, path
}

func TestALogThatWasLeftBehindIsNeverApplied(t *testing.T) {
	backup, path := crashed(t)
	must(t, os.Remove(path))
	wantError(t, upkeep.Backup(t.Context(), backup, path), path+"-wal")
	_, err := storage.Open(t.Context(), path)
	wantError(t, err, path+"-wal")
	if disk.Exists(path) {
		t.Error("a database was made beside the log")
	}

	copyFile(t, backup, path)
	refusedUntouched(t, path, path+"-wal")
	wantError(t, upkeep.Backup(t.Context(), path, tempPath(t)), path+"-wal")
	wantError(t, upkeep.Examine(t.Context(), path).Unusable, path+"-wal")
}

func TestRestoreKeepsTheOldFilesTogether(t *testing.T) {
	backup, path := crashed(t)
	aside, err := upkeep.Restore(t.Context(), backup, path)
	must(t, err)
	wantPlayers(t, openAt(t, path), "1")
	wantPlayers(t, openAt(t, filepath.Join(aside, filepath.Base(path))), "1", "2")
	_, err = upkeep.Restore(t.Context(), backup, path)
	wantError(t, err, "has it open")

	if aside, err := upkeep.Restore(t.Context(), backup, tempPath(t)); aside != "" || err != nil {
		t.Errorf("into an empty folder: %q, %v", aside, err)
	}
}

func TestRestoreRefusesABadBackup(t *testing.T) {
	backup, path := crashed(t)
	whole, err := os.ReadFile(backup)
	must(t, err)
	holed := bytes.Clone(whole)
	clear(holed[len(holed)-4096:])
	for says, data := range map[string][]byte{
		"empty": nil, "not a database": bytes.Repeat([]byte("notes "), 100), "damaged": holed, "malformed": whole[:len(whole)/2],
	} {
		bad := tempPath(t)
		must(t, os.WriteFile(bad, data, 0o600))
		_, err := upkeep.Restore(t.Context(), bad, path)
		wantError(t, err, says)
	}
	_, err = upkeep.Restore(t.Context(), path, path)
	wantError(t, err, "the same file")
	_, err = upkeep.Restore(t.Context(), t.TempDir(), path)
	wantError(t, err, "a folder")
	wantPlayers(t, openAt(t, path), "1", "2")
}

func TestACopyNeverReusesAnID(t *testing.T) {
	for name, clockError := range map[string]time.Duration{"a true clock": 0, "a clock that was a month ahead": 30 * 24 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			path, backup := newFile(t), tempPath(t)
			lost := openAt(t, path)
			execute(t, lost, fmt.Sprintf(`INSERT INTO sqlite_sequence VALUES ('deals', %d)`, (time.Since(txn.IDEpoch)+clockError).Milliseconds()))
			must(t, upkeep.Backup(t.Context(), path, backup))
			first, last := addDeal(t, lost), addDeal(t, lost)
			time.Sleep(5 * time.Millisecond)
			for _, next := range []string{backup, newFile(t)} {
				s := openAt(t, next)
				s.SkipUsedIDs(time.Now)
				if id := addDeal(t, s); first <= id && id <= last {
					t.Errorf("id %d was given out again", id)
				}
			}
		})
	}
}

func TestEverySequenceSkips(t *testing.T) {
	s := openAt(t, newFile(t))
	s.SkipUsedIDs(time.Now)
	must(t, addPlayer(t, s, "1"))
	wantColumn(t, s, `SELECT name FROM sqlite_sequence WHERE seq > 1000000 ORDER BY name`,
		"announcements", "contests", "deals", "games", "progress", "puzzle_attempts", "puzzles", "solutions")
}

func TestBackupClearsWhatKilledOnesLeft(t *testing.T) {
	backup, _ := crashed(t)
	dir := t.TempDir()
	stays := map[string]bool{
		"monday.db.partial-999999999": false, "monday.db.partial-999999999-journal": false,
		fmt.Sprint("tuesday.db.partial-", os.Getppid()): true, "film.partial-999999999": true,
	}
	for name := range stays {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	must(t, upkeep.Backup(t.Context(), backup, filepath.Join(dir, "friday.db")))
	for name, want := range stays {
		if disk.Exists(filepath.Join(dir, name)) != want {
			t.Errorf("%s: want it to stay to be %t", name, want)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
}

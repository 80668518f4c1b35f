package storage

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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

func addDeal(t *testing.T, s *Store) int64 {
	t.Helper()
	var deal Deal
	must(t, s.Write(t.Context(), func(tx *Tx) error { return tx.PutDeal(&deal) }))
	return deal.ID
}

// crashed returns a backup that holds player 1, and the files that a kill
// leaves of the same database, whose log holds player 2 as well.
func crashed(t *testing.T) (backup, path string) {
	t.Helper()
	live, backup, path := tempPath(t), tempPath(t), tempPath(t)
	s := openAt(t, live)
	must(t, addPlayer(t, s, "1"))
	must(t, Backup(t.Context(), live, backup))
	must(t, addPlayer(t, s, "2"))
	for _, ending := range []string{"", "-wal", "-shm"} {
		copyFile(t, live+ending, path+ending)
	}
	return backup, path
}

func playersAt(t *testing.T, path string) string {
	t.Helper()
	return value(t, openAt(t, path).file().reader, "SELECT group_concat(id) FROM players")
}

func TestALogThatWasLeftBehindIsNeverApplied(t *testing.T) {
	backup, path := crashed(t)
	must(t, os.Remove(path))
	wantError(t, Backup(t.Context(), backup, path), path+"-wal")
	_, err := Open(t.Context(), path)
	wantError(t, err, path+"-wal")
	if exists(path) {
		t.Error("a database was made beside the log")
	}

	copyFile(t, backup, path)
	refusedUntouched(t, path, path+"-wal")
	wantError(t, Backup(t.Context(), path, tempPath(t)), path+"-wal")
	wantError(t, Examine(t.Context(), path).Unusable, path+"-wal")
}

func TestRestoreKeepsTheOldFilesTogether(t *testing.T) {
	backup, path := crashed(t)
	aside, err := Restore(t.Context(), backup, path)
	must(t, err)
	if got := playersAt(t, path); got != "1" {
		t.Errorf("restored players: %s", got)
	}
	if got := playersAt(t, filepath.Join(aside, filepath.Base(path))); got != "1,2" {
		t.Errorf("players in the old files: %s", got)
	}
	_, err = Restore(t.Context(), backup, path)
	wantError(t, err, "has it open")

	if aside, err := Restore(t.Context(), backup, tempPath(t)); aside != "" || err != nil {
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
		_, err := Restore(t.Context(), bad, path)
		wantError(t, err, says)
	}
	_, err = Restore(t.Context(), path, path)
	wantError(t, err, "the same file")
	_, err = Restore(t.Context(), t.TempDir(), path)
	wantError(t, err, "a folder")
	if got := playersAt(t, path); got != "1,2" {
		t.Errorf("after the refusals: %s", got)
	}
}

func TestACopyNeverReusesAnID(t *testing.T) {
	for name, clockError := range map[string]time.Duration{"a true clock": 0, "a clock that was a month ahead": 30 * 24 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			path, backup := tempPath(t), tempPath(t)
			lost := openAt(t, path)
			must(t, lost.Write(t.Context(), func(tx *Tx) error { return tx.skipUsedIDs(time.Now().Add(clockError)) }))
			must(t, Backup(t.Context(), path, backup))
			first, last := addDeal(t, lost), addDeal(t, lost)
			time.Sleep(5 * time.Millisecond)
			for _, next := range []string{backup, tempPath(t)} {
				s := openAt(t, next)
				s.SkipUsedIDs()
				if id := addDeal(t, s); first <= id && id <= last {
					t.Errorf("id %d was given out again", id)
				}
			}
		})
	}
}

func TestEverySequenceSkips(t *testing.T) {
	s := openAt(t, tempPath(t))
	s.SkipUsedIDs()
	must(t, addPlayer(t, s, "1"))
	skipped := value(t, s.file().reader, `SELECT group_concat(name) FROM sqlite_sequence WHERE seq > 1000000`)
	for _, table := range []string{"deals", "days", "games", "solutions"} {
		if !strings.Contains(skipped, table) {
			t.Errorf("%s is not among %s", table, skipped)
		}
	}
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
	must(t, Backup(t.Context(), backup, filepath.Join(dir, "friday.db")))
	for name, want := range stays {
		if exists(filepath.Join(dir, name)) != want {
			t.Errorf("%s: want it to stay to be %t", name, want)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
}

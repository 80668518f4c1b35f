//go:build unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"
	"time"
)

// upgradedAndRestored holds the folder of such a database, which takes two migrations to make.
var upgradedAndRestored struct {
	once  sync.Once
	files fstest.MapFS
}

func (s *stage) upgradeAndRestore() {
	dump, err := os.ReadFile("../../storage/testdata/format-1.sql")
	s.must(err)
	db := s.open()
	_, err = db.ExecContext(s.ctx, string(dump))
	s.must(errors.Join(err, db.Close()))
	s.write(nil)
	s.wantOutput(s.command("restore", s.database+".format-1"), 0)
	s.write(nil)
	folder, files := os.DirFS(filepath.Dir(s.database)), fstest.MapFS{}
	s.must(fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = new(fstest.MapFile)
			files[name].Data, err = fs.ReadFile(folder, name)
		}
		return err
	}))
	upgradedAndRestored.files = files
}

// withOldCopies leaves a database that was upgraded and then restored, that many days ago.
func (s *stage) withOldCopies(days int) (copies []string) {
	s.t.Helper()
	if upgradedAndRestored.once.Do(s.upgradeAndRestore); isMissing(s.database) {
		s.must(os.CopyFS(filepath.Dir(s.database), upgradedAndRestored.files))
	}
	copies = s.wantFiles(s.database+".*", 2)
	for _, path := range copies {
		s.must(os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -days)))
	}
	return copies
}

func TestOldCopiesAgeOutWithoutNightlyBackups(t *testing.T) {
	s := newStage(t)
	copies := s.withOldCopies(8)
	s.wantOutput(s.command("doctor"), 0, append(copies, "The bot deletes it after")...)
	s.tend(backupFlags{BackupKeep: 9}, time.Now(), time.Now())
	s.wantFiles(s.database+".*", 2)

	s.waitForLog(s.serve(), `"Deleted an old copy of the database","copy":"`+copies[1])
	s.wantFiles(s.database+".*", 0)
}

func TestAClockThatJumpsDeletesNoOldCopy(t *testing.T) {
	s := newStage(t)
	s.withOldCopies(8)
	// This machine's clock is then a year ahead of Discord's.
	s.discord.SetClockSkew(-365 * 24 * time.Hour)
	trueNow, err := discordClock(s.discord.APIURL())(s.ctx)
	s.must(err)
	s.tend(backupFlags{BackupKeep: 7}, time.Now(), trueNow)
	s.tend(backupFlags{BackupKeep: 7}, time.Now(), time.Time{})
	s.wantFiles(s.database+".*", 2)
}

func TestTheOnlyGoodCopyNeverAgesOut(t *testing.T) {
	for name, spoil := range map[string]func(*stage){
		"the database is damaged": func(s *stage) {
			page, err := strconv.ParseInt(s.query(`SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_players_1'`), 10, 64)
			s.must(err)
			data, err := os.ReadFile(s.database)
			s.must(err)
			clear(data[(page-1)*4096:][:4096])
			s.must(os.WriteFile(s.database, data, 0o600))
		},
		"the database is a new one": func(s *stage) {
			s.must(os.Remove(s.database))
			s.wantOutput(s.command("serve"), 78, "spiderbot restore "+filepath.Dir(s.database))
			s.wantOutput(s.command("start-afresh"), 0)
			s.wantOutput(s.command("doctor"), 0, "The bot never deletes such a copy")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.withOldCopies(100)
			spoil(s)
			s.tend(backupFlags{BackupKeep: 7}, time.Now(), time.Now())
			s.wantFiles(s.database+".*", 2)
		})
	}
}

func TestABackupIsRecommendedOverTheDatabaseThatItReplaced(t *testing.T) {
	s := newStage(t)
	s.createDatabase()
	folder := t.TempDir()
	backup := filepath.Join(folder, "spider-nightly-2026-01-31.db")
	s.wantOutput(s.command("backup", backup), 0)
	s.wantOutput(s.command("restore", backup), 0)
	s.must(os.Remove(s.database))
	s.wantOutput(s.command("serve", "--backup-dir", folder), 78, "spiderbot restore "+backup)
	s.wantOutput(s.command("serve"), 78, "spiderbot restore "+s.database+".before-restore-")
}

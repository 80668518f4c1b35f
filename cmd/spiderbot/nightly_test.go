//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/cmd/internal/botprocess"
	"spiderbot/storage"
)

// tend does a bot's upkeep once, when this machine's clock says now and Discord's says trueNow.
func (s *stage) tend(flags backupFlags, now, trueNow time.Time) nightlyBackup {
	s.t.Helper()
	s.createDatabase()
	store, err := storage.Open(s.ctx, s.database)
	s.must(err)
	defer store.Close()
	trueTime := func(context.Context) (time.Time, error) {
		if trueNow.IsZero() {
			return trueNow, errors.New("no answer")
		}
		return trueNow, nil
	}
	latest, err := caretaker{flags.copiesOf(s.database), store, trueTime, slog.New(slog.DiscardHandler)}.run(s.ctx, now)
	s.must(err)
	return latest
}

func (s *stage) wantNames(dir string, want ...string) {
	s.t.Helper()
	got, err := fs.Glob(os.DirFS(dir), "*")
	s.must(err)
	if !slices.Equal(got, want) {
		s.t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func (s *stage) waitForLog(bot *botprocess.Process, text string) {
	s.t.Helper()
	for !strings.Contains(bot.Log(), text) {
		select {
		case <-time.After(10 * time.Millisecond):
		case <-s.ctx.Done():
			s.t.Fatalf("the log never said %q", text)
		}
	}
}

func noonOn(day int) time.Time { return time.Date(2027, 1, day, 12, 0, 0, 0, time.UTC) }

func TestNightlyBackupsKeepTheLatest(t *testing.T) {
	s := newStage(t)
	flags := backupFlags{BackupDir: t.TempDir(), BackupKeep: 2}
	for _, name := range []string{"2020-01-01.db", "other-nightly-2020-01-01.db"} {
		s.must(os.WriteFile(filepath.Join(flags.BackupDir, name), nil, 0o600))
	}
	for now := noonOn(1); now.Before(noonOn(4)); now = now.Add(20 * time.Hour) {
		s.tend(flags, now, now)
	}
	s.wantNames(flags.BackupDir, "2020-01-01.db", "other-nightly-2020-01-01.db", "spider-nightly-2027-01-02.db", "spider-nightly-2027-01-03.db")
}

func TestAClockThatJumpsDeletesNoBackup(t *testing.T) {
	s := newStage(t)
	flags, nextYear := backupFlags{BackupDir: t.TempDir(), BackupKeep: 1}, noonOn(366)
	s.tend(flags, noonOn(1), noonOn(1))
	s.tend(flags, nextYear, noonOn(1))
	s.tend(flags, noonOn(1), nextYear)
	s.wantNames(flags.BackupDir, "spider-nightly-2027-01-01.db")

	// With nobody to ask, it still makes a backup.
	s.tend(flags, nextYear, time.Time{})
	s.tend(flags, noonOn(1), noonOn(1))
	s.wantNames(flags.BackupDir, "spider-nightly-2027-01-01.db", "spider-nightly-2028-01-01.db")
	s.tend(flags, noonOn(2), noonOn(2))
	s.wantNames(flags.BackupDir, "spider-nightly-2027-01-02.db", "spider-nightly-2028-01-01.db")
}

func TestNoFreshStartBesideBackupsUnlessToldTo(t *testing.T) {
	s := newStage(t)
	flags := backupFlags{BackupDir: t.TempDir(), BackupKeep: 1}
	s.tend(flags, time.Now().AddDate(0, 0, -9), time.Time{})
	latest := s.tend(flags, time.Now(), time.Time{})
	good, err := os.ReadFile(latest.path)
	s.must(err)
	s.wantOutput(s.command("start-afresh"), 1, "exists")
	s.must(os.Remove(s.database))

	serve := s.command("serve", "--backup-dir", flags.BackupDir)
	serve.Env = append(serve.Env, "SPIDER_DB=") // The default is the same file.
	if said := s.wantOutput(serve, 78, "spiderbot restore "+latest.path); !strings.HasSuffix(said, `"spiderbot start-afresh".`+"\n") {
		t.Errorf("the refusal does not end with its advice:\n%s", said)
	}
	s.wantOutput(s.command("doctor", "--backup-dir", flags.BackupDir), 1, "FAIL  Database", "spiderbot restore "+latest.path)
	s.wantFiles(s.database+"*", 0)

	s.wantOutput(s.command("start-afresh"), 0)
	bot := s.launch("SPIDER_BACKUP_DIR="+flags.BackupDir, "SPIDER_BACKUP_KEEP=1")
	s.waitForLog(bot, "Nightly backup written")
	s.must(bot.Stop(s.ctx))
	s.wantOutput(s.command("doctor", "--backup-dir", flags.BackupDir), 0, "1 of 7", "2 in "+flags.BackupDir, "cannot be matched")
	nextWeek := time.Now().AddDate(0, 0, 7)
	s.tend(flags, nextWeek, nextWeek)
	s.wantFiles(filepath.Join(flags.BackupDir, "*.db"), 3)
	if now, err := os.ReadFile(latest.path); err != nil || !bytes.Equal(now, good) {
		t.Errorf("the old database's backup has changed (error %v)", err)
	}
}

func TestANightlyBackupFailsAloudAndRestoresAfterAKill(t *testing.T) {
	s := newStage(t)
	dir := filepath.Join(t.TempDir(), "backups")
	s.must(os.WriteFile(dir, nil, 0o600))
	bot := s.launch("SPIDER_BACKUP_DIR=" + dir)
	s.must(bot.WaitHealthy(s.ctx))
	s.waitForPage(bot, "/metrics", `^spider_backup_failures_total [12]$`)
	ann := s.seat("Ann", 3)
	s.wantOutput(s.command("doctor", "--backup-dir", dir), 1, "FAIL  Backups")
	s.must(bot.Stop(s.ctx))
	if !strings.Contains(bot.Log(), "The nightly backup failed") {
		t.Error("the failure is not in the log")
	}
	s.must(os.Remove(dir))
	s.wantOutput(s.command("doctor", "--backup-dir", dir), 1, "The last attempt failed", "not a directory")

	s.must(s.discord.WaitOffline(s.ctx))
	bot = s.launch("SPIDER_BACKUP_DIR=" + dir)
	s.must(bot.WaitHealthy(s.ctx))
	s.waitForPage(bot, "/metrics", `^spider_backup_last_success_timestamp_seconds [1-9]`)
	saved := ann.Played().String()
	s.play(ann, 2)
	s.wantOutput(s.command("doctor", "--backup-dir", dir), 0, "ok    Backups")
	bot.Kill()

	backups, err := filepath.Glob(filepath.Join(dir, "spider-nightly-*.db"))
	s.must(err)
	s.wantOutput(s.command("restore", backups[0]), 0)
	s.serve()
	if got := s.storedLog(ann); got != saved {
		t.Errorf("the game came back as %q, want %q", got, saved)
	}
}

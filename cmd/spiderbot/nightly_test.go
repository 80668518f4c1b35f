//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spiderbot/storage"
)

func TestNightlyBackupsKeepTheLatest(t *testing.T) {
	s := newStage(t)
	store, err := storage.Open(s.ctx, s.database)
	s.must(err)
	defer store.Close()
	n := nightlyBackups{backupFlags{BackupDir: t.TempDir(), BackupKeep: 2}, s.database}
	for _, name := range []string{"2020-01-01.db", "other-nightly-2020-01-01.db", "spider-nightly-2099-01-01.db"} {
		s.must(os.WriteFile(filepath.Join(n.BackupDir, name), nil, 0o600))
	}

	made := 0
	start := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	for now := start; now.Before(start.Add(63 * time.Hour)); now = now.Add(15 * time.Minute) {
		_, fresh, err := n.catchUp(s.ctx, now)
		s.must(err)
		if fresh {
			made++
		}
	}
	names, err := filepath.Glob(filepath.Join(n.BackupDir, "*"))
	s.must(err)
	const want = "2020-01-01.db other-nightly-2020-01-01.db spider-nightly-2027-01-02.db spider-nightly-2027-01-03.db spider-nightly-2099-01-01.db"
	if got := strings.ReplaceAll(strings.Join(names, " "), n.BackupDir+"/", ""); got != want || made != 3 {
		t.Errorf("%d were made, and the folder holds %s", made, got)
	}

	// A failure deletes nothing.
	n.database, n.BackupKeep = filepath.Join(t.TempDir(), "spider.db"), 1
	if _, _, err := n.catchUp(s.ctx, start.AddDate(0, 0, 9)); err == nil {
		t.Error("a missing database was backed up")
	}
	if left, _ := filepath.Glob(filepath.Join(n.BackupDir, "*")); len(left) != len(names) {
		t.Errorf("after a failure the folder holds %v", left)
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

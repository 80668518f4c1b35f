package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFullDisk(t *testing.T) {
	s := newStage(t)
	bot := s.serve()
	ann := s.seat("Ann", 2)

	// With a file size limit of nothing, every write to a file fails.
	var usual unix.Rlimit
	s.must(unix.Prlimit(bot.PID(), unix.RLIMIT_FSIZE, nil, &usual))
	s.must(unix.Prlimit(bot.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: usual.Max}, nil))
	s.wantNotSaved(ann)
	s.wantNotSaved(ann)
	s.wantStored(ann)
	s.must(ann.Resume()) // Looking needs no room.
	s.waitForPage(bot, "/healthz", "database: the disk refused")

	s.must(unix.Prlimit(bot.PID(), unix.RLIMIT_FSIZE, &usual, nil))
	s.must(bot.WaitHealthy(s.ctx))
	s.play(ann, 2)
	s.wantStored(ann)
	s.wantSoundDatabase()
}

// smallDisk moves the stage's database to a file system of its own, and
// returns functions that fill that and empty it again.
func (s *stage) smallDisk() (fill, empty func()) {
	s.t.Helper()
	dir := s.t.TempDir()
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=40m"); err != nil {
		s.t.Skip("mounting is not allowed here:", err)
	}
	s.t.Cleanup(func() { s.must(unix.Unmount(dir, unix.MNT_DETACH)) })
	s.database = filepath.Join(dir, "spider.db")
	filler := filepath.Join(dir, "filler")
	return func() {
		if err := os.WriteFile(filler, make([]byte, 41<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
			s.t.Fatalf("filling the disk: %v", err)
		}
	}, func() { s.must(os.Remove(filler)) }
}

func TestADiskThatIsReallyFull(t *testing.T) {
	s := newStage(t)
	fill, empty := s.smallDisk()
	bot := s.serve()
	ann := s.seat("Ann", 2)

	// The log may have room left inside it, which this takes away.
	db := s.open()
	_, err := db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	s.must(errors.Join(err, db.Close()))
	fill()
	s.wantNotSaved(ann)
	s.waitForPage(bot, "/healthz", "database: the disk is full")
	s.must(ann.Resume())
	s.wantOutput(s.command("doctor"), 1, "FAIL  Disk")
	s.wantOutput(s.command("backup", s.database+".copy"), 1, "the disk is full")

	empty()
	s.must(bot.WaitHealthy(s.ctx))
	s.play(ann, 2)
	s.wantStored(ann)

	s.must(bot.Stop(s.ctx))
	fill()
	s.wantOutput(s.command("serve"), 1, "the disk is full")
}

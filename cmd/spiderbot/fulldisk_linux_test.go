package main

import (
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

	s.must(unix.Prlimit(bot.PID(), unix.RLIMIT_FSIZE, &usual, nil))
	s.play(ann, 2)
	s.wantStored(ann)
	s.wantSoundDatabase()
}

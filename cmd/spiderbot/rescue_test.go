//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"spiderbot/engine/enginetest"
)

func TestALostDatabaseRefusesMovesAndIsRescued(t *testing.T) {
	for name, lose := range map[string]func(*stage){
		"deleted": func(s *stage) {
			for _, file := range s.wantFiles(s.database+"*", 3) {
				s.must(os.Remove(file))
			}
		},
		"moved":           func(s *stage) { s.must(os.Rename(s.database, filepath.Join(s.t.TempDir(), "moved.db"))) },
		"its log deleted": func(s *stage) { s.must(os.Remove(s.database + "-wal")) },
		"its folder gone": func(s *stage) { s.must(os.Rename(filepath.Dir(s.database), filepath.Join(s.t.TempDir(), "moved"))) },
		"replaced": func(s *stage) {
			backup := filepath.Join(s.t.TempDir(), "backup.db")
			s.wantOutput(s.command("backup", backup), 0)
			s.must(os.Rename(backup, s.database))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			bot := s.serve()
			ann := s.seat("Ann", 3)
			lose(s)
			s.wantNotSaved(ann)
			s.waitForLog(bot, "Every game was saved to a new file")
			s.wantNotSaved(ann)
			s.must(bot.Stop(s.ctx))

			s.wantOutput(s.command("restore", s.wantFiles(s.database+".rescued-*", 1)[0]), 0)
			s.wantStored(ann)
			s.wantSoundDatabase()
			if name == "deleted" || enginetest.Long() { // From here on, every loss is the same.
				s.serve()
				s.play(ann, 2)
				s.wantStored(ann)
			}
		})
	}
}

func TestADatabaseDeletedJustBeforeAStopIsRescued(t *testing.T) {
	s := newStage(t)
	bot := s.serve()
	ann := s.seat("Ann", 3)
	for _, file := range s.wantFiles(s.database+"*", 3) {
		s.must(os.Remove(file))
	}
	s.must(bot.Stop(s.ctx))
	rescued := s.wantFiles(s.database+".rescued-*", 1)[0]
	s.wantOutput(s.command("serve"), 78, "spiderbot restore "+rescued)
	s.must(os.Rename(rescued, s.database))
	s.wantStored(ann)
}

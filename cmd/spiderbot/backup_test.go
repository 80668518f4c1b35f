//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spiderbot/cmd/internal/botprocess"
)

// command prepares a further spiderbot command on the stage's database.
func (s *stage) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.ctx, binary, args...)
	cmd.Dir, cmd.Env = filepath.Dir(s.database), append(botprocess.Environ(), "SPIDER_DB="+s.database)
	return cmd
}

func TestBackupOfALiveDatabaseRestores(t *testing.T) {
	s := newStage(t)
	bot := s.serve()
	ann, bob := s.seat("Ann", 5), s.seat("Bob", 1)
	backup := filepath.Join(t.TempDir(), "backup.db")

	// Bob plays on while the copy is made.
	copied := make(chan error, 1)
	go func() { copied <- s.command("backup", backup).Run() }()
	for len(copied) == 0 && !bob.Won() {
		s.must(bob.Play())
	}
	s.must(<-copied)
	s.play(ann, 3)
	if output, err := s.command("backup", backup).CombinedOutput(); err == nil || !strings.Contains(string(output), "never overwrites") {
		t.Errorf("a second backup to the same file: %v, %s", err, output)
	}

	// The restore follows docs/hosting.md, after a crash that has left side files.
	bot.Kill()
	for _, suffix := range []string{"", "-wal", "-shm"} {
		s.must(os.Rename(s.database+suffix, filepath.Join(filepath.Dir(s.database), "old.db"+suffix)))
	}
	if output, err := s.command("backup", "--db", backup, s.database).CombinedOutput(); err != nil {
		t.Fatalf("restore: %v, %s", err, output)
	}
	s.serve()

	s.wantSoundDatabase()
	if log := s.storedLog(bob); log == "" || !strings.HasPrefix(bob.Played().String(), log) {
		t.Errorf("Bob's game came back as %q, which is no stage of %q", log, bob.Played())
	}
	// Ann's board is three actions ahead of the copy. A tap only brings it back in step.
	tap := s.press(ann)
	s.must(ann.Follow(s.plan(), 5))
	s.must(ann.See(tap.Wait()))
	if len(ann.Played()) != 5 {
		t.Error("a button from after the backup played a move")
	}
	s.play(ann, 2)
	s.wantStored(ann)
}

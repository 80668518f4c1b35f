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
	cmd.Dir, cmd.Env = filepath.Dir(s.database), append(botprocess.Environ(),
		"SPIDER_DB="+s.database, "DISCORD_TOKEN="+s.discord.Token(), "DISCORD_API_URL="+s.discord.APIURL())
	return cmd
}

// wantOutput checks how a command ends, and that its output has each text and no token.
func (s *stage) wantOutput(cmd *exec.Cmd, status int, texts ...string) string {
	s.t.Helper()
	raw, err := cmd.CombinedOutput()
	output := string(raw)
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != status {
		s.t.Errorf("%v ended with %v, want status %d:\n%s", cmd.Args[1:], err, status, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			s.t.Errorf("%v does not say %q:\n%s", cmd.Args[1:], text, output)
		}
	}
	if strings.Contains(output, s.discord.Token()) {
		s.t.Errorf("%v printed the token", cmd.Args[1:])
	}
	return output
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

	s.wantOutput(s.command("restore", backup), 1, "has it open")
	bot.Kill()
	s.wantOutput(s.command("restore", backup), 0, "Backup restored", "spider.db.before-restore-")
	if old, _ := filepath.Glob(s.database + ".before-restore-*/spider.db*"); len(old) != 3 {
		t.Errorf("the old files are now %v", old)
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

func TestAnOldButtonNeverReachesAnotherGame(t *testing.T) {
	for name, replace := range map[string]func(s *stage, backup string){
		"restored":          func(s *stage, backup string) { s.wantOutput(s.command("restore", backup), 0) },
		"copied by hand":    func(s *stage, backup string) { s.must(os.Rename(backup, s.database)) },
		"lost, and no copy": func(s *stage, _ string) { s.must(os.Remove(s.database)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			bot := s.serve()
			backup := filepath.Join(t.TempDir(), "backup.db")
			s.wantOutput(s.command("backup", backup), 0)
			ann := s.seat("Ann", 0)
			s.must(bot.Stop(s.ctx))
			replace(s, backup)

			s.serve()
			_, err := ann.User.Run(s.channel, "spider daily")
			s.must(err)
			deal, _ := ann.Board.Button("Deal")
			_, err = ann.User.Press(ann.Board, deal.ID)
			s.must(err)
			if games, actions := s.number(`SELECT COUNT(*) FROM games`), s.number(`SELECT SUM(revision) FROM games`); games != 1 || actions != 0 {
				t.Errorf("after the old board's Deal there are %d games, with %d actions", games, actions)
			}
		})
	}
}

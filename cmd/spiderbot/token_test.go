//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
)

func (s *stage) wantTokenAdvice(bot *botprocess.Process) {
	s.t.Helper()
	err := bot.Wait(s.ctx)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 78 {
		s.t.Errorf("the bot ended with %v, want exit status 78", err)
	}
	for _, want := range []string{"wrong, or has been reset", "Reset Token", "DISCORD_TOKEN", "spiderbot demo"} {
		if !strings.Contains(bot.Log(), want) {
			s.t.Errorf("the message does not say %q", want)
		}
	}
}

func TestWrongToken(t *testing.T) {
	for name, token := range map[string]string{"unknown": "hunter2.hunter2", "malformed": "hunter2 ünd\nmore"} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.bare = true
			bot := s.launch("DISCORD_TOKEN=" + token)
			s.wantTokenAdvice(bot)
			if strings.Contains(bot.Log(), "hunter2") {
				t.Error("the token reached the log")
			}
			if _, err := os.Stat(s.database); err == nil {
				t.Error("a database was created")
			}
			if n := s.discord.Requests(discordtest.Lookup) + s.discord.Gateway().Connections; n > 1 {
				t.Errorf("the token was tried %d times", n)
			}
		})
	}
}

func TestRevokedToken(t *testing.T) {
	s := newStage(t)
	bot := s.serve()
	ann := s.seat("Ann", 1)
	s.discord.RevokeToken()
	s.wantTokenAdvice(bot)
	s.wantStored(ann)
}

// Go's network errors quote the URL, and an interaction's URL holds its token.
// The stage searches the log for both kinds.
func TestNetworkErrorsKeepTokensOutOfTheLog(t *testing.T) {
	s := newStage(t)
	s.discord.Inject(discordtest.Fault{Route: discordtest.Lookup, Times: 1, HangUp: true})
	bot := s.serve()
	ann := s.seat("Ann", 0)

	s.discord.Inject(discordtest.Fault{UserID: ann.User.ID, HangUp: true})
	answers := s.discord.Requests(discordtest.Callback)
	s.press(ann)
	s.waitForRequests(discordtest.Callback, answers+1)
	s.must(bot.Stop(s.ctx))
	if !strings.Contains(bot.Log(), "EOF") {
		t.Error("no network error was logged, so this proves nothing")
	}
}

func TestTokenFromAFile(t *testing.T) {
	s := newStage(t)
	s.bare = true
	file := filepath.Join(t.TempDir(), "token")
	for _, c := range []struct{ setting, says string }{
		{file, "the token cannot be read from the file " + file + ", named by DISCORD_TOKEN_FILE in the environment"},
		{s.discord.Token(), "cannot be read from the file named by DISCORD_TOKEN_FILE"},
		{os.DevNull, "there is no token in"},
	} {
		serve := s.command("serve")
		serve.Env = append(serve.Env, "DISCORD_TOKEN=", "DISCORD_TOKEN_FILE="+c.setting)
		s.wantOutput(serve, 78, c.says)
	}

	// The environment's file wins over a token that was left in .env.
	s.must(os.WriteFile(file, []byte(s.discord.Token()+"\r\n"), 0o600))
	s.must(os.WriteFile(filepath.Join(filepath.Dir(s.database), ".env"), []byte("DISCORD_TOKEN=old.token\n"), 0o600))
	bot := s.launch("DISCORD_TOKEN=", "DISCORD_TOKEN_FILE="+file)
	s.must(bot.WaitHealthy(s.ctx))
	if log := bot.Log(); !strings.Contains(log, `"Created a new, empty database","path":"`+s.database) {
		t.Error("the log does not say where the database was created")
	}
}

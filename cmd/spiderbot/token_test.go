//go:build unix

package main

import (
	"errors"
	"os/exec"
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
			bot := s.launch("DISCORD_TOKEN=" + token)
			s.wantTokenAdvice(bot)
			if strings.Contains(bot.Log(), "hunter2") {
				t.Error("the token reached the log")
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

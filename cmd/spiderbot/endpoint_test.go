//go:build unix

package main

import (
	"strings"
	"syscall"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
)

func TestInteractionsByHTTP(t *testing.T) {
	s := newStage(t)
	doctor := func(status int, says string) {
		t.Helper()
		cmd := s.command("doctor")
		cmd.Env = append(cmd.Env, botprocess.ByHTTP)
		s.wantOutput(cmd, status, says)
	}
	const missing = "has no Interactions Endpoint URL"
	doctor(1, missing)

	s.discord.FailHandshakes(discordtest.RefuseConnection, 1000)
	bot := s.launch(botprocess.ByHTTP)
	url, err := bot.Endpoint(s.ctx)
	s.must(err)
	s.must(s.discord.SetEndpoint(s.ctx, url))
	if !strings.Contains(bot.Log(), missing) {
		t.Error("the start gave no warning")
	}
	doctor(0, "by HTTP to 127.0.0.1")
	s.must(bot.WaitHealthy(s.ctx))
	s.waitForPage(bot, "/healthz", "interactions: ok\ngateway: not connected\ndatabase: ok\n")
	s.must(s.discord.WaitUntil(s.ctx, func() bool { return len(s.discord.Commands()) > 0 }))
	ann := s.seat("Ann", 3)

	s.must(bot.Signal(syscall.SIGTERM))
	s.waitForPage(bot, "/healthz", "interactions: starting or stopping")
	s.play(ann, 1)
	s.must(bot.Wait(s.ctx))
	s.wantStored(ann)
	if stats := s.discord.Endpoint(); stats.Failed > 0 || stats.Accepted < 5 {
		t.Errorf("deliveries: %+v", stats)
	}
}

func TestABadInteractionsAddressStopsTheStart(t *testing.T) {
	s := newStage(t)
	taken := strings.Split(s.discord.APIURL(), "/")[2]
	for address, says := range map[string]string{
		"https://bot.example/interactions": "--interactions needs an address",
		taken:                              "--interactions: listen tcp " + taken,
	} {
		bot := s.launch("SPIDER_INTERACTIONS=" + address)
		if err := bot.Wait(s.ctx); err == nil || !strings.Contains(bot.Log(), says) || !strings.Contains(bot.Log(), "SPIDER_INTERACTIONS") {
			t.Errorf("with %s the bot ended with %v", address, err)
		}
	}
}

//go:build unix

package main

import (
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
)

// wantHealth asks as the Docker image does: through the health command, with
// the port alone.
func (s *stage) wantHealth(address string, healthy bool, text string) {
	s.t.Helper()
	cmd := s.command("health")
	cmd.Env = append(cmd.Env, "SPIDER_LISTEN="+strings.TrimPrefix(address, "127.0.0.1"))
	output, err := cmd.CombinedOutput()
	if (err == nil) != healthy || !strings.Contains(string(output), text) {
		s.t.Fatalf("health: %v, %q; want healthy to be %t, and %q", err, output, healthy, text)
	}
}

// waitForPage fetches a page until it matches. The stage's deadline fails the test.
func (s *stage) waitForPage(bot *botprocess.Process, path, pattern string) {
	s.t.Helper()
	var page []byte
	for want := regexp.MustCompile("(?m)" + pattern); !want.Match(page); {
		if page != nil {
			time.Sleep(50 * time.Millisecond)
		}
		_, next, err := bot.Get(s.ctx, path)
		if err != nil {
			s.t.Fatalf("%v while waiting for %s in:\n%s", err, pattern, page)
		}
		page = next
	}
}

func TestHealthFollowsTheGateway(t *testing.T) {
	s := newStage(t)
	cure := s.discord.Inject(discordtest.Fault{Status: 503})
	bot := s.launch()
	address, err := bot.Address(s.ctx)
	s.must(err)
	s.wantHealth(address, false, "gateway: not connected\ndatabase: ok\n")

	cure()
	s.must(bot.WaitHealthy(s.ctx))
	s.wantHealth(address, true, "gateway: ok\ndatabase: ok\n")

	s.discord.FailHandshakes(discordtest.RefuseConnection, 1000)
	s.discord.DropGateway()
	s.waitForPage(bot, "/healthz", "gateway: not connected")
	s.discord.FailHandshakes(discordtest.RefuseConnection, 0)
	s.must(bot.WaitHealthy(s.ctx))

	s.must(bot.Stop(s.ctx))
	s.wantHealth(address, false, "the bot did not answer")
}

func TestHealthSaysThatPostgresIsAwaited(t *testing.T) {
	s := newStage(t)
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	defer silent.Close()
	bot := s.launch("SPIDER_DB=postgres://spider@" + silent.Addr().String() + "/spider?sslmode=disable")
	s.waitForPage(bot, "/healthz", "^database: waiting for PostgreSQL$")
}

func TestMetrics(t *testing.T) {
	s := newStage(t)
	bot := s.serve()
	s.seat("Ann", 1)
	for _, want := range []string{
		`^spider_build_info\{version=".+"\} 1$`,
		`^spider_gateway_up 1$`,
		`^spider_interaction_seconds_count\{kind="command",.*\} 1$`,
		`^spider_interaction_seconds_count\{kind="component",.*\} [1-4]$`,
		`^go_goroutines \d+$`,
	} {
		s.waitForPage(bot, "/metrics", want)
	}
	if status, _, err := bot.Get(s.ctx, "/debug/pprof/"); err != nil || status != http.StatusNotFound {
		t.Errorf("the profiler was not asked for, and answers %d, %v", status, err)
	}
}

func TestATakenPortStopsTheStart(t *testing.T) {
	s := newStage(t)
	address := strings.Split(s.discord.APIURL(), "/")[2]
	second := s.launch("SPIDER_LISTEN=" + address)
	if err := second.Wait(s.ctx); err == nil || !strings.Contains(second.Log(), "--listen: listen tcp "+address) {
		t.Errorf("the bot ended with %v", err)
	}
}

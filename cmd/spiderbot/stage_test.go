//go:build unix

package main

import (
	"context"
	"database/sql"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/discordtest/openapi"
	"spiderbot/cmd/internal/botprocess"
	"spiderbot/cmd/internal/player"
	"spiderbot/engine"
)

// patient returns a context that ends a test which hangs. Nothing is expected
// to come near its deadline.
func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// interactionToken is how every interaction's token starts: "interaction:" in base 64.
const interactionToken = "aW50ZXJhY3Rpb246"

// stage is a local Discord with one channel, and a database for bots to run on.
// When the test ends, Discord must have rejected nothing, and no bot may have
// logged a token.
type stage struct {
	t        *testing.T
	ctx      context.Context
	discord  *discordtest.Server
	channel  *discordtest.Channel
	database string
	// bare leaves a missing database for the bot to create. Only the first bot
	// of a stage that is not bare gets one with full pools.
	bare bool
}

func newStage(t *testing.T) *stage {
	t.Helper()
	t.Parallel()
	return newStageAt(t, time.Now)
}

// newStageAt gives Discord that clock.
func newStageAt(t *testing.T, now func() time.Time) *stage {
	t.Helper()
	// A busy machine must not fail a test, so Discord's 3 s deadline is relaxed.
	discord, err := discordtest.Start(discordtest.Options{Now: now, AnswerWithin: time.Minute, DropAttachmentData: true, CheckSchema: openapi.Check})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		discord.Close()
		for _, v := range discord.Violations() {
			t.Errorf("Discord rejected: %s", v)
		}
	})
	return &stage{
		t: t, ctx: patient(t), discord: discord, channel: discord.AddGuild("Club").AddChannel("games"),
		database: filepath.Join(t.TempDir(), "spider.db"),
	}
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// launch starts a bot and does not wait for it.
func (s *stage) launch(env ...string) *botprocess.Process {
	s.t.Helper()
	if !s.bare && isMissing(s.database) {
		stockPools(s.t, s.database)
	}
	s.bare = true
	bot, err := botprocess.Start(botprocess.Config{
		Binary: binary, Database: s.database, Discord: s.discord, Env: append([]string{"SPIDER_LOG_LEVEL=debug"}, env...),
	})
	s.must(err)
	s.t.Cleanup(func() {
		bot.Kill()
		if log := bot.Log(); strings.Contains(log, s.discord.Token()) || strings.Contains(log, interactionToken) {
			s.t.Error("a token reached the log")
		}
		if s.t.Failed() {
			s.t.Logf("the log of process %d:\n%s", bot.PID(), bot.Log())
		}
	})
	return bot
}

// serve starts the only bot, and waits until it is healthy.
func (s *stage) serve() *botprocess.Process {
	s.t.Helper()
	s.must(s.discord.WaitOffline(s.ctx))
	bot := s.launch()
	s.must(bot.WaitHealthy(s.ctx))
	return bot
}

func (s *stage) waitForRequests(route discordtest.Route, total int) {
	s.t.Helper()
	s.must(s.discord.WaitUntil(s.ctx, func() bool { return s.discord.Requests(route) >= total }))
}

func (s *stage) plan() player.Plan {
	s.t.Helper()
	plan, err := storedPlan(engine.Intermediate)
	s.must(err)
	return plan
}

// seat returns a new player who has started a game and played that many actions.
func (s *stage) seat(name string, actions int) *player.Player {
	s.t.Helper()
	p := &player.Player{User: s.discord.AddUser(name), Channel: s.channel}
	s.must(p.Start(s.plan()))
	s.play(p, actions)
	return p
}

func (s *stage) play(p *player.Player, actions int) {
	s.t.Helper()
	for range actions {
		s.must(p.Play())
	}
}

// press sends the player's next tap, and does not wait for the answer.
func (s *stage) press(p *player.Player) *discordtest.Pending {
	s.t.Helper()
	button, err := p.Button()
	s.must(err)
	return p.User.StartPress(p.Board, button.ID)
}

// open connects to the database as another program would.
func (s *stage) open() *sql.DB {
	s.t.Helper()
	db, err := sql.Open("sqlite", s.database+"?_pragma=busy_timeout(60000)&_txlock=immediate")
	s.must(err)
	return db
}

// query returns the one value that a query gives. It holds no connection
// afterwards, so that recovering from a crash is left to the bot.
func (s *stage) query(query string, args ...any) (value string) {
	s.t.Helper()
	db := s.open()
	defer db.Close()
	s.must(db.QueryRowContext(s.ctx, query, args...).Scan(&value))
	return value
}

func (s *stage) number(query string, args ...any) int {
	s.t.Helper()
	n, err := strconv.Atoi(s.query(query, args...))
	s.must(err)
	return n
}

// storedLog returns the actions of the player's latest game.
func (s *stage) storedLog(p *player.Player) string {
	s.t.Helper()
	return s.query(`SELECT log FROM games WHERE player_id = ? ORDER BY id DESC LIMIT 1`, p.User.ID)
}

// wantStored checks that the database holds just what the player has seen played.
func (s *stage) wantStored(p *player.Player) {
	s.t.Helper()
	if got, want := s.storedLog(p), p.Played().String(); got != want {
		s.t.Fatalf("%s's game is stored as\n%s\nbut they saw\n%s", p.User.Name, got, want)
	}
}

func (s *stage) wantSoundDatabase() {
	s.t.Helper()
	if got := s.query(`PRAGMA integrity_check`); got != "ok" {
		s.t.Fatalf("the integrity check says: %s", got)
	}
	if got := s.number(`SELECT COUNT(*) FROM pragma_foreign_key_check`); got != 0 {
		s.t.Fatalf("%d rows refer to rows that are not there", got)
	}
}

package bot

import (
	"context"
	"database/sql"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/discordtest/openapi"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// stage is a bot, not yet running, on a real database and a local Discord.
type stage struct {
	t       *testing.T
	bot     *Bot
	discord *discordtest.Server
	channel *discordtest.Channel
	db      *sql.DB
	ahead   atomic.Int64 // how far the clock has been moved
}

func newStage(t *testing.T) *stage {
	t.Parallel()
	s, path := &stage{t: t}, storagetest.Location(t)
	now := func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }
	store, err := storage.Open(t.Context(), path)
	s.must(err)
	s.discord, err = discordtest.Start(discordtest.Options{Now: now, AnswerWithin: time.Minute, UnlimitedOldEdits: true, CheckSchema: openapi.Check})
	s.must(err)
	t.Cleanup(func() {
		s.discord.Close()
		s.must(store.Close())
		if v := s.discord.Violations(); len(v) > 0 {
			t.Errorf("the bot broke Discord's rules: %v", v)
		}
	})
	s.channel, s.db = s.discord.AddGuild("Club").AddChannel("daily"), storagetest.Connect(t, path)
	s.bot, err = Connect(t.Context(), Config{Token: s.discord.Token(), APIURL: s.discord.APIURL(), Store: store, Now: now, Log: slog.New(slog.DiscardHandler)})
	s.must(err)
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// run calls fn until the test ends.
func (s *stage) run(fn func(context.Context) error) {
	done := make(chan error, 1)
	go func() { done <- fn(s.t.Context()) }()
	s.t.Cleanup(func() { s.must(<-done) })
}

func (s *stage) eventually(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("never happened: %s", what)
		}
	}
}

func TestRunPostsWhatIsDueAndFillsThePools(t *testing.T) {
	s := newStage(t)
	inSixHours := int(time.Now().Add(6*time.Hour).Unix() / 60 % (24 * 60))
	s.must(SetUpDaily(t.Context(), s.bot.config.Store, s.channel.Guild.ID, s.channel.ID, inSixHours))
	s.ahead.Store(int64(9 * 24 * time.Hour))
	s.run(s.bot.Run)
	s.eventually("the post", func() bool { return len(s.channel.Messages(nil)) > 0 })
	s.must(s.discord.WaitReady(t.Context()))
	player := s.discord.AddUser("one")
	_, err := player.Run(s.channel, "spider daily")
	s.must(err)
	_, err = player.Run(s.channel, "spider move", discordtest.String("moves", "deal"))
	s.must(err)
	s.ahead.Add(int64(time.Minute))
	s.eventually("the edit", func() bool { return s.channel.Messages(nil)[0].Edits > 0 })
	s.eventually("a deal in each of the six pools", func() bool {
		var pools int
		s.must(s.db.QueryRow("SELECT COUNT(*) FROM (SELECT DISTINCT difficulty, number IS NULL FROM deals WHERE spare = 1 AND par > 0) AS pools").Scan(&pools))
		return pools == 6
	})
	if n := len(s.channel.Messages(nil)); n != 1 {
		t.Errorf("nine days of downtime ended in %d posts, want one", n)
	}
}

func TestLeadingStopsAndStartsAgain(t *testing.T) {
	s := newStage(t)
	s.run(func(ctx context.Context) error {
		term, resign := context.WithCancel(ctx)
		defer resign()
		go func() {
			_ = s.discord.WaitReady(term)
			resign()
		}()
		if err := s.bot.lead(term, new(storage.Term)); err != nil {
			return err
		}
		return s.bot.lead(ctx, new(storage.Term))
	})
	s.eventually("a second term", func() bool {
		return s.discord.Gateway().Identifies == 2 && s.bot.Status() == Status{Leading: true, Connected: true}
	})
	_, err := s.discord.AddUser("one").Run(s.channel, "spider help")
	s.must(err)
}

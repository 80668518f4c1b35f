//go:build unix

package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spiderbot/bot"
	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/player"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// recording is Discord as it was when a released bot was killed. The dump of the
// same name is the database that it left.
type recording struct {
	At      time.Time
	Chat    discordtest.Snapshot
	Screens map[string]string // the id of each message that the test speaks of
}

// club is the people and places of a recording. They get their ids by the order
// in which they are added, so that must not change.
type club struct {
	*stage
	daily   *discordtest.Channel
	arrived *discordtest.Channel // its claimed post arrived, and the bot never heard so
	unsent  *discordtest.Channel // its claimed post never left
	people  map[string]*discordtest.User
	screens map[string]discordtest.Message // as the release left them
}

func newClub(s *stage) *club {
	c := &club{
		stage: s, daily: s.channel.Guild.AddChannel("daily"),
		arrived: s.discord.AddGuild("Arrived").AddChannel("daily"), unsent: s.discord.AddGuild("Unsent").AddChannel("daily"),
		people: map[string]*discordtest.User{}, screens: map[string]discordtest.Message{},
	}
	for name := range strings.FieldsSeq("Admin Ann Bob Cy Dee Eve Fay Gus Hal") {
		c.people[name] = s.discord.AddUser(name)
	}
	for _, channel := range []*discordtest.Channel{c.daily, c.arrived, c.unsent} {
		channel.Guild.Grant(c.people["Admin"], discordtest.ManageServer)
	}
	return c
}

func (c *club) restore(r recording) {
	c.must(c.discord.Restore(r.Chat))
	for name, id := range r.Screens {
		c.screens[name], _ = c.discord.Message(id)
	}
}

// tap presses the first button that can be pressed and has that text in its label.
func (c *club) tap(who string, m discordtest.Message, label string) discordtest.Message {
	c.t.Helper()
	for _, b := range m.Buttons() {
		if !b.Disabled && strings.Contains(b.Label, label) {
			answer, err := c.people[who].Press(m, b.ID)
			c.must(err)
			return answer.Message
		}
	}
	c.t.Fatalf("no button says %q under:\n%s", label, m.Content)
	return m
}

// reader returns someone who can see a message.
func (c *club) reader(m discordtest.Message) *discordtest.User {
	for _, u := range c.people {
		if m.Ephemeral && u.ID == m.UserID {
			return u
		}
	}
	return c.people["Ann"]
}

// wantMessagesCaughtUp waits for the claimed posts and the unsent edits.
func (c *club) wantMessagesCaughtUp() {
	c.t.Helper()
	for _, name := range []string{"daily post", "race post"} {
		old := c.screens[name]
		if strings.Contains(old.Content, "Gus") {
			c.t.Fatalf("the %s has no edit to wait for", name)
		}
		c.must(c.discord.WaitUntil(c.ctx, func() bool {
			now, _ := c.discord.Message(old.ID)
			return strings.Contains(now.Content, "Gus")
		}))
	}
	db := storagetest.Connect(c.t, c.database)
	for _, channel := range []*discordtest.Channel{c.daily, c.arrived, c.unsent} {
		var recorded string
		for ; recorded == ""; time.Sleep(50 * time.Millisecond) {
			c.must(db.QueryRowContext(c.ctx, `SELECT COALESCE(MAX(message_id), '') FROM posts WHERE channel_id = $1`, channel.ID).Scan(&recorded))
		}
		if posts := channel.Messages(nil); len(posts) != 1 || posts[0].ID != recorded {
			c.t.Errorf("%s has %d posts, and %s is recorded", channel.Guild.Name, len(posts), recorded)
		}
	}
}

// wantGamesToGoOn plays on in every game, from the buttons that the release posted.
func (c *club) wantGamesToGoOn() {
	c.t.Helper()
	for screen, who := range map[string]string{"free game": "Ann", "daily": "Bob", "race": "Cy", "duel": "Dee"} {
		old := c.screens[screen]
		now := c.tap(who, old, "Undo")
		if moves := player.Figure(old, "Moves"); now.ID != old.ID || moves < 1 || player.Figure(now, "Moves") != moves+1 || strings.Contains(now.Content, "nranked") {
			c.t.Errorf("Undo in the %s led from\n%s\nto\n%s", screen, old.Content, now.Content)
		}
	}
	for screen, press := range map[string]struct{ who, label string }{"daily post": {"Hal", "Play"}, "race post": {"Hal", "Join"}, "duel post": {"Eve", "Join"}} {
		if board := c.tap(press.who, c.screens[screen], press.label); player.Figure(board, "Moves") != 0 || len(board.Attachments) != 1 {
			c.t.Errorf("%s on the %s led to\n%s", press.label, screen, board.Content)
		}
	}
	for screen, press := range map[string]struct{ who, label, shows string }{
		"shared table": {"Dee", "Agree", "Deals left: 4"}, "puzzle": {"Fay", "→", ""},
	} {
		old := c.screens[screen]
		c.tap(press.who, old, press.label)
		now, _ := c.discord.Message(old.ID)
		if table := now.Attachments[0].Description; table == old.Attachments[0].Description || !strings.Contains(table, press.shows) {
			c.t.Errorf("%s at the %s led to\n%s\n%s", press.label, screen, now.Content, table)
		}
	}
}

// wantEveryButtonKnown presses all that the release posted. None may get the answer of a made-up one.
func (c *club) wantEveryButtonKnown() {
	c.t.Helper()
	forged := c.screens["daily post"]
	forged.Rows = []discordtest.Row{{Buttons: []discordtest.Button{{ID: "made-up", Label: "Made up"}}}}
	unknown := c.tap("Ann", forged, "Made up").Content
	pressed := 0
	for name, m := range c.screens {
		check := func(answer discordtest.Result, err error) {
			c.must(err)
			if pressed++; answer.Message.Content == unknown {
				c.t.Errorf("something on the %s is not known", name)
			}
		}
		for _, b := range m.Buttons() {
			if !b.Disabled && b.ID != "" {
				check(c.reader(m).Press(m, b.ID))
			}
		}
		for _, menu := range m.Menus() {
			check(c.reader(m).Pick(m, menu.ID, menu.Options[0].Value))
		}
	}
	if pressed < 100 {
		c.t.Errorf("only %d buttons and menus were tried", pressed)
	}
}

// errorsFail is a log that fails the test at each line.
type errorsFail struct{ t *testing.T }

func (l errorsFail) Write(line []byte) (int, error) {
	l.t.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func TestWhatAReleaseLeftInSQLiteGoesOn(t *testing.T) {
	t.Parallel()
	wantUpgrade(t, "sqlite-2", filepath.Join(t.TempDir(), "spider.db"))
}

func TestWhatAReleaseLeftInPostgresGoesOn(t *testing.T) {
	t.Parallel()
	wantUpgrade(t, "postgres-2", storagetest.Postgres(t))
}

// wantUpgrade runs the bot in this process, since its clock has to be the recording's.
func wantUpgrade(t *testing.T, name, database string) {
	var r recording
	chat, err := os.ReadFile(filepath.Join("testdata", "upgrade", name+".json"))
	if err == nil {
		err = json.Unmarshal(chat, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	behind := time.Until(r.At.Add(10 * time.Minute))
	now := func() time.Time { return time.Now().Add(behind) }
	c := newClub(newStageAt(t, now))
	c.restore(r)
	c.database = database
	storagetest.Restore(t, database, filepath.Join("testdata", "upgrade", name+".sql"))
	if storage.IsURL(database) {
		// Without a later write of its own, the data would count as restored from a dump.
		_, err = storagetest.Connect(t, database).ExecContext(c.ctx, `INSERT INTO receipts VALUES ('writer', 1, $1)`, r.At)
		c.must(err)
	}

	store, err := storage.Open(c.ctx, database)
	c.must(err)
	defer store.Close()
	store.SkipUsedIDs(now)
	log := slog.New(slog.NewTextHandler(errorsFail{t}, &slog.HandlerOptions{Level: slog.LevelError}))
	b, err := bot.Connect(c.ctx, bot.Config{Token: c.discord.Token(), APIURL: c.discord.APIURL(), Store: store, Now: now, Log: log, Lease: 2 * time.Second})
	c.must(err)
	b.Tick(c.ctx)
	c.wantMessagesCaughtUp()
	if sent := c.discord.Requests(discordtest.ChannelPost); sent != 1 {
		t.Errorf("%d posts were sent, and one was missing", sent)
	}

	running, stop := context.WithCancel(c.ctx)
	stopped := inBackground(func() {
		if err := b.Run(running); err != nil {
			t.Error(err)
		}
	})
	defer func() { stop(); <-stopped }()
	c.must(c.discord.WaitReady(c.ctx))
	c.wantGamesToGoOn()
	c.wantEveryButtonKnown()
}

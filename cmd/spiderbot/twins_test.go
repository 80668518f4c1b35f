//go:build unix

package main

import (
	"fmt"
	"testing"

	"spiderbot/bot"
	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
	"spiderbot/engine/enginetest"
	"spiderbot/storage"
)

// twins starts two bots at once on one database, as a botched deployment does.
// Discord gives every interaction to both. The function stops them.
func (s *stage) twins() (stop func()) {
	s.t.Helper()
	bots := []*botprocess.Process{s.launch(), s.launch()}
	for _, bot := range bots {
		s.must(bot.WaitHealthy(s.ctx))
	}
	return func() {
		s.t.Helper()
		for _, bot := range bots {
			s.must(bot.Stop(s.ctx))
		}
	}
}

// inBoth runs one interaction, and waits until both bots have answered it.
func (s *stage) inBoth(interaction func()) {
	s.t.Helper()
	answers := s.discord.Requests(discordtest.Callback)
	interaction()
	s.waitForRequests(discordtest.Callback, answers+2)
}

func TestTwinsDoNotDoubleAMove(t *testing.T) {
	s := newStage(t)
	s.bare = enginetest.Long() // Then they also race to create the database.
	stop := s.twins()
	ann := s.seat("Ann", 0)
	s.waitForRequests(discordtest.Callback, 2)
	for len(ann.Played()) < 5 {
		s.inBoth(func() { s.must(ann.Tap()) })
	}
	// Each of these would be just as legal a second time.
	for _, moves := range []string{"undo", "deal"} {
		s.inBoth(func() {
			_, err := ann.User.Run(s.channel, "spider move", discordtest.String("moves", moves))
			s.must(err)
		})
	}
	stop()

	if got, want := s.storedLog(ann), ann.Played().String()+" undo deal"; got != want {
		t.Errorf("the game is stored as %q, want %q", got, want)
	}
	if games := s.number(`SELECT COUNT(*) FROM games`); games != 1 {
		t.Errorf("one /spider new started %d games", games)
	}
}

func TestTwinsDoNotDoubleADailyPost(t *testing.T) {
	s := newStage(t)
	stockPools(t, s.database)
	store, err := storage.Open(s.ctx, s.database)
	s.must(err)
	// These posts are due as the two start.
	channels := []*discordtest.Channel{s.channel}
	for i := range 5 {
		c := s.discord.AddGuild(fmt.Sprint("Server ", i)).AddChannel("daily")
		s.must(bot.SetUpDaily(s.ctx, store, c.Guild.ID, c.ID, 0))
		channels = append(channels, c)
	}
	s.must(store.Close())
	stop := s.twins()

	// And this one when both are told to set it up.
	admin := s.discord.AddUser("Admin")
	s.channel.Guild.Grant(admin, discordtest.ManageServer)
	s.inBoth(func() {
		_, err := admin.Run(s.channel, "spider-admin daily", discordtest.ChannelArg("channel", s.channel), discordtest.Int("difficulty", 1))
		s.must(err)
	})
	for _, c := range channels {
		s.must(s.discord.WaitUntil(s.ctx, func() bool { return len(c.Messages(nil)) > 0 }))
	}
	stop()

	// Requests are counted, since Discord would hide a quick repeat behind its
	// nonce. Days are too, since a run at midnight rightly posts again.
	sent, days := s.discord.Requests(discordtest.ChannelPost), s.number(`SELECT COUNT(*) FROM posts WHERE message_id != ''`)
	if sent != days {
		t.Errorf("%d posts were sent for %d days", sent, days)
	}
}

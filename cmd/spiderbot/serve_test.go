//go:build unix

package main

import (
	"encoding/json"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/player"
	"spiderbot/engine/enginetest"
)

func TestWholeGameAcrossARestart(t *testing.T) {
	s := newStage(t)
	line := s.plan().Line
	bot := s.serve()
	ann := s.seat("Ann", 0)
	s.must(ann.SkipTo(enginetest.Sweep(len(line)-20, 0))) // The load generator's test taps through whole games.
	message, messages := ann.Board.ID, len(s.channel.Messages(ann.User))
	s.play(ann, 10)

	s.must(bot.Stop(s.ctx))
	s.serve()
	for !ann.Won() {
		s.must(ann.Tap())
	}

	score, moves := player.Figure(ann.Board, "Score"), player.Figure(ann.Board, "Moves")
	if moves != line.CardMoves() || score != 1300-moves || !strings.Contains(ann.Board.Content, "You won") {
		t.Errorf("after a win in %d moves the board says:\n%s", line.CardMoves(), ann.Board.Content)
	}
	if ann.Board.ID != message || len(s.channel.Messages(ann.User)) != messages {
		t.Error("the game was not played on one message")
	}
	s.wantStored(ann)
}

func TestASignalFinishesTheWorkInFlight(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			s := newStage(t)
			bot := s.serve()
			ann := s.seat("Ann", 0)

			// Discord drops this request if the bot hangs up while it is held.
			s.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Times: 1, Delay: time.Second})
			answers := s.discord.Requests(discordtest.Callback)
			pending := s.press(ann)
			s.waitForRequests(discordtest.Callback, answers+1)
			s.must(bot.Signal(signal))
			s.must(bot.Wait(s.ctx))

			select {
			case <-pending.Done():
				s.must(ann.See(pending.Wait()))
			default:
				t.Fatal("the bot left without answering")
			}
			if _, err := os.Stat(s.database + "-wal"); err == nil {
				t.Error("the database was not closed: its write-ahead log is still there")
			}
			s.wantStored(ann)
		})
	}
}

func TestStoppingWhileDiscordIsDown(t *testing.T) {
	s := newStage(t)
	s.discord.Inject(discordtest.Fault{Status: 502, NotJSON: true})
	bot := s.launch()
	s.waitForRequests(discordtest.Lookup, 1)
	s.must(bot.Stop(s.ctx))
}

func TestTheLogIsStructuredAndHasTheInviteLink(t *testing.T) {
	s := newStage(t)
	s.bare = true
	bot := s.serve()
	s.must(bot.Stop(s.ctx))

	var invite string
	for line := range strings.Lines(bot.Log()) {
		var record struct{ Level, Msg, Invite string }
		if err := json.Unmarshal([]byte(line), &record); err != nil || record.Msg == "" || record.Level == "ERROR" {
			t.Errorf("a quiet run logged %q", line)
		}
		invite += record.Invite
	}
	if want := "https://discord.com/oauth2/authorize?client_id=" + s.discord.Bot().ID + "&"; !strings.HasPrefix(invite, want) {
		t.Errorf("the invite link is %q, want it to start %q", invite, want)
	}
}

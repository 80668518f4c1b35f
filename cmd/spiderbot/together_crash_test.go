//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
	"spiderbot/cmd/internal/player"
	"spiderbot/engine/enginetest"
)

// fidget is a player who makes a move and takes it back, over and over, on a
// board whose cards the test cannot know. Each such press adds one to Moves.
type fidget struct {
	user  *discordtest.User
	board discordtest.Message // the last that they were shown
}

func (f *fidget) press() *discordtest.Pending {
	next, _ := f.board.Button("Deal")
	for _, b := range f.board.Buttons() {
		if !b.Disabled && (b.Label == "Undo" || strings.Contains(b.Label, "→") && strings.HasPrefix(next.Label, "Deal")) {
			next = b
		}
	}
	return f.user.StartPress(f.board, next.ID)
}

// see takes an answer in. A private refusal at a shared table leaves the message to be read again.
func (f *fidget) see(s *stage, pending *discordtest.Pending) {
	if _, err := pending.Wait(); err != nil {
		s.t.Error(err)
	}
	f.board, _ = s.discord.Message(f.board.ID)
}

func (f *fidget) moves() int { return player.Figure(f.board, "Moves") }

func (f *fidget) tapUntilGone(s *stage, bot *botprocess.Process) {
	for {
		pending := f.press()
		select {
		case <-bot.Exited():
			return
		case <-pending.Done():
			f.see(s, pending)
		}
	}
}

func TestKillDuringARaceAndAtASharedTable(t *testing.T) {
	s := newStage(t)
	s.bare = enginetest.Long() // Then it is also killed while it fills its pools.
	bot := s.serve()
	answer := func(result discordtest.Result, err error) discordtest.Message {
		t.Helper()
		s.must(err)
		return result.Message
	}
	host := s.discord.AddUser("Host")
	race := answer(host.Run(s.channel, "spider race", discordtest.Int("minutes", 60)))
	table := answer(host.Run(s.channel, "spider together", discordtest.Int("number", 1)))
	join, _ := race.Button("Join")
	var racers, sitters []*fidget
	for i := range 3 {
		user := s.discord.AddUser(fmt.Sprint("Player ", i))
		racers, sitters = append(racers, &fidget{user, answer(user.Press(race, join.ID))}), append(sitters, &fidget{user, table})
	}

	const tableMoves = `SELECT moves FROM games JOIN shared_games ON game_id = id`
	for range (killCount() + 1) / 2 {
		s.ctx = patient(t)
		answers := s.discord.Requests(discordtest.Callback)
		var tapping sync.WaitGroup
		for _, f := range append(racers, sitters...) {
			tapping.Go(func() { f.tapUntilGone(s, bot) })
		}
		s.waitForRequests(discordtest.Callback, answers+6)
		time.Sleep(rand.N(200 * time.Millisecond))
		bot.Kill()
		tapping.Wait()
		bot = s.serve()

		s.wantSoundDatabase()
		for _, f := range racers {
			// The tap that was cut off may have been saved. Either way, pressing it again makes one move.
			before := f.moves()
			f.see(s, f.press())
			entry := s.number(`SELECT moves FROM entries WHERE player_id = ?`, f.user.ID)
			if game := s.number(`SELECT moves FROM games WHERE player_id = ?`, f.user.ID); f.moves() != game || entry != game || game > before+1 || game < before {
				t.Fatalf("%s saw %d moves and then %d; their game has %d and their entry %d", f.user.Name, before, f.moves(), game, entry)
			}
		}
		f := sitters[0]
		if f.board, _ = s.discord.Message(table.ID); f.moves() > s.number(tableMoves) {
			t.Fatalf("the table showed %d moves, and has %d", f.moves(), s.number(tableMoves))
		}
		f.see(s, f.press())
		if seated := s.number(`SELECT SUM(actions) FROM seats`); f.moves() != s.number(tableMoves) || seated != f.moves() {
			t.Fatalf("the table shows %d moves and has %d, of which its players are credited with %d", f.moves(), s.number(tableMoves), seated)
		}
	}
	if entered := s.number(`SELECT SUM(entered) FROM race_stats`); entered != len(racers) {
		t.Errorf("%d entries are counted for %d racers", entered, len(racers))
	}
	t.Logf("%d moves at the table, and %d in the race", s.number(tableMoves), s.number(`SELECT SUM(moves) FROM entries`))
}

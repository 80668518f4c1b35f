//go:build unix

package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
	"spiderbot/cmd/internal/player"
	"spiderbot/engine/enginetest"
)

var kills = flag.Int("kills", 0, "how many times TestKillUnderLoad kills the bot: by default 2, or 5 with SPIDER_TEST_LONG")

func killCount() int { return cmp.Or(*kills, enginetest.Sweep(2, 5)) }

func TestKillUnderLoad(t *testing.T) {
	s := newStage(t)
	s.bare = enginetest.Long() // Then it is also killed while it fills its pools.
	bot := s.serve()
	players := make([]*player.Player, 8)
	for i := range players {
		players[i] = s.seat(fmt.Sprint("Player ", i), 0)
	}

	var answered, unanswered, savedUnanswered int
	for round := range killCount() {
		s.ctx = patient(t)
		before := 0
		for _, p := range players {
			if p.Won() {
				s.must(p.Start(s.plan()))
			}
			before += len(p.Played())
		}
		lastTaps := s.tapUntilKilled(bot, players)
		if round%4 == 1 {
			// Also while it recovers from the last time.
			starting := s.launch()
			time.Sleep(rand.N(50 * time.Millisecond))
			starting.Kill()
		}
		bot = s.serve()

		s.wantSoundDatabase()
		for i, p := range players {
			select {
			case <-lastTaps[i].Done():
				s.must(p.See(lastTaps[i].Wait()))
			default:
				// The tap may or may not have been saved. Either way, pressing the
				// same button again must not play it twice.
				unanswered++
				if s.storedLog(p) != p.Played().String() {
					savedUnanswered++
				}
				s.must(p.See(s.press(p).Wait()))
			}
			s.wantStored(p)
			answered += len(p.Played())
		}
		answered -= before
	}

	won, results := s.number(`SELECT COUNT(*) FROM games WHERE status = 'won'`), s.number(`SELECT COUNT(*) FROM results WHERE won`)
	if won != results {
		t.Errorf("%d games are won, and %d results say so", won, results)
	}
	t.Logf("%d kills: %d actions played, %d games won, %d taps cut off, of which %d had been saved",
		killCount(), answered, won, unanswered, savedUnanswered)
}

// tapUntilKilled has everyone tap as fast as the bot answers, and kills it at a
// random moment. It returns each player's last tap, whose answer is unread.
func (s *stage) tapUntilKilled(bot *botprocess.Process, players []*player.Player) []*discordtest.Pending {
	s.t.Helper()
	lastTaps := make([]*discordtest.Pending, len(players))
	answers := s.discord.Requests(discordtest.Callback)
	var tapping errgroup.Group
	for i, p := range players {
		lastTaps[i] = s.press(p)
		tapping.Go(func() error {
			for {
				select {
				case <-bot.Exited():
					return nil
				case <-lastTaps[i].Done():
				}
				if err := p.See(lastTaps[i].Wait()); err != nil || p.Won() {
					return err
				}
				button, err := p.Button()
				if err != nil {
					return err
				}
				lastTaps[i] = p.User.StartPress(p.Board, button.ID)
			}
		})
	}
	s.waitForRequests(discordtest.Callback, answers+1)
	time.Sleep(rand.N(200 * time.Millisecond))
	bot.Kill()
	s.must(tapping.Wait())
	return lastTaps
}

package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/player"
)

const playersPerServer = 100

// crowd is the players whose taps are measured.
type crowd struct {
	discord  *discordtest.Server
	deals    book
	members  []*member
	wins     atomic.Int64
	pictures sizes // of the boards that taps have brought
}

// sizes adds up the sizes of files.
type sizes struct{ count, bytes, largest atomic.Int64 }

func (s *sizes) reset() {
	s.count.Store(0)
	s.bytes.Store(0)
	s.largest.Store(0)
}

func (s *sizes) add(bytes int) {
	s.count.Add(1)
	s.bytes.Add(int64(bytes))
	for most := s.largest.Load(); int64(bytes) > most && !s.largest.CompareAndSwap(most, int64(bytes)); {
		most = s.largest.Load()
	}
}

func (s *sizes) meanKB() float64 {
	return float64(s.bytes.Load()) / float64(max(s.count.Load(), 1)) / 1000
}

// member is one player, who starts another game after each win.
type member struct {
	player.Player
	crowd *crowd
	seat  int // in their server
	// step is what the next tap does.
	step func() error
}

func newCrowd(discord *discordtest.Server, deals book, players int) *crowd {
	c := &crowd{discord: discord, deals: deals}
	var channel *discordtest.Channel
	for i := range players {
		if i%playersPerServer == 0 {
			channel = discord.AddGuild(fmt.Sprint("Server ", i/playersPerServer)).AddChannel("games")
		}
		m := &member{Player: player.Player{User: discord.AddUser(fmt.Sprint("Player ", i)), Channel: channel}, crowd: c, seat: i % playersPerServer}
		m.step = m.resume
		c.members = append(c.members, m)
	}
	return c
}

// playIn has each player, as they sit down, type their way to the game that
// store would have given them.
func (c *crowd) playIn() {
	for n, m := range c.members {
		plan := c.deals[m.seat%len(c.deals)]
		m.step = func() error {
			if err := m.Start(plan); err != nil {
				return err
			}
			started := m.Board.ID
			err := m.SkipTo(n * 37 % len(plan.Line))
			if started != m.Board.ID {
				c.discord.DeleteMessage(started)
			}
			return m.carryOn(err)
		}
	}
}

// sitDown gets every player a board, so that what is measured is play.
func (c *crowd) sitDown(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inFlight)
	for _, m := range c.members {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return m.tap()
		})
	}
	return group.Wait()
}

// tap is one interaction with the bot, whatever the player's game calls for.
func (m *member) tap() error {
	old := m.Board.ID
	err := m.step()
	if err == nil && len(m.Board.Attachments) > 0 {
		m.crowd.pictures.add(m.Board.Attachments[0].Size)
	}
	if old != m.Board.ID {
		m.crowd.discord.DeleteMessage(old) // Or the local Discord would keep it for ever.
	}
	return err
}

func (m *member) resume() error { return m.carryOn(m.Resume()) }

func (m *member) play() error {
	err := m.Tap()
	if m.Won() {
		m.crowd.wins.Add(1)
	}
	return m.carryOn(err)
}

func (m *member) carryOn(err error) error {
	switch {
	case err != nil:
		m.step = m.resume
	case m.Won():
		m.step = m.newGame
	default:
		m.step = m.play
	}
	return err
}

// newGame asks for any Winning Deal. The bot prefers one that others in the
// server have played, and so one from the book. If it deals another, the player
// swaps it, untouched, for one that they know.
func (m *member) newGame() error {
	answer, err := m.User.Run(m.Channel, "spider new")
	number := player.Figure(answer.Message, "#")
	if err != nil || number < 0 {
		return errors.Join(fmt.Errorf("no new game: %q", answer.Message.Content), err)
	}
	plan, known := m.crowd.deals.find(number)
	if !known {
		m.Board, m.step = answer.Message, m.knownGame
		return nil
	}
	if err := m.Follow(plan, 0); err != nil {
		return err
	}
	return m.carryOn(m.See(answer, nil))
}

func (m *member) knownGame() error {
	if err := m.Start(m.crowd.deals[m.seat%len(m.crowd.deals)]); err != nil {
		return err
	}
	return m.carryOn(nil)
}

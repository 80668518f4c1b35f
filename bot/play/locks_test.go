package play

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"spiderbot/engine"
	"spiderbot/storage"
)

// These tests do at one moment what must come out as if done in turn. On SQLite
// it is done in turn, so they bite when they run on PostgreSQL.

// atOnce runs n calls together, and returns how many succeeded. The rest must end in the refusal.
func (c *club) atOnce(n int, refusal error, call func(i int) error) int {
	var calls sync.WaitGroup
	var succeeded atomic.Int32
	start := make(chan struct{})
	for i := range n {
		calls.Go(func() {
			<-start
			err := call(i)
			for tries := 0; errors.Is(err, ErrNotSaved) && tries < 3; tries++ { // On a busy machine, a wait for a lock can run out.
				err = call(i)
			}
			if err == nil {
				succeeded.Add(1)
			} else if !errors.Is(err, refusal) {
				c.t.Error(err)
			}
		})
	}
	close(start)
	calls.Wait()
	return int(succeeded.Load())
}

func (c *club) members(n int) (members []*member) {
	for i := range n {
		members = append(members, c.member(fmt.Sprint("player ", i)))
	}
	return members
}

// playsLast plays the one action that a line has left.
func (m *member) playsLast(line engine.Line) (err error) {
	m.game, err = m.Play(m.t.Context(), m.who, m.game.Ref, line[len(line)-1])
	return err
}

func TestAtOnceADayOpensOnceAndHasOneFirstWin(t *testing.T) {
	c := newClub(t).stock(8).setUp(DailyChange{Announce: new(true)})
	c.pass(3 * oneDay)
	players, line := c.members(6), c.line()
	c.atOnce(len(players), nil, func(i int) (err error) {
		players[i].game, err = c.Daily(t.Context(), players[i].who)
		return err
	})
	for _, p := range players {
		p.plays(line[:len(line)-1])
	}
	c.is("wins by a button that was pressed twice", "6", c.atOnce(12, ErrStale, func(i int) error {
		p := *players[i/2]
		return p.playsLast(line)
	}))
	var claimed atomic.Int32
	c.atOnce(4, nil, func(int) error {
		notices, err := c.ClaimNotices(t.Context())
		claimed.Add(int32(len(notices)))
		return err
	})
	totals := c.board(AllTime).Totals
	c.is("announcements, players, and the best and worst totals", "1 6 100 100", claimed.Load(), totals.Players, totals.Rows[0].Row.Points, totals.Rows[5].Row.Points)
}

func TestAtOnceAPostIsClaimedOnce(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	notDue := errors.New("not due")
	c.is("claims", "1", c.atOnce(6, notDue, func(int) error {
		_, due, err := c.ClaimPost(t.Context(), clubID)
		if err == nil && !due {
			return notDue
		}
		return err
	}))
}

func TestAtOnceNoSpareIsGivenTwice(t *testing.T) {
	c := newClub(t).stock(8)
	c.atOnce(8, nil, func(i int) error {
		return c.SetUpDaily(t.Context(), fmt.Sprint("server ", i), DailyChange{Channel: "channel", Difficulty: engine.Beginner})
	})
	c.write(func(tx *storage.Tx) error {
		left, err := tx.Spares(storage.Pool{Difficulty: engine.Beginner})
		c.is("spares left", "0", left)
		return err
	})
}

func TestAtOnceAChannelKeepsItsLimits(t *testing.T) {
	c := newClub(t).stock(10)
	players := c.members(10)
	c.is("races", fmt.Sprint(mostRacesInChannel), c.atOnce(len(players), ErrChannelRacesOpen, func(i int) error {
		_, err := c.StartRace(t.Context(), players[i].who, RaceOrder{})
		return err
	}))
	table := players[0].sitsDown(false).game
	c.is("presses of one button at the shared table", "1", c.atOnce(len(players), ErrStale, func(i int) error {
		who := players[i].who
		who.AtTable, who.Moderator = true, true
		_, err := c.Play(t.Context(), who, table.Ref, engine.Action{Kind: engine.DealRow})
		return err
	}))
}

func TestAtOnceADuelEnds(t *testing.T) {
	c := newClub(t).stock(4)
	run := c.firstRun()
	for round := range 4 {
		pair := []*member{c.member(fmt.Sprint("a", round)), c.member(fmt.Sprint("b", round))}
		duel := pair[0].startsRace(RaceOrder{Opponent: pair[1].who.Player})
		for _, p := range pair {
			p.joins(duel).plays(run[:len(run)-1])
		}
		c.atOnce(2, nil, func(i int) error { return pair[i].playsLast(run) })
		c.is("closed, and drawn", "true 1", c.race(duel).Closed, c.race(duel).Rivalry.Drawn)
	}
}

func TestAtOnceRemovalAndDeletionLeaveNoPoints(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	players, line := c.members(8), c.line()
	for _, p := range players {
		p.daily().plays(line[:len(line)-1])
	}
	c.atOnce(2*len(players), ErrNoGame, func(i int) (err error) {
		switch p := players[i/2]; i % 4 {
		case 1:
			_, err = c.RemoveEntry(t.Context(), clubID, p.who.Player, Today)
		case 3:
			_, err = c.Forget(t.Context(), p.who)
		default:
			err = p.playsLast(line)
		}
		return err
	})
	c.is("deleted players on the day's board, and players with a total", "4 0", c.board(Today).Day.Players, c.board(AllTime).Totals.Players)
}

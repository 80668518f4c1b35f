package modes

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
	"spiderbot/storage"
)

// These tests do at one moment what must come out as if done in turn. On SQLite
// it is done in turn, so they matter most on PostgreSQL.

// atOnce runs n calls together, and returns how many succeeded. The rest must end in the refusal.
func (c *club) atOnce(n int, refusal error, call func(i int) error) int {
	var calls sync.WaitGroup
	var succeeded atomic.Int32
	start := make(chan struct{})
	for i := range n {
		calls.Go(func() {
			<-start
			err := call(i)
			for tries := 0; errors.Is(err, storage.ErrNotSaved) && tries < 3; tries++ { // On a busy machine, a wait for a lock can run out.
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

func TestAtOnceEveryoneGetsADealFromEmptyPools(t *testing.T) {
	c, players, places := newClub(t), 4, 3
	if long {
		players, places = 100, 40
	}
	for place := range places {
		c.write(func(tx *storage.Tx) error {
			return tx.PutPlace(storage.Place{ID: fmt.Sprint(place), Zone: "UTC", Difficulty: engine.Beginner})
		})
	}
	// Three players in each place ask for its daily.
	all := players + 3*places
	equal(t, "games", c.atOnce(all, nil, func(i int) error {
		if i < players {
			return errOf(c.Games.Start(t.Context(), play.Actor{Player: fmt.Sprint(i)}, play.Order{}))
		}
		return errOf(c.Dailies.Play(t.Context(), play.Actor{Player: fmt.Sprint(i), Place: fmt.Sprint(i % places)}))
	}), all)
	equal(t, "dailies, and first dailies", []int{c.count("contests"), c.count("contests WHERE number = 1")}, []int{places, places})
}

func TestAtOnceADayOpensOnceAndHasOneFirstWin(t *testing.T) {
	c := newClub(t).stock(8).setUp(daily.Change{Announce: new(true)})
	c.pass(3 * oneDay)
	players, last := c.members(6), len(winning)-1
	c.atOnce(len(players), nil, func(i int) (err error) {
		players[i].game, err = c.Dailies.Play(t.Context(), players[i].who)
		return err
	})
	for _, p := range players {
		p.plays(winning[:last])
	}
	equal(t, "wins by a button that was pressed twice", c.atOnce(12, play.ErrStale, func(i int) error {
		p := *players[i/2]
		return p.taps(winning[last])
	}), 6)
	equal(t, "announcements", len(c.announcements()), 1)
	totals := c.leaderboard(calendar.AllTime).Totals
	equal(t, "players", totals.Players, 6)
	equal(t, "the best and worst totals", []int64{totals.Rows[0].Row.Points, totals.Rows[5].Row.Points}, []int64{100, 100})
}

func TestAtOnceNoSpareIsGivenTwice(t *testing.T) {
	c := newClub(t).stock(8)
	c.atOnce(8, nil, func(i int) error {
		return c.Dailies.SetUp(t.Context(), fmt.Sprint("place ", i), daily.Change{Channel: "channel", Difficulty: engine.Beginner})
	})
	equal(t, "spares taken", c.count("deals WHERE spare = 0"), 8)
	equal(t, "spares left of the other two grades", c.count("deals WHERE spare = 1"), 16)
}

func TestAtOnceAChannelKeepsItsLimits(t *testing.T) {
	c := newClub(t).knowDealOne().stock(10)
	players := c.members(10)
	equal(t, "races", c.atOnce(len(players), race.ErrChannelRacesOpen, func(i int) error {
		return errOf(c.Races.Start(t.Context(), players[i].who, race.Order{}))
	}), mostRacesInChannel)
	game := players[0].sitsDown(false).game
	equal(t, "presses of one button of the shared game", c.atOnce(len(players), play.ErrStale, func(i int) error {
		who := players[i].who
		who.Moderator = true
		return errOf(c.Games.Play(t.Context(), who, game.Ref, dealRow))
	}), 1)
}

func TestAtOnceADuelEnds(t *testing.T) {
	c := newClub(t).stock(4)
	last := len(firstRun) - 1
	for pair := range slices.Chunk(c.members(8), 2) {
		duel := pair[0].startsRace(race.Order{Opponent: pair[1].who.Player})
		for _, p := range pair {
			p.joins(duel).plays(firstRun[:last])
		}
		c.atOnce(2, nil, func(i int) error { return pair[i].taps(firstRun[last]) })
		equal(t, "closed", c.race(duel).Closed, true)
		equal(t, "the record", c.race(duel).Rivalry, storage.Rivalry{Drawn: 1})
	}
}

func TestAtOnceRemovalAndDeletionLeaveNoPoints(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	players, last := c.members(8), len(winning)-1
	for _, p := range players {
		p.daily().plays(winning[:last])
	}
	c.atOnce(2*len(players), play.ErrNoGame, func(i int) error {
		switch p := players[i/2]; i % 4 {
		case 1:
			return errOf(c.Dailies.RemoveEntry(t.Context(), clubID, p.who.Player, calendar.Today))
		case 3:
			return errOf(c.Games.Forget(t.Context(), p.who))
		default:
			return p.taps(winning[last])
		}
	})
	equal(t, "deleted players in the day's standings", c.playersIn(calendar.Today), 4)
	equal(t, "players with a total", c.playersIn(calendar.AllTime), 0)
}

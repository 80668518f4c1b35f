package play

import (
	"testing"
	"time"
)

func TestNothingIsDeletedOnTheWordOfAClockThatHasJumped(t *testing.T) {
	for name, jump := range map[string]time.Duration{"ahead": 366 * oneDay, "back": -366 * oneDay} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t).stock(1).setUp(DailyChange{})
			must(t, c.StopDaily(t.Context(), clubID))
			m := c.member("a").wins(0)
			run := func(minutes int) {
				for range minutes {
					c.pass(time.Minute)
					must(t, c.Tidy(t.Context()))
				}
			}
			run(2)
			c.pass(jump)
			m.sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle}))
			run(3)
			c.pass(-jump)
			run(10)
			equal(t, "players on the all-time board", c.board(AllTime).Totals.Players, 1)
		})
	}
}

func TestAClockIsBelievedOnceItHasKeptItsWord(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	must(t, c.SetMembership(t.Context(), clubID, false))
	c.tidyAfter(serverRetention - time.Hour)
	c.pass(oneDay) // The bot is down for a day.
	minutes := 0
	for ; c.count("servers") > 0 && minutes < 60; minutes++ {
		c.pass(time.Minute)
		must(t, c.Tidy(t.Context()))
	}
	equal(t, "minutes until the purge", minutes, 50)
}

func TestADeletionLeavesNoShuffleBehind(t *testing.T) {
	c := newClub(t)
	a, b := c.member("a"), c.member("b")
	b.sees(c.Start(t.Context(), b.who, Order{Source: RandomShuffle, Number: 1}))
	for number := range 3 {
		a.sees(c.Start(t.Context(), a.who, Order{Source: RandomShuffle, Number: number + 1, Replace: a.game.Ref})).deals()
	}
	a.forget()
	equal(t, "deals, of which the other player has one", c.count("deals"), 1)
}

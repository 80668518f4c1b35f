package modes

import (
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
)

// How long a place outlives the bot's removal, and a game that was never played its end.
const removedRetention, droppedRetention = 30 * oneDay, 30 * oneDay

func TestPlacesWithoutTheBotAreNeverRemovedAndExpireWhenIdle(t *testing.T) {
	c := newClub(t)
	c.member("a").shuffles(1).shuffles(2)
	members, err := c.Games.MemberPlaces(t.Context())
	must(t, err)
	equal(t, "places with the bot", members, nil)
	c.tidyAfter(364 * oneDay)
	equal(t, "places after 364 days", c.count("places"), 1)
	c.tidyAfter(oneDay)
	equal(t, "places after a year", c.count("places"), 0)
}

func TestGamesThatWereNeverPlayedArePruned(t *testing.T) {
	c := newClub(t).knowDealOne()
	m, sitter := c.member("a"), c.member("b")
	own, common := m.shuffles(1).game, sitter.sitsDown(false).givesUp().game
	m.shuffles(2)
	sitter.sitsDown(false)
	c.tidyAfter(droppedRetention + time.Minute)
	wantErr(t, "the dropped game", errOf(c.Games.Game(t.Context(), m.who, own.ID)), play.ErrNoGame)
	wantErr(t, "the dropped shared game", errOf(c.Games.Game(t.Context(), m.who, common.ID)), play.ErrNoGame)
	equal(t, "the open game", m.sees(c.Games.Current(t.Context(), m.who)).game.Number, 2)
	equal(t, "the open shared game", m.opens(sitter.game.ID).game.Status, play.Playing)
}

func (c *club) tidyEachMinute(minutes int) {
	for range minutes {
		c.pass(time.Minute)
		must(c.t, c.Games.Tidy(c.t.Context()))
	}
}

func TestNothingIsDeletedWhenTheClockHasJumped(t *testing.T) {
	for name, jump := range map[string]time.Duration{"ahead": 366 * oneDay, "back": -366 * oneDay} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t).stock(1).setUp(daily.Change{})
			must(t, c.Dailies.Stop(t.Context(), clubID))
			m := c.member("a").wins(0)
			c.tidyEachMinute(2)
			c.pass(jump)
			m.shuffles(0).tidyEachMinute(3)
			c.pass(-jump)
			c.tidyEachMinute(10)
			equal(t, "players of all time", c.playersIn(calendar.AllTime), 1)
		})
	}
}

func TestAJumpOfTheClockIsBelievedHalfAnHourAtATime(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	must(t, c.Games.SetMembership(t.Context(), clubID, false))
	c.tidyAfter(removedRetention - time.Hour)
	c.pass(3 * time.Hour) // The bot is down.
	c.tidyEachMinute(6)
	equal(t, "places after six minutes", c.count("places"), 1)
	c.tidyEachMinute(1)
	equal(t, "places after seven", c.count("places"), 0)
}

func TestADeletionLeavesNoShuffleBehind(t *testing.T) {
	c := newClub(t)
	c.member("b").shuffles(1)
	a := c.member("a")
	for number := range 3 {
		a.starts(play.Order{Source: play.RandomShuffle, Number: number + 1, Replace: a.game.Ref}).deals()
	}
	a.forget()
	equal(t, "deals, of which the other player has one", c.count("deals"), 1)
}

package play

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

func (m *member) hint() error {
	game, _, err := m.Hints(m.t.Context(), m.who, m.game.Ref)
	if err == nil {
		m.game = game
	}
	return err
}

func TestTheSameSeedGivesTheSameDeals(t *testing.T) {
	deals := make(chan string, 2)
	t.Run("both", func(t *testing.T) {
		for range 2 {
			t.Run("club", func(t *testing.T) {
				m := newClub(t).setUp(DailyChange{}).member("a").daily()
				free, err := m.Start(t.Context(), m.who, Order{Source: RandomShuffle})
				must(t, err)
				deals <- fmt.Sprint(m.game.View, free.Number)
			})
		}
	})
	if one, other := <-deals, <-deals; one != other {
		t.Errorf("%s\n%s", one, other)
	}
}

func TestTheHintAllowance(t *testing.T) {
	m := newClub(t).stock(1).setUp(DailyChange{}).member("a").daily()
	line, undo := m.line(), engine.Line{{Kind: engine.Undo}}
	must(t, errors.Join(m.hint(), m.hint()))
	must(t, m.plays(line[:1]).plays(undo).hint())
	m.is("after asking three times in one position", "true 2", m.game.HintsLimited, m.game.HintsLeft)
	must(t, m.plays(line[:1]).hint())
	must(t, m.plays(line[1:2]).hint())
	must(t, m.hint())
	wantErr(t, "a fourth hint", m.plays(line[2:3]).hint(), ErrNoHintsLeft)

	frozen := m.board(Today).Day.Rows[0].Row
	must(t, m.sees(m.GoUnranked(t.Context(), m.who, m.game.Ref)).hint())
	m.is("unranked", "true false 4", m.game.Unranked, m.game.HintsLimited, m.game.Hints)
	m.plays(line[3:])
	after := m.board(Today).Day.Rows[0].Row
	m.is("the entry after a win", fmt.Sprint(false, frozen.Points, 3), after.Won, after.Points, after.Hints)
}

func TestANewAllowanceWaitsOnceSomeoneHasPlayed(t *testing.T) {
	c := newClub(t).stock(2).setUp(DailyChange{}).setUp(DailyChange{Hints: new(0)})
	wantErr(t, "a hint", c.member("a").daily().deals().hint(), ErrNoHintsLeft)
	status := c.setUp(DailyChange{Hints: new(7)}).status()
	c.is("today's and the next", "0 7", status.Terms.Hints, status.NextTerms.Hints)
	c.nextDay()
	c.is("tomorrow", "7", c.member("a").daily().game.HintsLeft)
}

func TestThoseWhoDoNotWinRankByRunsAndThenByCards(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	line := c.line()
	c.member("dealt").daily().deals()
	c.member("busy").daily().wastes(30)
	deep := c.member("deep").daily().plays(line[:12])
	c.member("runs").daily().plays(line[:len(line)-1])
	c.member("won").wins(0)
	_, hidden := deep.game.View.Count()
	turned := hiddenCards - hidden
	var got []string
	for _, r := range c.board(Today).Day.Rows {
		got = append(got, fmt.Sprint(r.Row.Player, ":", r.Row.Points))
	}
	// The first move of the line turns a card up, and taking it back does not unsee it.
	c.is("standings", fmt.Sprintf("[won:100 runs:55 deep:%d busy:1 dealt:0]", (20*turned+43)/44+5*deep.game.Runs), got)
}

func TestADayThatIsOpenAtTheUpgradeEndsUnderItsOldRules(t *testing.T) {
	c := &club{Service: serviceOn(t, databaseFrom(t, "format-1.sql")), t: t, clock: time.Date(2027, 1, 2, 13, 0, 0, 0, time.UTC)}
	c.now = func() time.Time { return c.clock }
	m := &member{club: c, who: Actor{Player: "new", Server: "1258291200012582912"}}
	must(t, c.SetUpDaily(t.Context(), m.who.Server, DailyChange{Hints: new(1)}))
	m.daily()
	for range 5 {
		must(t, m.deals().hint())
	}
	board, err := c.Leaderboard(t.Context(), m.who, Today, 0)
	must(t, err)
	c.is("hints limited, points and place", "false 20 1", m.game.HintsLimited, board.Day.Own.Row.Points, board.Day.Own.Place)
	c.pass(oneDay)
	c.is("the next day's hints", "1", m.daily().game.HintsLeft)
}

func TestAnUnfinishedDailyCountsAgainstTheRateUntilItIsWon(t *testing.T) {
	c := newClub(t).stock(3).setUp(DailyChange{})
	m := c.member("a").wins(0)
	c.nextDay()
	stuck := m.daily().plays(c.line()[:5]).game
	c.nextDay()
	level := m.daily().stats().Levels[0]
	c.is("played, won, unfinished", "2 1 1", level.Played(), level.Won, level.Unfinished)
	m.game = stuck
	level = m.plays(c.line()[5:]).stats().Levels[0]
	c.is("once won", "2 2 0", level.Played(), level.Won, level.Unfinished)
	must(t, c.ResetStats(t.Context(), m.daily().deals().who))
	c.is("after a reset", "0", m.stats().Levels[0].Played())
}

func TestTheFirstDayIsDatedTodayAndIsNeverShort(t *testing.T) {
	for now, closes := range map[string]string{
		"2027-02-01 08:50": "2027-02-02 09:00", "2027-02-01 09:10": "2027-02-02 09:00", "2027-02-01 23:00": "2027-02-03 09:00",
	} {
		t.Run(now, func(t *testing.T) {
			c := newClub(t).stock(2)
			c.clock, _ = time.Parse("2006-01-02 15:04", now)
			c.setUp(DailyChange{Minute: new(9 * 60)}).member("a").wins(0)
			today := c.board(Today)
			c.is("date and close", "2027-02-01 "+closes, today.Starts.Format(time.DateOnly), today.Closes.Format("2006-01-02 15:04"))
			c.is("this week, this month, last week", "1 1 0", c.board(ThisWeek).Totals.Players, c.board(ThisMonth).Totals.Players, c.board(LastWeek).Totals.Players)
			c.is("the next day", "2", c.nextDay().Daily)
		})
	}
}

func TestAMovedPostingTimeDoesNotHideASkippedDay(t *testing.T) {
	c := newClub(t).stock(5).setUp(DailyChange{Minute: new(9 * 60)})
	m := c.member("a").daily().deals()
	for range 2 {
		c.nextDay()
		m.daily().deals()
	}
	c.pass(13 * time.Hour)
	c.setUp(DailyChange{Minute: new(23 * 60)}).nextDay()
	c.is("during the skipped day", "3", m.stats().Streak)
	c.is("the day, and the streak", "5 1", c.nextDay().Daily, m.daily().deals().stats().Streak)
}

func TestTheStarKeepsTheFewestHintsForAScore(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	hintsOnStar := func(hinted bool) int {
		if m.sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle, Difficulty: engine.Beginner, Number: 1})); hinted {
			must(t, m.hint())
		}
		star, err := c.Star(t.Context(), m.who, m.plays(c.line()).game.ID)
		must(t, err)
		return star.Scores.Rows[0].Row.Hints
	}
	c.is("hints beside the score", "1 0 0", hintsOnStar(true), hintsOnStar(false), hintsOnStar(true))
}

func TestAResultIsSharedOnceItHasArrived(t *testing.T) {
	m := newClub(t).stock(1).setUp(DailyChange{}).member("a").wins(0)
	share := func() error { _, err := m.Share(t.Context(), m.who, m.game.ID); return err }
	must(t, share())
	wantErr(t, "a doubled press", share(), ErrJustShared)
	m.pass(time.Hour)
	must(t, errors.Join(share(), m.Shared(t.Context(), m.who, m.game.ID)))
	m.pass(time.Hour)
	wantErr(t, "from a reopened board", share(), ErrJustShared)
}

func TestPlacesWithoutTheBotAreNeverRemovedAndExpireWhenIdle(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	for range 2 {
		m.sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle}))
	}
	servers, err := c.Servers(t.Context())
	must(t, err)
	kept := func(after time.Duration) (n int) {
		c.tidyAfter(after)
		c.write(func(tx *storage.Tx) error {
			all, err := tx.Servers()
			n = len(all)
			return err
		})
		return n
	}
	c.is("servers with the bot, and places kept", "[] 1 0", servers, kept(364*oneDay), kept(oneDay))
}

func TestGamesThatWereNeverPlayedArePruned(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	first := m.sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle, Number: 1})).game
	m.sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle, Number: 2}))
	c.tidyAfter(droppedRetention + time.Minute)
	_, err := c.Game(t.Context(), m.who, first.ID)
	wantErr(t, "the dropped game", err, ErrNoGame)
	c.is("the open one", "2", m.sees(c.Current(t.Context(), m.who)).game.Number)
}

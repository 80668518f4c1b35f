package modes

import (
	"errors"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
)

func TestTheHintAllowance(t *testing.T) {
	m := newClub(t).stock(1).setUp(daily.Change{}).member("a").daily()
	must(t, errors.Join(m.hint(), m.hint()))
	must(t, m.plays(wasting(1)).hint())
	equal(t, "hints left after asking three times in one position", m.game.HintsLeft, 2)
	must(t, m.plays(winning[:1]).hint())
	must(t, m.plays(winning[1:2]).hint())
	must(t, m.hint())
	wantErr(t, "a fourth hint", m.plays(winning[2:3]).hint(), play.ErrNoHintsLeft)

	frozen := contest.Of(m.sees(m.Games.GoUnranked(t.Context(), m.who, m.game.Ref)).game)
	must(t, m.hint())
	equal(t, "unranked", frozen.Unranked, true)
	equal(t, "hints are limited", m.game.HintsLimited, false)
	equal(t, "the hints of the game and of its entry", []int{m.game.Hints, frozen.Entry.Hints}, []int{4, 3})
	equal(t, "the entry after a win", m.plays(winning[3:]).leaderboard(calendar.Today).Entries.Rows[0].Row, frozen.Entry)
}

func TestANewAllowanceWaitsOnceSomeoneHasPlayed(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{}).setUp(daily.Change{Hints: new(0)})
	wantErr(t, "a hint", c.member("a").daily().deals().hint(), play.ErrNoHintsLeft)
	status := c.setUp(daily.Change{Hints: new(7)}).status()
	equal(t, "today's and the next", []int{status.Today.Terms.Hints, status.NextTerms.Hints}, []int{0, 7})
	c.nextDay()
	equal(t, "tomorrow", c.member("a").daily().game.HintsLeft, 7)
}

func TestThoseWhoDoNotWinRankByRunsAndThenByCards(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	c.member("dealt").daily().deals()
	c.member("busy").daily().plays(winning[:1]).plays(engine.Line{undo}).plays(wasting(29))
	deep := c.member("deep").daily().plays(winning[:12])
	c.member("runs").daily().plays(winning[:len(winning)-1])
	c.member("won").wins(0)
	_, hidden := deep.game.View.Count()
	standings := c.leaderboard(calendar.Today).Entries
	var points []int
	for _, r := range standings.Rows {
		points = append(points, r.Row.Points)
	}
	// The first move of the line turns a card up, which counts even once it is taken back.
	equal(t, "the order", standings.PlayerIDs(), []string{"won", "runs", "deep", "busy", "dealt"})
	equal(t, "the points", points, []int{100, 55, (20*(44-hidden)+43)/44 + 5*deep.game.Runs, 1, 0})
}

func TestAnUnfinishedDailyCountsAgainstTheRateUntilItIsWon(t *testing.T) {
	c := newClub(t).stock(3).setUp(daily.Change{})
	m := c.member("a").wins(0)
	counts := func() []int {
		level := m.stats().Levels[0]
		return []int{level.Played(), level.Totals.Won, level.Unfinished}
	}
	c.nextDay()
	stuck := m.daily().plays(winning[:5]).game
	c.nextDay()
	m.daily()
	equal(t, "played, won and unfinished", counts(), []int{2, 1, 1})
	m.opens(stuck.ID).plays(winning[5:])
	equal(t, "once it is won", counts(), []int{2, 2, 0})
	must(t, c.Games.ResetStats(t.Context(), m.daily().deals().who))
	equal(t, "after a reset", counts(), []int{0, 0, 0})
}

func TestAfterAResetAnOldDailyCountsOnlyOnceItIsPlayed(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{})
	m := c.member("a")
	old := m.daily().deals().game
	c.nextDay()
	must(t, c.Games.ResetStats(t.Context(), m.daily().who))
	c.pass(time.Minute)
	equal(t, "games after opening it", m.opens(old.ID).played(), 0)
	equal(t, "games after a move in it", m.deals().played(), 1)
}

func TestTheFirstDayIsDatedTodayAndIsNeverShort(t *testing.T) {
	monday := time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)
	for at, closesInDays := range map[time.Duration]int{8*time.Hour + 50*time.Minute: 1, 9*time.Hour + 10*time.Minute: 1, 23 * time.Hour: 2} {
		t.Run(at.String(), func(t *testing.T) {
			c := newClub(t).stock(2)
			c.clock = monday.Add(at)
			c.setUp(daily.Change{Minute: new(9 * 60)}).member("a").wins(0)
			today := c.leaderboard(calendar.Today)
			equal(t, "the date", today.Starts, monday)
			equal(t, "the close", today.Day.ClosesAt, monday.AddDate(0, 0, closesInDays).Add(9*time.Hour))
			equal(t, "players this week, this month and last week",
				[]int{c.playersIn(calendar.ThisWeek), c.playersIn(calendar.ThisMonth), c.playersIn(calendar.LastWeek)}, []int{1, 1, 0})
			equal(t, "the next day", c.nextDay().Day.Number, 2)
		})
	}
}

func TestAMovedPostingTimeDoesNotHideASkippedDay(t *testing.T) {
	c := newClub(t).stock(5).setUp(daily.Change{Minute: new(9 * 60)})
	m := c.member("a").daily().deals()
	for range 2 {
		c.nextDay()
		m.daily().deals()
	}
	c.pass(13 * time.Hour)
	c.setUp(daily.Change{Minute: new(23 * 60)}).nextDay()
	equal(t, "the streak during the skipped day", m.stats().Streak.Days, 3)
	equal(t, "the day after", c.nextDay().Day.Number, 5)
	equal(t, "the streak then", m.daily().deals().stats().Streak, daily.Streak{Days: 1, Best: 3})
}

func TestAStreakSurvivesAChangeOfPostingTime(t *testing.T) {
	c := newClub(t).stock(5)
	m := c.member("a")
	for i, minute := range []int{0, 23 * 60, 60, 60, 60} {
		c.setUp(daily.Change{Minute: &minute})
		equal(t, "the daily", m.daily().deals().game.Serial, i+1)
		equal(t, "the streak", m.stats().Streak.Days, i+1)
		c.clock = m.game.LockedUntil
	}
}

func TestAChangeOfScheduleGivesNoDateASecondDaily(t *testing.T) {
	monday := time.Date(2027, 1, 3, 14, 0, 0, 0, time.UTC) // at 01:00 in Sydney
	for name, change := range map[string]struct{ from, to daily.Change }{
		"west":           {daily.Change{Zone: "Australia/Sydney"}, daily.Change{Zone: "America/Los_Angeles"}},
		"west and later": {daily.Change{Zone: "Australia/Sydney"}, daily.Change{Zone: "America/Los_Angeles", Minute: new(18 * 60)}},
		"the farthest":   {daily.Change{Zone: "Pacific/Kiritimati"}, daily.Change{Zone: "Etc/GMT+12", Minute: new(24*60 - 1)}},
		"later":          {daily.Change{}, daily.Change{Minute: new(18 * 60)}},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t).stock(5).setUp(change.from)
			c.post()
			c.member("a").wins(0)
			c.clock = monday
			post, _ := c.post()
			crowns, before := len(post.Crowned), c.leaderboard(calendar.Today).Starts
			c.setUp(change.to)
			for days := 1; days <= 2; days++ {
				crowns += len(c.nextDay().Crowned)
				equal(t, "the next date", c.leaderboard(calendar.Today).Starts, before.AddDate(0, 0, days))
			}
			equal(t, "times that the week is crowned", crowns, 1)
		})
	}
}

// podium is a season by its first date, with the rank of each player on its podium.
type podium struct {
	monthly bool
	starts  string
	ranks   map[string]int
}

func podiums(seasons []daily.Season) (list []podium) {
	for _, s := range seasons {
		p := podium{s.Monthly, s.Starts.Format(time.DateOnly), map[string]int{}}
		for _, r := range s.Podium {
			p.ranks[r.Row.Player] = r.Rank
		}
		list = append(list, p)
	}
	return list
}

func (c *club) hallOfFame() daily.HallOfFame {
	c.t.Helper()
	hall, err := c.Dailies.HallOfFame(c.t.Context(), play.Actor{Place: clubID}, 0)
	must(c.t, err)
	return hall
}

func TestTheFirstPostOfAWeekOrAMonthCrownsTheLast(t *testing.T) {
	c := newClub(t).stock(6).setUp(daily.Change{})
	c.post()
	for i, id := range []string{"a", "b", "c", "d"} {
		c.member(id).wins(3 * max(i-1, 0))
	}
	equal(t, "Saturday", podiums(c.nextDay().Crowned), nil)
	equal(t, "Sunday", podiums(c.nextDay().Crowned), nil)
	equal(t, "Monday", podiums(c.nextDay().Crowned), []podium{{false, "2026-12-28", map[string]int{"a": 1, "b": 1, "c": 3}}})
	equal(t, "Tuesday", podiums(c.nextDay().Crowned), nil)
	c.member("d").wins(0)
	first := c.leaderboard(calendar.DayNumber(1))
	equal(t, "players last week and on the first day", []int{c.playersIn(calendar.LastWeek), first.Entries.Players}, []int{4, 4})
	equal(t, "the first day's neighbours", []int{first.Earlier, first.Later}, []int{0, 2})

	c.pass(30 * oneDay) // The bot is down into February.
	post, _ := c.post()
	d := map[string]int{"d": 1}
	equal(t, "after the stop", podiums(post.Crowned), []podium{{true, "2027-01-01", map[string]int{"d": 1, "a": 2, "b": 2}}, {false, "2027-01-04", d}})
	hall := c.hallOfFame()
	equal(t, "the hall of fame", podiums(hall.Seasons),
		[]podium{{true, "2027-01-01", d}, {false, "2027-01-04", d}, {false, "2026-12-28", map[string]int{"a": 1, "b": 1}}})
	equal(t, "a name in it", hall.Names.Known["d"], "name of d")
	equal(t, "players last month", c.playersIn(calendar.LastMonth), 4)
}

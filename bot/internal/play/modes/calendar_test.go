package modes

import (
	"testing"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/storage"
)

func (m *member) earlier(number int) *member {
	m.t.Helper()
	return m.sees(m.Dailies.PlayDay(m.t.Context(), m.who, number))
}

func (m *member) month(date int) daily.Month {
	m.t.Helper()
	month, err := m.Dailies.Calendar(m.t.Context(), m.who, date)
	must(m.t, err)
	return month
}

// drawn gives a letter for each of a month's first squares.
func drawn(month daily.Month, days int) (letters string) {
	for _, s := range month.Squares[:days] {
		letters += string(".o-tLW"[s.Outcome])
	}
	return letters
}

func TestAnEarlierDailyFillsItsSquareAndEarnsNothing(t *testing.T) {
	c := newClub(t).stock(8)
	c.pass(oneDay)
	m := c.setUp(daily.Change{}).member("a").wins(0)
	c.nextDay()
	m.daily().deals()
	seen := c.nextDay().Day
	c.pass(4 * oneDay) // Nobody opens these days.
	equal(t, "the calendar", drawn(m.month(0), 9), ".Wt----o.")
	total, streak := m.total(), m.stats().Streak

	_, _, err := c.Contests.Solution(t.Context(), m.who, seen.ID, false)
	wantErr(t, "a solution that would cost a square", err, play.ErrWouldAssist)
	_, _, err = c.Contests.Solution(t.Context(), m.who, seen.ID, true)
	must(t, err)
	m.earlier(3).plays(winning)
	first := m.earlier(6).game.ID
	equal(t, "the game after a second press", m.earlier(6).game.ID, first)
	equal(t, "ranked, and locked", []bool{m.game.Ranked, m.game.Locked()}, []bool{false, false})
	m.plays(winning).earlier(4).plays(winning)
	equal(t, "another player's contest", c.member("b").earlier(4).game.Contest, m.game.Contest)
	equal(t, "moves in the game that was left open", m.earlier(2).game.Revision, 1)

	equal(t, "the calendar", drawn(m.month(0), 9), ".WttL-Lo.")
	equal(t, "the total", m.total(), total)
	equal(t, "the streak", m.stats().Streak, streak)
	wantErr(t, "tomorrow's", errOf(c.Dailies.PlayDay(t.Context(), m.who, 8)), daily.ErrNoSuchDay)
	wantErr(t, "day zero", errOf(c.Dailies.PlayDay(t.Context(), m.who, 0)), daily.ErrNoSuchDay)
	equal(t, "today's number ranks", m.earlier(7).game.Ranked, true)
	equal(t, "today's number and streak", []int{m.game.Serial, m.deals().stats().Streak.Days}, []int{7, 1})
}

func TestADayWhosePuzzleWasTriedIsNotMissed(t *testing.T) {
	c := puzzleClub(t)
	failed, solved, looked := c.member("failed"), c.member("solved"), c.member("looked")
	failed.abandons(2)
	solved.solves(2)
	looked.dayPuzzle()
	equal(t, "while the deal waits", failed.month(0).Squares[0].Outcome, daily.Open)
	c.nextDay()
	equal(t, "tried", failed.month(0).Squares[0], daily.Square{Number: 1, Outcome: daily.Tried})
	equal(t, "solved", solved.month(0).Squares[0], daily.Square{Number: 1, Outcome: daily.Missed, Puzzle: true})
	equal(t, "only looked at", looked.month(0).Squares[0], daily.Square{Number: 1, Outcome: daily.Missed})
}

func TestOnlyATrophyThatCanStillBeEarnedIsHeldOut(t *testing.T) {
	c := newClub(t).stock(2)
	c.pass(21 * oneDay) // January has ten dates left.
	m, january := c.setUp(daily.Change{}).member("a"), calendar.DateOf(newYear)
	equal(t, "on the first day", m.month(january).NextMedal(), storage.Bronze)
	first := m.daily().game.Contest
	c.pass(20 * oneDay)
	equal(t, "with every day missed", m.month(january).NextMedal(), storage.Bronze)
	_, _, err := c.Contests.Solution(t.Context(), m.who, first, true)
	must(t, err)
	equal(t, "once a solution has been seen", m.month(january).NextMedal(), storage.NoMedal)
}

func TestTrophiesRiseWithTheWinsAndOutliveTheirPlace(t *testing.T) {
	c := newClub(t).stock(31).setUp(daily.Change{})
	m, january := c.member("a"), calendar.DateOf(newYear)
	c.pass(70 * oneDay)
	for number := 1; number <= 31; number++ {
		c.pass(editDelay) // No limit on a player's pace is reached.
		earned := map[int]storage.Medal{10: storage.Bronze, 20: storage.Silver, 31: storage.Gold}[number]
		equal(t, "the medal announced", m.earlier(number).plays(winning).game.Ending.Trophy.Medal, earned)
		want := map[int]storage.Medal{9: storage.NoMedal, 10: storage.Bronze, 19: storage.Bronze, 20: storage.Silver, 30: storage.Silver, 31: storage.Gold}
		if medal, checked := want[number]; checked {
			equal(t, "the calendar's medal", m.month(january).Medal(), medal)
			equal(t, "the stored medal", append(m.stats().Trophies, storage.Trophy{})[0].Medal, medal)
		}
	}
	equal(t, "the medal announced by a second win", m.earlier(31).plays(winning).game.Ending.Trophy.Medal, storage.NoMedal)
	february := m.month(january + 31)
	equal(t, "February", []any{february.Earlier, february.Later, february.Squares[27]}, []any{true, true, daily.Square{Number: 59, Outcome: daily.Missed}})
	equal(t, "a month before the first", m.month(1).Starts, calendar.Midnight(january))
	must(t, c.Games.SetMembership(t.Context(), clubID, false))
	c.tidyAfter(31 * oneDay)
	equal(t, "days", c.count("contests"), 0)
	equal(t, "trophies", m.stats().Trophies, []storage.Trophy{{Player: "a", Month: "2027-01", Wins: 31, Medal: storage.Gold}})
}

func TestTheWinnersGameIsShownOnlyWhileTheyAreTheWinner(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{})
	first, second, watcher := c.member("first").wins(1), c.member("second").wins(2), c.member("watcher")
	day := first.game.Contest
	watch := func(who play.Actor, agreed bool) (play.Lesson, error) {
		solution, _, err := c.Contests.WinnersGame(t.Context(), who, day, agreed)
		if err != nil {
			return play.Lesson{}, err
		}
		return c.Games.Lesson(t.Context(), who, solution, 0)
	}
	wantErr(t, "while it is open", errOf(watch(watcher.who, true)), play.ErrLocked)
	c.nextDay()
	wantErr(t, "without agreeing", errOf(watch(watcher.who, false)), play.ErrWouldAssist)
	wantErr(t, "from another place", errOf(watch(play.Actor{Player: "x", Place: "elsewhere"}, true)), contest.ErrNoWinner)
	shown, err := watch(watcher.who, true)
	must(t, err)
	equal(t, "the winner, and their line", []any{shown.Winner, shown.Line}, []any{"first", winning})
	equal(t, "assisted", watcher.earlier(1).game.Assisted, true)
	late := contest.Of(c.member("late").earlier(1).plays(append(wasting(2), winning...)).game)
	equal(t, "a later game's rank, and the best score", []int{late.WouldRank, late.Best.Score}, []int{2, first.game.Score})

	must(t, errOf(c.Dailies.RemoveEntry(t.Context(), clubID, "first", calendar.Yesterday)))
	wantErr(t, "a removed winner's game", errOf(c.Games.Lesson(t.Context(), watcher.who, shown.Solution, 1)), play.ErrNoSolution)
	shown, err = watch(watcher.who, false)
	must(t, err)
	equal(t, "the new winner", shown.Winner, "second")
	second.forget()
	wantErr(t, "a deleted winner", errOf(watch(watcher.who, true)), contest.ErrNoWinner)
	equal(t, "copies of their moves", c.count("solutions"), 0)
}

func TestStatisticsKeepTheBestTimeTheAverageAndWinsWithoutHints(t *testing.T) {
	c := newClub(t).stock(3).setUp(daily.Change{})
	m := c.member("a").daily()
	c.pass(editDelay)
	clean := m.plays(winning).game.Score
	c.nextDay()
	must(t, m.daily().hint())
	c.pass(2 * editDelay)
	hinted := m.plays(winning).game.Score
	lost := m.shuffles(5).deals().givesUp().game.Score
	level := m.stats().Levels[0]
	average, _ := level.AverageScore()
	equal(t, "figures", []any{level.Totals.BestTime, level.Totals.HintlessWins, average}, []any{editDelay, 1, (clean + hinted + lost + 1) / 3})
	recent, err := c.Games.RecentGames(t.Context(), m.who)
	must(t, err)
	equal(t, "recent games", []int{recent[0].Number, recent[1].Serial, recent[2].Serial}, []int{5, 2, 1})
}

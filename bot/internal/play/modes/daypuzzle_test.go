package modes

import (
	"slices"
	"testing"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/engine"
	"spiderbot/storage"
)

func puzzleClub(t *testing.T) *club {
	return newClub(t).stock(3).stockDayPuzzle(0).stockDayPuzzle(1).setUp(daily.Change{})
}

func (m *member) dayPuzzle() puzzle.Puzzle {
	m.t.Helper()
	return m.gets(m.Puzzles.OfTheDay(m.t.Context(), m.who))
}

// abandons leaves that many tries at the day's puzzle after one move.
func (m *member) abandons(tries int) puzzle.Puzzle {
	m.t.Helper()
	p := m.dayPuzzle()
	for range tries {
		p = m.gets(m.Puzzles.Retry(m.t.Context(), m.who, m.tries(p, lineOf(puzzles[0].Solution)[0]).Ref))
	}
	return p
}

// solves solves the first stored puzzle at that try.
func (m *member) solves(try int) puzzle.Puzzle {
	m.t.Helper()
	return m.tries(m.abandons(try-1), lineOf(puzzles[0].Solution)...)
}

// total returns the member's points and days of all time.
func (m *member) total() [2]int {
	m.t.Helper()
	board, err := m.Dailies.Leaderboard(m.t.Context(), m.who, calendar.AllTime, 0)
	must(m.t, err)
	return [2]int{int(board.Totals.Own.Row.Points), board.Totals.Own.Row.Days}
}

func TestEachTryAtTheDaysPuzzleCostsFivePoints(t *testing.T) {
	c := puzzleClub(t)
	players := c.members(7)
	for i, want := range []int{30, 25, 20, 15, 10, 5} {
		p := players[i].solves(i + 1)
		equal(t, "points, and rows of the grid", []int{p.Points, len(p.Grid)}, []int{want, i + 1})
		equal(t, "the total", players[i].total(), [2]int{want, 1})
	}
	last := players[6]
	out := last.solves(7)
	equal(t, "solved, and over, after six tries", []bool{out.Solved, out.Over()}, []bool{false, true})
	equal(t, "steps shown then", len(last.gets(c.Puzzles.Show(t.Context(), last.who, out.Ref)).Solution), out.Moves+1)

	post := c.nextDay()
	equal(t, "groups, and the server's streak", []int{len(post.Solved), post.Day.Streak}, []int{6, 1})
	equal(t, "the second group", post.Solved[1], storage.SolverGroup{Tries: 2, Points: 25, Size: 1, Players: []string{players[1].who.Player}})
}

func TestTheDaysPuzzleHasNoUndo(t *testing.T) {
	m := puzzleClub(t).member("a")
	p := m.gets(m.Puzzles.Retry(t.Context(), m.who, m.dayPuzzle().Ref))
	equal(t, "points after leaving a try that was not begun", p.Points, 30)
	p = m.tries(p, lineOf(puzzles[0].Solution)[0], undo)
	equal(t, "moves after an undo, and the grid", []int{p.Played, len(p.Grid)}, []int{1, 0})
	wantErr(t, "a typed undo", errOf(m.Puzzles.PlayTyped(t.Context(), m.who, p, engine.Line{undo})), puzzle.ErrNoUndo)
}

func TestADealAndAPuzzleCountAsOneDayUntilBothAreRemoved(t *testing.T) {
	c := puzzleClub(t)
	a, b, only := c.member("a"), c.member("b"), c.member("only")
	a.solves(1)
	a.wins(0)
	b.wins(0).solves(2)
	only.solves(1)
	equal(t, "totals", [][2]int{a.total(), b.total()}, [][2]int{{130, 1}, {125, 1}})
	c.nextDay()
	must(t, errOf(c.Dailies.RemoveEntry(t.Context(), clubID, "a", calendar.Yesterday)))
	must(t, c.Contests.RemovePlayer(t.Context(), clubID, "b"))
	equal(t, "the streak that a solver keeps", c.status().Today.Streak, 1)
	must(t, c.Contests.RemovePlayer(t.Context(), clubID, "only"))
	wantErr(t, "a second removal", c.Contests.RemovePlayer(t.Context(), clubID, "only"), contest.ErrOnNoBoard)
	equal(t, "totals, and the streak", []int{c.count("totals"), c.status().Today.Streak}, []int{0, 0})
}

func TestDeletingOnesDataGivesNoSecondGoAtThePuzzle(t *testing.T) {
	c := puzzleClub(t)
	peeker, solver := c.member("peeker"), c.member("solver")
	peeker.gets(c.Puzzles.Show(t.Context(), peeker.who, peeker.dayPuzzle().Ref))
	solver.solves(1)
	for _, m := range []*member{peeker, solver} {
		m.forget()
		p := m.solves(1)
		equal(t, "solved", p.Solved, true)
		equal(t, "points, and the total", []int{p.Points, m.total()[0]}, []int{0, 0})
	}
	post := c.nextDay()
	equal(t, "who solved it", slices.DeleteFunc(slices.Clone(post.Solved[0].Players), storage.IsDeleted), []string{})
	c.tidyAfter(0)
	equal(t, "entries that are left", c.count("puzzle_entries"), 1)
	wantErr(t, "a place that only the puzzle's standings have", errOf(c.Dailies.DeletedPlayerAt(t.Context(), clubID, calendar.Yesterday, 1)), daily.ErrNobodyDeletedThere)
}

func TestAPuzzleEarnsNothingOnceItsDayHasClosed(t *testing.T) {
	m := puzzleClub(t).member("a")
	p := m.dayPuzzle()
	m.nextDay()
	p = m.tries(p, lineOf(puzzles[0].Solution)...)
	equal(t, "solved", p.Solved, true)
	equal(t, "points, totals and the streak", []int{p.Points, m.count("totals"), m.stats().Streak.Days}, []int{0, 0, 0})
}

func TestADaysPuzzleIsSecretAndGivenNowhereElse(t *testing.T) {
	c := newClub(t).stock(1).stockPuzzle(0, puzzle.Medium).setUp(daily.Change{})
	m := c.member("a")
	equal(t, "limited", m.dayPuzzle().Limited, true)
	equal(t, "days' puzzles with cards and no number", c.count("puzzles WHERE contest_id IS NOT NULL AND number IS NULL AND cards <> ''"), 1)
	c.stockDayPuzzle(1).stockPuzzle(2, puzzle.Medium)
	m.tries(m.puzzle(puzzle.Medium), lineOf(puzzles[0].Solution)...)
	equal(t, "the next ordinary puzzle is limited", m.puzzle(puzzle.Medium).Limited, false)
}

func TestADaysPuzzleFromANumberedDealKeepsItsUndoAndEarnsNothing(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	p := puzzles[0]
	p.Level, p.Spare, p.Daily, p.Contest = int(puzzle.Medium), false, true, c.status().Today.ID
	c.write(func(tx *storage.Tx) error { return tx.AddPuzzle(p) })
	m := c.member("a")
	m.tries(m.dayPuzzle(), lineOf(p.Solution)[0], undo)
	equal(t, "solved at the eighth restart", m.solves(9).Solved, true)
	equal(t, "the total", m.total(), [2]int{})
	month, err := c.Dailies.Calendar(t.Context(), play.Actor{Player: "a", Place: clubID}, 0)
	must(t, err)
	equal(t, "the calendar's mark", month.Squares[0].Puzzle, true)
}

func TestOnlyAMoveWhileTheDayIsOpenCountsAsPlayingItsPuzzle(t *testing.T) {
	c := puzzleClub(t)
	looker, late, move := c.member("looker"), c.member("late"), lineOf(puzzles[0].Solution)[0]
	counted := func(players int) {
		t.Helper()
		activity, err := c.Dailies.Activity(t.Context(), clubID)
		must(t, err)
		equal(t, "players", activity.Total.Players, players)
		c.read(func(tx *storage.Tx) error {
			puzzled, err := tx.PuzzledSince(clubID, 1)
			equal(t, "anyone has played", puzzled, players > 0)
			return err
		})
	}
	looker.gets(c.Puzzles.Show(t.Context(), looker.who, looker.dayPuzzle().Ref))
	opened := late.dayPuzzle()
	c.nextDay()
	late.tries(opened, move)
	counted(0)
	late.tries(late.dayPuzzle(), lineOf(puzzles[1].Solution)[0])
	counted(1)
}

func TestThePostNamesSolversInTheOrderThatTheyOpenedThePuzzle(t *testing.T) {
	c := puzzleClub(t)
	players := c.members(3)
	for _, m := range slices.Backward(players) {
		m.solves(1)
	}
	players[2].forget()
	equal(t, "the first two", c.nextDay().Solved[0].Players[:2], []string{players[1].who.Player, players[0].who.Player})
}

func TestADaysPuzzleFromANumberedDealHasNoGrid(t *testing.T) {
	c := puzzleClub(t)
	numbered := puzzles[0]
	numbered.Daily, numbered.Spare, numbered.Level, numbered.Contest = true, false, int(puzzle.Medium), c.nextDay().Day.ID
	c.write(func(tx *storage.Tx) error { return tx.AddPuzzle(numbered) })
	p := c.member("a").solves(1)
	equal(t, "it can be shared, and has a grid", []bool{p.MayPublish(), p.Grid != nil}, []bool{true, false})
}

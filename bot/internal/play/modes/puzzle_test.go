package modes

import (
	"testing"

	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/engine"
)

func (m *member) gets(p puzzle.Puzzle, err error) puzzle.Puzzle {
	m.t.Helper()
	must(m.t, err)
	return p
}

func (m *member) puzzle(level puzzle.Level) puzzle.Puzzle {
	m.t.Helper()
	return m.gets(m.Puzzles.Next(m.t.Context(), m.who, level))
}

func (m *member) tries(p puzzle.Puzzle, actions ...engine.Action) puzzle.Puzzle {
	m.t.Helper()
	for _, action := range actions {
		p = m.gets(m.Puzzles.Play(m.t.Context(), m.who, p.Ref, action))
	}
	return p
}

func TestSolvingTheDaysPuzzleReachesThePost(t *testing.T) {
	c := newClub(t).stock(1).stockDayPuzzle(0).setUp(daily.Change{})
	c.post()
	a, b := c.member("a"), c.member("b")
	seen := a.gets(c.Puzzles.Show(t.Context(), a.who, a.gets(c.Puzzles.OfTheDay(t.Context(), a.who)).Ref))
	try := b.gets(c.Puzzles.OfTheDay(t.Context(), b.who))
	for _, step := range seen.Solution[:seen.Moves] {
		try, seen = b.tries(try, step.Action), a.tries(seen, step.Action)
	}
	c.pass(editDelay)
	equal(t, "solved, without and with the solution", []bool{try.Solved, seen.Solved}, []bool{true, false})
	equal(t, "the post's solvers", c.edits()[0].Solvers, 1)
	equal(t, "the streak", b.stats().Streak.Days, 1)
}

func TestLeavingAPuzzleForAnotherLevelCountsAsAMiss(t *testing.T) {
	m := newClub(t).stockPuzzle(0, puzzle.Easy).stockPuzzle(1, puzzle.Easy).stockPuzzle(2, puzzle.Medium).member("a")
	m.tries(m.puzzle(puzzle.Easy), lineOf(puzzles[0].Solution)...)
	left := m.puzzle(puzzle.Easy)
	equal(t, "the streak after asking for the same level", m.puzzle(puzzle.Easy).Stats.Streak, 1)
	other := m.puzzle(puzzle.Medium)
	equal(t, "the streak after asking for another", other.Stats.Streak, 0)
	equal(t, "told", other.Skipped, true)
	stats := m.tries(left, lineOf(puzzles[1].Solution)...).Stats
	equal(t, "solved, and at the first try, after going back to it", []int{stats.Solved, stats.FirstTry}, []int{2, 1})
}

package play

import (
	"spiderbot/engine"
	"testing"
)

func TestSolvingTheDaysPuzzleReachesThePost(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	c.post()
	a, b := c.member("a"), c.member("b")
	seen, err := c.DayPuzzle(t.Context(), a.who)
	must(t, err)
	seen, err = c.ShowPuzzle(t.Context(), a.who, seen.Ref)
	must(t, err)
	try, err := c.DayPuzzle(t.Context(), b.who)
	must(t, err)
	for _, step := range seen.Solution[:seen.Moves] {
		try, err = c.PlayPuzzle(t.Context(), b.who, try.Ref, step.Action)
		must(t, err)
	}
	c.pass(editDelay)
	c.is("solved, the post's solvers, and the streak", "true 1 1", try.Solved, c.edits()[0].Solvers, b.stats().Streak)
}

// solves plays the stored solution of a puzzle.
func (m *member) solves(p Puzzle) Puzzle {
	m.t.Helper()
	var line engine.Line
	must(m.t, m.read(m.t.Context(), m.who, func(t *txn) error {
		a, err := t.ownAttempt(p.ID)
		line = a.solution
		return err
	}))
	for _, action := range line {
		var err error
		p, err = m.PlayPuzzle(m.t.Context(), m.who, p.Ref, action)
		must(m.t, err)
	}
	return p
}

func (m *member) puzzle(level PuzzleLevel) Puzzle {
	m.t.Helper()
	p, err := m.NextPuzzle(m.t.Context(), m.who, level)
	must(m.t, err)
	return p
}

func TestLeavingAPuzzleForAnotherLevelCountsAsAMiss(t *testing.T) {
	m := newClub(t).member("a")
	m.solves(m.puzzle(EasyPuzzle))
	left := m.puzzle(EasyPuzzle)
	equal(t, "the streak after asking for the same level", m.puzzle(EasyPuzzle).Stats.Streak, 1)
	other := m.puzzle(MediumPuzzle)
	equal(t, "the streak after asking for another", other.Stats.Streak, 0)
	equal(t, "told", other.Skipped, true)
	equal(t, "first-try solutions, after going back to it", m.solves(left).Stats.FirstTry, 1)
}

func TestThoseWhoWaitForAPuzzleShareTheFirstThatIsMade(t *testing.T) {
	c := newClub(t)
	players := c.members(30)
	c.atOnce(len(players), nil, func(i int) error {
		_, err := c.NextPuzzle(t.Context(), players[i].who, EasyPuzzle)
		return err
	})
	if made, workers := c.count("puzzles"), cap(c.queue.deals.slots); made > workers {
		t.Errorf("%d puzzles were made by %d workers", made, workers)
	}
}

package play

import "testing"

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

package modes

import (
	"testing"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
)

func TestAFreeGameADailyAndAPuzzleNeedOnlyTheService(t *testing.T) {
	c := newClub(t).knowDealOne().stock(1).stockPuzzle(0, puzzle.Medium).setUp(daily.Change{Hints: new(1)})
	ctx, m, other := t.Context(), c.member("a"), c.member("b")

	// A free game.
	first := m.starts(play.Order{Number: 1}).game
	equal(t, "the deal", first.Deal, play.Deal{Kind: play.Free, Difficulty: engine.Beginner, Number: 1, Winning: true, Par: winning.CardMoves()})
	equal(t, "the first tip", c.Games.TakeTip(ctx, m.who, first, func() bool { return false }), play.TipFirstBoard)
	equal(t, "the same tip again", c.Games.TakeTip(ctx, m.who, first, func() bool { return false }), 0)
	equal(t, "the doubt about a deal", first.DealDoubt(), play.GoodMove)
	equal(t, "an undo at the start is refused by the rules", isA[*engine.LineError](m.taps(undo)), true)
	wantErr(t, "another player's move", errOf(c.Games.Play(ctx, other.who, first.Ref, winning[0])), play.ErrNotYours)
	_, plans, err := c.Games.Hints(ctx, m.who, first.Ref)
	must(t, err)
	m.sees(c.Games.PlayPlan(ctx, m.who, first.Ref, 0))
	equal(t, "actions played for the hint", m.game.Revision, len(plans[0].Line))
	wantErr(t, "a move on the old board", errOf(c.Games.Play(ctx, m.who, first.Ref, winning[0])), play.ErrStale)
	equal(t, "a new game asks first", isA[*play.ReplaceError](errOf(c.Games.Start(ctx, m.who, play.Order{Number: 1}))), true)
	m.starts(play.Order{Source: play.Replay, From: first.ID, Replace: m.game.Ref})
	m.sees(c.Games.PlayTyped(ctx, m.who, winning))
	equal(t, "the free game's end", m.game.Status, play.Won)
	wantErr(t, "a move after it", m.taps(undo), play.ErrOver)

	// A ranked daily.
	other.wins(1)
	equal(t, "the daily ranks", m.daily().game.Ranked, true)
	wantErr(t, "giving up at once", errOf(c.Games.GiveUp(ctx, m.who, m.game.Ref)), play.ErrUntouched)
	wantErr(t, "the solver", errOf(c.Games.Search(ctx, m.who, m.game.Ref, false)), play.ErrLocked)
	_, _, err = c.Contests.Solution(ctx, m.who, contest.Of(m.game).Contest.ID, true)
	wantErr(t, "the solution", err, play.ErrLocked)
	equal(t, "a list that uses hidden cards is refused", isA[*play.UnseenError](errOf(c.Games.PlayTyped(ctx, m.who, winning))), true)
	must(t, m.hint())
	wantErr(t, "a second hint", m.plays(winning[:30]).hint(), play.ErrNoHintsLeft)
	wantErr(t, "starting it again", errOf(c.Games.Start(ctx, m.who, play.Order{Source: play.Replay, From: m.game.ID})), play.ErrRanked)
	for _, action := range winning[30:] {
		must(t, m.taps(action))
	}
	standing := contest.Of(m.game)
	equal(t, "rank, players, points and hints", []int{standing.Rank, standing.Players, standing.Entry.Points, standing.Entry.Hints}, []int{1, 2, 100, 1})

	// A puzzle.
	start := m.puzzle(puzzle.Medium)
	wantErr(t, "another player's puzzle", errOf(c.Puzzles.Puzzle(ctx, other.who, start.Ref.ID)), puzzle.ErrNoPuzzle)
	p, solution := m.tries(start, dealRow), lineOf(puzzles[0].Solution)
	equal(t, "the table after a deal, which is not allowed", p.Board.View, start.Board.View)
	p = m.tries(p, solution[0])
	equal(t, "moves played, after one more from an old board", m.tries(start, solution[1]).Played, 1)
	p, err = c.Puzzles.Retry(ctx, m.who, p.Ref)
	must(t, err)
	equal(t, "solved", m.tries(p, solution...).Solved, true)

	stats := m.stats()
	equal(t, "won, lost, daily streak and puzzles", []int{stats.Levels[0].Totals.Won, stats.Levels[0].Totals.Lost, stats.Streak.Days, stats.Puzzles.Solved}, []int{2, 1, 1, 1})
}

// With an empty pool, each of these transactions runs three times.
func TestARequestPaysOnceAndARefusedOneMakesNoDeal(t *testing.T) {
	c := newClub(t).stock(race.Challenges.Burst - 1)
	a, b := c.member("a"), c.member("b")
	for range race.Challenges.Burst {
		must(t, errOf(c.Races.Decline(t.Context(), b.who, a.startsRace(race.Order{Opponent: "b"}).Contest.ID)))
	}
	for _, spent := range []*queue.Allowance{play.NewGames, play.Publications} {
		for range spent.Burst {
			must(t, c.Games.Spend(a.who, spent))
		}
	}
	ctx := queue.WhenWaiting(t.Context(), func(queue.Work) { t.Error("the solver was set to work") })
	wantErr(t, "a challenge", errOf(c.Races.Start(ctx, a.who, race.Order{Opponent: "b"})), race.Challenges)
	wantErr(t, "a game", errOf(c.Games.Start(ctx, a.who, play.Order{})), play.NewGames)
	wantErr(t, "a puzzle", errOf(c.Puzzles.Next(ctx, a.who, 0)), play.NewGames)
	wantErr(t, "a shared game", errOf(c.Shared.Show(ctx, a.who, shared.Order{})), play.Publications)
}

func TestUnrankedDailiesAfterADeletionCountAsNewGames(t *testing.T) {
	m := newClub(t).stock(1).setUp(daily.Change{}).member("a").daily()
	m.forget()
	for range play.NewGames.Burst - 2 {
		must(t, m.Games.Spend(m.who, play.NewGames))
	}
	m.daily().givesUp().daily().givesUp()
	wantErr(t, "one more", errOf(m.Dailies.Play(t.Context(), m.who)), play.NewGames)
}

func TestDeletingOnesDataIsLimited(t *testing.T) {
	m := newClub(t).member("a")
	for range play.Deletions.Burst {
		m.forget()
	}
	wantErr(t, "one more", errOf(m.Games.Forget(t.Context(), m.who)), play.Deletions)
	m.pass(play.Deletions.Every)
	m.forget()
}

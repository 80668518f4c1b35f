package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

// A day's points, which the longer leaderboards add up. They come to 100 at most.
const (
	PointsForPlaying = 20 // with every hidden card turned up; in proportion for fewer
	PointsPerRun     = 5
	PointsForWinning = 40 // at par or better; in proportion for more moves
)

// hiddenCards is how many cards lie face down at the start.
const hiddenCards = 44

// Terms are the rules of one contest.
type Terms = storage.Terms

// editDelay gathers the changes to a day's standings into one edit of its post.
const editDelay = 10 * time.Second

// merit orders entries. Those who reached the goal come first, by score or by
// time, and then by fewer hints. The rest follow by runs, then by cards turned up.
func merit(e storage.Entry, terms Terms) int64 {
	const span = 2 * MaxLog // Neither a score nor a count of hints can pass MaxLog in size.
	switch {
	case e.Won && terms.ByTime:
		const longerThanAnyRace = 1 << 40 // milliseconds
		return (longerThanAnyRace-e.PlayedFor.Milliseconds())*span - int64(e.Hints)
	case e.Won:
		return int64(e.Score+span)*span - int64(e.Hints)
	case !terms.CountsCards():
		return int64(e.Runs)
	}
	return int64(e.Runs*(hiddenCards+1) + e.Turned)
}

func points(e storage.Entry, terms Terms, par int) int {
	p := (PointsForPlaying*e.Turned + hiddenCards - 1) / hiddenCards
	if !terms.CountsCards() {
		p = PointsForPlaying
	}
	if p += PointsPerRun * e.Runs; e.Won {
		p += PointsForWinning * par / max(e.Moves, par, 1)
	}
	return p
}

// followEntry copies a ranked game's figures to its entry. Once the contest has
// closed nothing does, which is how an entry freezes.
func (g *session) followEntry() error {
	if !g.policy().ranked || g.row.Revision == 0 {
		return nil
	}
	e, row, terms := g.entry, g.row, g.contest.Terms
	_, hidden := g.game.View().Count()
	e.Listed, e.Won = true, g.game.Won() || terms.FirstRun && row.Runs > 0
	e.Score, e.Moves, e.Runs, e.Hints, e.PlayedFor = row.Score, row.Moves, row.Runs, row.Hints, row.PlayedFor
	e.Turned, e.Done = max(e.Turned, hiddenCards-hidden), e.Won
	if terms.ByTime {
		e.PlayedFor = max(g.now.Sub(row.StartedAt), 0)
	}
	e.Merit = merit(e, terms)
	if isRace(g.contest) {
		e.Frozen = e.Won // The game may go on past the goal.
		return g.changeEntry(e)
	}
	if e.Points = points(e, terms, g.deal.Par); e.Won {
		if err := g.announceWin(e); err != nil {
			return err
		}
	}
	return g.changeEntry(e)
}

// closeEntry ends a ranked attempt short of its goal, leaving its entry as it
// stands. A frozen one lets its game go on, unranked.
func (g *session) closeEntry(frozen bool) error {
	if !g.policy().ranked {
		return nil
	}
	e := g.entry
	e.Frozen, e.Done = frozen, true
	return g.changeEntry(e)
}

func (g *session) changeEntry(e storage.Entry) error {
	if e.Done && isRace(g.contest) { // Of two who finish a duel at once, the second must see the first.
		if err := g.Lock(storage.ContestLock(g.contest.ID)); err != nil {
			return err
		}
	}
	old := g.entry
	g.entry = e
	if err := g.replaceEntry(g.contest, old, e); err != nil || !isRace(g.contest) || !e.Done {
		return err
	}
	if err := g.findPlace(); err != nil {
		return err
	}
	return g.endDuel(&g.contest)
}

// GoUnranked freezes a ranked attempt's entry as it stands. The game goes on,
// with no limit on hints.
func (s *Service) GoUnranked(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error { return g.closeEntry(true) })
}

// replaceEntry stores an entry, and carries the change to the totals and the post.
func (t *txn) replaceEntry(day storage.Contest, old, e storage.Entry) error {
	if err := t.PutEntry(e); err != nil {
		return err
	}
	if isRace(day) {
		if old.Listed == e.Listed && old.Merit == e.Merit && old.Done == e.Done {
			return nil
		}
		return t.AskEdit(day, t.now.Add(raceEditDelay))
	}
	if was, is := totalOf(old), totalOf(e); was != is {
		change := storage.Total{Player: e.Player, Points: is.Points - was.Points, Days: is.Days - was.Days, Wins: is.Wins - was.Wins}
		if err := t.addToTotals(day, change); err != nil {
			return err
		}
	}
	if old.Listed == e.Listed && old.Merit == e.Merit {
		return nil
	}
	return t.AskEdit(day, t.now.Add(editDelay))
}

// addToTotals adds a change to each period that a day belongs to.
func (t *txn) addToTotals(day storage.Day, change storage.Total) error {
	change.Server = day.Server
	for _, period := range []Period{ThisWeek, ThisMonth, AllTime} {
		change.Period = period.key(day.Date)
		if err := t.AddToTotal(change); err != nil {
			return err
		}
	}
	return nil
}

// totalOf returns what an entry adds to a total.
func totalOf(e storage.Entry) storage.Total {
	if !e.Listed {
		return storage.Total{}
	}
	total := storage.Total{Points: int64(e.Points), Days: 1}
	if e.Won {
		total.Wins = 1
	}
	return total
}

package play

import (
	"slices"
	"time"

	"spiderbot/storage"
)

// This file holds the rule that a ranked result is earned. docs/daily.md states
// it under "Fair play", and TestARankedResultIsEarned checks it.

// isOpen reports whether a contest can be entered, and its solution is secret.
// Once it is settled it stays closed, whatever this process's clock says.
func isOpen(contest storage.Contest, now time.Time) bool {
	return !contest.Settled && now.Before(contest.ClosesAt) && (!contest.Restored || !isRace(contest))
}

// ranks reports whether what is played in a game now counts on its contest's board.
func (g *session) ranks() bool {
	return isOpen(g.contest, g.now) && !g.contest.Restored && g.entry.Game == g.row.ID && !g.entry.Frozen && !g.row.Assisted
}

// closeForGood settles the contest that has a deal, if one has, before its
// solution is shown. A replica whose clock is behind then ranks nothing more either.
func (t *txn) closeForGood(deal int64) error {
	contest, err := t.DayOfDeal(deal)
	if err != nil || contest.ID == 0 || contest.Settled {
		return err
	}
	if err := t.Lock(storage.PlaceLock(contest.Server)); err != nil {
		return err
	}
	if contest, err = t.Day(contest.ID); err != nil {
		return err
	}
	if isOpen(contest, t.now) { // An admin has moved the close meanwhile.
		return ErrLocked
	}
	return t.settle(&contest, "")
}

// winnersOf returns who is first in a race that has closed: nobody, one player,
// or several who tie. entries are the listed ones, the best first, and closer is
// whoever closed it early.
func winnersOf(race storage.Race, entries []Entry, closer string) []Entry {
	if len(entries) == 0 || race.End == Declined {
		return nil
	}
	best := entries[0]
	// A duel's starter cannot escape it by staying away once the other has reached the goal.
	isOpponent := best.Player == race.Opponent || race.Opponent == "" && storage.IsDeleted(best.Player)
	opposed := len(entries) > 1 || race.Duel && best.Won && isOpponent
	conceded := race.Duel && best.Done && closer != "" && (closer == race.Starter || closer == race.Opponent)
	switch {
	case !opposed || best.Merit == 0:
		return nil
	case race.End != "" && !best.Won && !conceded: // The others had less time than they were promised.
		return nil
	case race.Duel && best.Player == closer: // Closing a duel can concede it, and cannot win it.
		return nil
	}
	return firstPlace(entries)
}

// firstPlace returns the entries that share the best one's merit.
func firstPlace(entries []Entry) []Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Merit < entries[0].Merit })
}

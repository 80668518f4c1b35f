package daily

import (
	"errors"
	"slices"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// PuzzleEntry is a player's go at the points of a day's puzzle.
type PuzzleEntry = storage.PuzzleEntry

// PuzzlePlayed follows a move in a day's puzzle, which keeps the streak too.
func (m Mode) PuzzlePlayed(t *play.Txn, day Day, solved bool) error {
	if !contest.IsOpen(day, t.Now) {
		return nil
	}
	if err := m.Played(t, day); err != nil || !solved {
		return err
	}
	return t.DB.AskEdits(EditJob, day, t.Now.Add(editDelay))
}

// PuzzleScored adds the points of a solved puzzle to the totals.
func (Mode) PuzzleScored(t *play.Txn, day Day, solved PuzzleEntry) error {
	return changePuzzleTotals(t, day, PuzzleEntry{}, solved)
}

func changePuzzleTotals(t *play.Txn, day Day, old, now PuzzleEntry) error {
	e, err := t.DB.Entry(day.ID, now.Player)
	if err != nil {
		return err
	}
	return changeTotals(t, day, now.Player, totalOf(e, old), totalOf(e, now))
}

// RemoveFromSideBoards takes a player out of the standings of every day's puzzle in the actor's place.
func (Mode) RemoveFromSideBoards(t *play.Txn, player string) (int, error) {
	days, err := t.DB.DailiesWithPuzzleSolved(player)
	if days = slices.DeleteFunc(days, func(day Day) bool { return day.Place != t.Who.Place }); err != nil || len(days) == 0 {
		return 0, err
	}
	return len(days), removeSolver(t, player, days...)
}

// removeSolver takes a player, with their points, out of the puzzle's standings on days that list them.
func removeSolver(t *play.Txn, player string, days ...Day) error {
	for _, day := range days {
		old, err := t.DB.PuzzleEntry(day.ID, player)
		if err != nil {
			return err
		}
		now := old
		now.Listed, now.Removed = false, true
		err = errors.Join(t.DB.PutPuzzleEntry(now), changePuzzleTotals(t, day, old, now), askEditsOfStandings(t, day, t.Now.Add(editDelay)))
		if err != nil {
			return err
		}
	}
	return revise(t, days)
}

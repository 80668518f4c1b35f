package puzzle

import (
	"context"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// A day's puzzle earns PointsPerTry for the try that solves it, and for each that is left.
const (
	DayTries     = 6
	PointsPerTry = 5
)

// OfTheDay returns the player's attempt at today's puzzle where they are. It is at the daily's
// difficulty, and the same for everyone there. Only their first attempt of the day can earn points.
func (s *Service) OfTheDay(ctx context.Context, who play.Actor) (p Puzzle, err error) {
	err = s.games.WriteDealing(ctx, who, func(t *play.Txn, deals *dealer.Supply) error {
		day, difficulty, err := s.days.Today(t, deals)
		if err != nil {
			return err
		}
		if err := t.DB.Lock(storage.PlaceLock(day.Place).Shared()); err != nil {
			return err
		}
		set, err := deals.DayPuzzle(t.DB, day.ID, difficulty)
		if err != nil {
			return err
		}
		set.Contest = day.ID
		a, err := beginAttempt(t, set, false)
		if err != nil {
			return err
		}
		if a.limited() && a.entry.Contest == 0 {
			a.entry = storage.PuzzleEntry{Contest: day.ID, Player: who.Player, Attempt: a.row.ID}
			if err := t.DB.PutPuzzleEntry(a.entry); err != nil {
				return err
			}
		}
		p, err = a.shown()
		return err
	})
	return p, err
}

// limited reports whether the puzzle has a day's rules: few tries, and points. Only one from a secret
// shuffle has. Anyone can play a numbered deal to see its cards, so its puzzle earns nothing, even as a day's.
func (a *attempt) limited() bool { return a.puzzle.Number == 0 }

func (a *attempt) readDay() (err error) {
	if a.day, err = a.txn.DB.Contest(a.puzzle.Contest); err != nil {
		return err
	}
	a.entry, err = a.txn.DB.PuzzleEntry(a.day.ID, a.row.Player)
	return err
}

// stake returns the points for solving the puzzle at this try.
func (a *attempt) stake() int {
	if a.entry.Attempt != a.row.ID || a.entry.Removed || !contest.IsOpen(a.day, a.txn.Now) {
		return 0
	}
	return PointsPerTry * (DayTries - a.row.Misses)
}

// played tells the day of a move, and lists a solution that earns points.
func (s *Service) played(a *attempt) error {
	if a.day.ID == 0 {
		return nil
	}
	t := a.txn
	if a.row.Solved { // The day must not close, or change its date, while the points are added.
		if err := t.DB.Lock(storage.PlaceLock(a.day.Place).Shared()); err != nil {
			return err
		}
		if err := a.readDay(); err != nil {
			return err
		}
	}
	a.row.MovedInTime = a.row.MovedInTime || contest.IsOpen(a.day, t.Now)
	if err := s.days.PuzzlePlayed(t, a.day, a.row.Solved); err != nil || !a.row.Solved || a.stake() == 0 {
		return err
	}
	a.entry.Listed, a.entry.Tries, a.entry.Points = true, a.row.Misses+1, a.stake()
	if err := t.DB.PutPuzzleEntry(a.entry); err != nil {
		return err
	}
	return s.days.PuzzleScored(t, a.day, a.entry)
}

// describeDay adds to a snapshot what only a day's puzzle has.
func (a *attempt) describeDay(p *Puzzle) (err error) {
	switch p.Limited = a.limited(); {
	case !a.over():
		p.Points = a.stake()
	case a.entry.Attempt == a.row.ID && a.entry.Listed:
		p.Points = a.entry.Points
	}
	p.Place, p.ClosesAt, p.Closed = a.day.Place, a.day.ClosesAt, a.day.ID != 0 && !contest.IsOpen(a.day, a.txn.Now)
	// Before it is solved the marks would be hints, and failed tries are kept only where they are limited.
	if p.MayPublish() && p.Limited {
		p.Grid, err = a.grid()
	}
	return err
}

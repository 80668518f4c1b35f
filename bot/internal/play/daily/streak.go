package daily

import (
	"errors"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// Streak is a player's days in a row with a move in a daily.
type Streak struct{ Days, Best int }

// StreakOf returns the actor's streak.
func StreakOf(t *play.Txn) (Streak, error) {
	streak := Streak{Best: t.Player.Streak.Best}
	ends, err := streakEnds(t)
	if t.Now.Before(ends) {
		streak.Days = t.Player.Streak.Days
	}
	return streak, err
}

// streakEnds returns when the actor's streak lapses without another move: at the
// close of the day after the last one played. That is worked out afresh each time,
// since an admin can move the close.
func streakEnds(t *play.Txn) (ends time.Time, err error) {
	streak := t.Player.Streak
	for _, id := range []int64{streak.Daily, streak.LatestDaily} {
		if id == 0 {
			continue
		}
		day, err := t.DB.Contest(id)
		end := streak.Until // This is used if the day was deleted with its place.
		if err == nil {
			end, err = nextClose(t, day)
		}
		if play.Missing(err, nil) != nil {
			return ends, err
		}
		ends = calendar.Latest(ends, end)
	}
	return ends, nil
}

// nextClose returns when the day after this one closes, or has closed.
func nextClose(t *play.Txn, day Day) (time.Time, error) {
	next, err := t.DB.DailyAfter(day.Place, day.Number)
	switch {
	case err != nil || next.Number == day.Number+1:
		return next.ClosesAt, err
	case next.ID != 0:
		return next.OpensAt, nil
	}
	place, err := t.Place(day.Place)
	if err != nil {
		return time.Time{}, err
	}
	times, err := scheduleOf(place)
	if err != nil {
		return time.Time{}, err
	}
	return dayAt(times, day, day.ClosesAt).ClosesAt, nil
}

// Played keeps the actor's streak up.
func (Mode) Played(t *play.Txn, day Day) error {
	streak := t.Player.Streak
	if streak.Daily == day.ID {
		return nil
	}
	ends, err := streakEnds(t)
	if err != nil {
		return err
	}
	last, err := t.DB.Contest(streak.Daily)
	if play.Missing(err, nil) != nil {
		return err
	}
	switch {
	case !t.Now.Before(ends):
		streak.Days, streak.Daily = 1, day.ID
	case follows(day, last, t.Now):
		streak.Days, streak.Daily = streak.Days+1, day.ID
	}
	until, err := nextClose(t, day)
	if err != nil {
		return err
	}
	if until.After(ends) {
		streak.LatestDaily, streak.Reminded = day.ID, false
	}
	streak.Best, streak.Until = max(streak.Best, streak.Days), calendar.Latest(ends, until)
	if streak == t.Player.Streak {
		return nil
	}
	t.Player.Streak = streak
	return errors.Join(t.DB.PutPlayer(t.Player), askReminder(t, streak.Until))
}

// follows reports whether day is a new day for a streak that last counted last.
// Places' days overlap, so another place's is new only if it lies mostly later.
func follows(day, last Day, now time.Time) bool {
	if last.ID != 0 && day.Place == last.Place {
		return day.Number > last.Number
	}
	return !now.Before(last.ClosesAt) && day.ClosesAt.Sub(last.ClosesAt) > 12*time.Hour
}

// placeStreak returns the days in a row, ending with this one, on which someone won or solved the puzzle.
func placeStreak(t *play.Txn, day Day) (int, error) {
	best, err := t.DB.Leaders(day.ID, 1)
	if err != nil {
		return 0, err
	}
	if len(best) == 0 || !best[0].Won {
		if solvers, err := t.DB.PuzzleStandings(day.ID, storage.Window{Size: 1}); err != nil || solvers.Players == 0 {
			return 0, err
		}
	}
	return day.Streak + 1, nil
}

package play

import (
	"errors"
	"time"

	"spiderbot/storage"
)

// streakEnds returns when a streak lapses without another move: at the close of
// the day after the last one played. That is worked out afresh each time, since
// an admin can move the close.
func (t *txn) streakEnds(streak storage.Streak) (ends time.Time, err error) {
	for _, id := range []int64{streak.DayID, streak.LatestDayID} {
		if id == 0 {
			continue
		}
		day, err := t.Day(id)
		end := streak.Until // The best that is known, if the day has gone with its server.
		if err == nil {
			end, err = t.nextClose(day)
		}
		if err != nil && !errors.Is(err, storage.ErrNotFound) {
			return ends, err
		}
		ends = latest(ends, end)
	}
	return ends, nil
}

// nextClose returns when the day after this one closes, or has closed.
func (t *txn) nextClose(day storage.Day) (time.Time, error) {
	next, err := t.DayAfter(day.Server, day.Number)
	switch {
	case err != nil || next.Number == day.Number+1:
		return next.ClosesAt, err
	case next.ID != 0:
		return next.OpensAt, nil
	}
	server, err := t.Server(day.Server)
	if err != nil {
		return time.Time{}, err
	}
	times, err := scheduleOf(server)
	if err != nil {
		return time.Time{}, err
	}
	return times.today(day, day.ClosesAt).ClosesAt, nil
}

// countDay keeps the player's streak up, for playing on a day that is open.
func (t *txn) countDay(day storage.Day) error {
	streak := t.player.Streak
	if streak.DayID == day.ID {
		return nil
	}
	ends, err := t.streakEnds(streak)
	if err != nil {
		return err
	}
	last, err := t.Day(streak.DayID)
	if err := missing(err, nil); err != nil {
		return err
	}
	switch {
	case !t.now.Before(ends):
		streak.Days, streak.DayID = 1, day.ID
	case follows(day, last, t.now):
		streak.Days, streak.DayID = streak.Days+1, day.ID
	}
	until, err := t.nextClose(day)
	if err != nil {
		return err
	}
	if until.After(ends) {
		streak.LatestDayID, streak.Reminded = day.ID, false
	}
	streak.Best, streak.Until = max(streak.Best, streak.Days), latest(ends, until)
	if streak == t.player.Streak {
		return nil
	}
	t.player.Streak = streak
	t.player.RemindAt = reminderTime(t.player, streak.Until)
	return t.PutPlayer(t.player)
}

// follows reports whether day is a new day for a streak that last counted last.
// Servers' days overlap, so another server's is new only if it lies mostly later.
func follows(day, last storage.Day, now time.Time) bool {
	if last.ID != 0 && day.Server == last.Server {
		return day.Number > last.Number
	}
	return !now.Before(last.ClosesAt) && day.ClosesAt.Sub(last.ClosesAt) > 12*time.Hour
}

// serverStreak returns the days in a row, ending with this one, on which someone won.
func (t *txn) serverStreak(day storage.Day) (int, error) {
	best, err := t.Leaders(day.ID, 1)
	if err != nil || len(best) == 0 || !best[0].Won {
		return 0, err
	}
	return day.Streak + 1, nil
}

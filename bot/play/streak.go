package play

import (
	"time"

	"spiderbot/storage"
)

// streakDay returns the last day that the player's streak counted, and whether
// the streak still stands: until the day after any that they played has closed.
func (t *txn) streakDay() (last storage.Day, standing bool, err error) {
	streak := t.player.Streak
	if last, err = t.Day(streak.DayID); err != nil || t.now.Before(streak.Until) {
		return last, t.now.Before(streak.Until), missing(err, nil)
	}
	// A change of posting time may have made that next day longer than was foreseen.
	server, err := t.Server(last.Server)
	if err != nil {
		return last, false, err
	}
	today, err := t.today(server)
	return last, today.Number <= last.Number+1, err
}

// countDay keeps the player's streak up at a move in an open day.
func (g *session) countDay() error {
	streak, day := g.player.Streak, g.day
	if !g.locked() || streak.DayID == day.ID {
		return nil
	}
	last, standing, err := g.streakDay()
	if err != nil {
		return err
	}
	switch {
	case !standing:
		streak.Days, streak.DayID = 1, day.ID
	case follows(day, last, g.now):
		streak.Days, streak.DayID = streak.Days+1, day.ID
	}
	server, err := g.Server(day.Server)
	if err != nil {
		return err
	}
	times, err := scheduleOf(server)
	if err != nil {
		return err
	}
	streak.Best, streak.Until = max(streak.Best, streak.Days), latest(streak.Until, times.after(day.ClosesAt))
	if streak == g.player.Streak {
		return nil
	}
	g.player.Streak = streak
	return g.PutPlayer(g.player)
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
	best, err := t.DayBoard(day.ID, storage.Window{Size: 1})
	if err != nil || best.Players == 0 || !best.Rows[0].Row.Won {
		return 0, err
	}
	return day.Streak + 1, nil
}

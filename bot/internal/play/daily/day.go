package daily

import (
	"cmp"
	"errors"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/engine"
	"spiderbot/storage"
)

func scheduleOf(place storage.Place) (calendar.Schedule, error) {
	return calendar.NewSchedule(place.Minute, place.Zone)
}

// termsOf returns the rules for a place's next daily.
func termsOf(place storage.Place) contest.Terms {
	terms := contest.Terms{Scoring: storage.ByCards, Hints: contest.UsualHints}
	if place.Hints.Valid {
		terms.Hints = place.Hints.V
	}
	return terms
}

// rising is the grade of each weekday's daily, unless the place has set one for all days.
var rising = [...]engine.Grade{
	time.Monday: engine.Easy, time.Tuesday: engine.Easy,
	time.Wednesday: engine.Medium, time.Thursday: engine.Medium, time.Friday: engine.Medium,
	time.Saturday: engine.Hard, time.Sunday: engine.Hard,
}

// gradeOn returns the grade for a place's daily of that date.
func gradeOn(place storage.Place, date int) engine.Grade {
	return cmp.Or(place.Grade, rising[calendar.Midnight(date).Weekday()])
}

// dayAt returns the day that is open at a time, given a place's last stored one. A
// day that nobody opened still takes a number, and no date has two days.
func dayAt(times calendar.Schedule, last Day, now time.Time) Day {
	if contest.IsOpen(last, now) {
		return last
	}
	date := times.DateAt(now)
	day := Day{Kind: Kind, Number: 1, Date: date, OpensAt: now.Truncate(time.Minute)}
	if last.ID != 0 {
		day.Number, day.Date = last.Number+1+max(date-times.DateAt(last.ClosesAt), 0), max(date, last.Date+1)
		if !last.ClosesAt.After(now) {
			day.OpensAt = calendar.Latest(times.On(date), last.ClosesAt)
		}
	}
	day.ClosesAt = times.On(day.Date + 1)
	return day
}

// today returns a place's open day. Its ID is zero if it has no deal yet.
func today(t *play.Txn, place storage.Place) (Day, error) {
	times, err := scheduleOf(place)
	if err != nil {
		return Day{}, err
	}
	last, err := t.DB.LastDaily(place.ID)
	day := dayAt(times, last, t.Now)
	if day.ID == 0 {
		day.Place, day.Terms = place.ID, termsOf(place)
	}
	return day, err
}

// dayOf returns the day of a one-day period in the actor's place, which is zero if
// nobody opened it, and today for any other period.
func dayOf(t *play.Txn, period calendar.Period) (Day, error) {
	place, err := t.Place(t.Who.Place)
	if err != nil {
		return Day{}, err
	}
	day, err := today(t, place)
	if number := period.Number(day.Number); err == nil && number != day.Number {
		return t.DB.NumberedDaily(place.ID, number)
	}
	return day, err
}

// needsCards reports whether a day is yet to be dealt. After a restore, so is one
// that nobody is known to have entered: with new cards, it can rank again.
func needsCards(t *play.Txn, day Day) (bool, error) {
	if !day.Restored {
		return day.ID == 0, nil
	}
	entrants, err := t.DB.Entrants(day.ID)
	return entrants == 0, err
}

// openDay returns a place's open day, and gives it a deal if it needs one.
func openDay(t *play.Txn, place storage.Place, deals *dealer.Supply) (Day, error) {
	day, err := today(t, place)
	if err != nil {
		return day, err
	}
	if needed, err := needsCards(t, day); err != nil || !needed {
		return day, err
	}
	if !t.DB.Holds(storage.PlaceLock(place.ID)) {
		if err := t.LockPlace(); err != nil {
			return day, err
		}
		if place, err = t.Place(place.ID); err != nil {
			return day, err
		}
		return openDay(t, place, deals) // Another player may have opened it meanwhile.
	}
	return dealDay(t, place, day, deals)
}

// dealDay gives a day its cards, and stores it. It needs the place's lock.
func dealDay(t *play.Txn, place storage.Place, day Day, deals *dealer.Supply) (Day, error) {
	deal, err := deals.Secret(t.DB, place.Difficulty, gradeOn(place, day.Date))
	if err != nil {
		return day, err
	}
	if day.Restored {
		seen := day.Deal
		day.Deal, day.Restored = deal.ID, false
		return day, errors.Join(t.DB.PutContest(&day), t.DB.DeleteDeal(seen), askEdits(t, day))
	}
	day.Deal = deal.ID
	yesterday, err := t.DB.NumberedDaily(place.ID, day.Number-1)
	if err != nil {
		return day, err
	}
	if day.Streak, err = placeStreak(t, yesterday); err != nil {
		return day, err
	}
	err = t.DB.PutContest(&day)
	return day, err
}

// Today returns the open day of the actor's place, with a deal, and the difficulty
// that is set there.
func (Mode) Today(t *play.Txn, deals *dealer.Supply) (Day, engine.Difficulty, error) {
	place, err := t.UsePlace()
	if err != nil {
		return Day{}, 0, err
	}
	day, err := openDay(t, place, deals)
	return day, place.Difficulty, err
}

// BringBack leaves a place's latest day open and dates it today. Every earlier
// one stays closed, since its solution may have been shown.
func (Mode) BringBack(t *play.Txn, early Day) error {
	place, err := t.Place(early.Place)
	if err != nil {
		return err
	}
	times, err := scheduleOf(place)
	if err != nil {
		return err
	}
	days, err := t.DB.DailiesClosingAfter(place.ID, t.Now)
	if err != nil {
		return err
	}
	for i, day := range days {
		switch {
		case i < len(days)-1 || day.Settled:
			day.ClosesAt = t.Now
		case day.OpensAt.After(t.Now):
			day.ClosesAt = times.After(t.Now)
		}
		if day.OpensAt.After(t.Now) {
			day.OpensAt = t.Now
			if err := redate(t, &day, times.DateAt(day.ClosesAt.Add(-time.Second))); err != nil {
				return err
			}
		}
		if err := errors.Join(t.DB.PutContest(&day), askEdits(t, day)); err != nil {
			return err
		}
	}
	return nil
}

// redate moves a day, and the points earned on it, to another date.
func redate(t *play.Txn, day *Day, date int) error {
	entries, err := t.DB.Entries(day.ID)
	if err != nil {
		return err
	}
	solvers, err := t.DB.ListedPuzzleEntries(day.ID)
	played, earned := map[string]contest.Entry{}, map[string]Total{}
	for _, e := range entries {
		played[e.Player], earned[e.Player] = e, totalOf(e, PuzzleEntry{})
	}
	for _, solved := range solvers {
		earned[solved.Player] = totalOf(played[solved.Player], solved)
	}
	old := *day
	day.Date = date
	for player, total := range earned {
		if err == nil && !storage.IsDeleted(player) {
			err = errors.Join(changeTotals(t, old, player, total, Total{}), changeTotals(t, *day, player, Total{}, total))
		}
	}
	return err
}

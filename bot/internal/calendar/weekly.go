package calendar

import "time"

// Weekly is a time on one day of the week, in a zone.
type Weekly struct {
	Daily Schedule
	Day   time.Weekday
}

// dateAt returns the date of the latest weekly time that is not after t.
func (w Weekly) dateAt(t time.Time) int {
	date := w.Daily.DateAt(t)
	return date - int(Midnight(date).Weekday()-w.Day+7)%7
}

// Last returns the latest weekly time that is not after t.
func (w Weekly) Last(t time.Time) time.Time { return w.Daily.On(w.dateAt(t)) }

// After returns the first weekly time after t.
func (w Weekly) After(t time.Time) time.Time { return w.Daily.On(w.dateAt(t) + 7) }

package play

import (
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // so that zones work on a machine that has no zone files

	"spiderbot/storage"
)

const (
	secondsPerDay = 24 * 60 * 60
	// shortestDay is how long a day stays open at least when the posting time changes.
	shortestDay = 12 * time.Hour
)

// schedule is a posting time in a zone. Its dates are local, in days since 1970.
type schedule struct {
	minute int
	zone   *time.Location
}

// zones holds each *time.Location by name, since loading one reads a file.
var zones sync.Map

func scheduleOf(server storage.Server) (schedule, error) {
	if zone, ok := zones.Load(server.Zone); ok {
		return schedule{server.Minute, zone.(*time.Location)}, nil
	}
	zone, err := time.LoadLocation(server.Zone)
	if err != nil {
		return schedule{}, fmt.Errorf("server %s: %w", server.ID, err)
	}
	zones.Store(server.Zone, zone)
	return schedule{server.Minute, zone}, nil
}

func (s schedule) offset(unix int64) int64 {
	_, seconds := time.Unix(unix, 0).In(s.zone).Zone()
	return int64(seconds)
}

// on returns the posting time on a date. A time that comes twice means the
// first; one that the clocks skip comes as much later as they jump. time.Date
// promises neither.
func (s schedule) on(date int) time.Time {
	wall := int64(date)*secondsPerDay + int64(s.minute)*60
	before, after := s.offset(wall-secondsPerDay), s.offset(wall+secondsPerDay)
	if s.offset(wall-before) != before && s.offset(wall-after) == after {
		return time.Unix(wall-after, 0).UTC()
	}
	return time.Unix(wall-before, 0).UTC()
}

// dateAt returns the date of the latest posting time that is not after t.
func (s schedule) dateAt(t time.Time) int {
	date := int((t.Unix()+s.offset(t.Unix()))/secondsPerDay) + 1
	for s.on(date).After(t) {
		date--
	}
	return date
}

// after returns the first posting time after t.
func (s schedule) after(t time.Time) time.Time { return s.on(s.dateAt(t) + 1) }

// today returns the day that is open now: last if it has not closed, or else a
// day that is not stored yet. Days on which nothing happened keep their numbers.
// A new day's date is always later than the last one's.
func (s schedule) today(last storage.Day, now time.Time) storage.Day {
	if isOpen(last, now) {
		return last
	}
	date := s.dateAt(now)
	day := storage.Day{Number: 1, Date: date, OpensAt: now.Truncate(time.Minute)}
	if last.ID != 0 {
		day.Number, day.Date = last.Number+1+max(date-s.dateAt(last.ClosesAt), 0), max(date, last.Date+1)
		if !last.ClosesAt.After(now) {
			day.OpensAt = latest(s.on(date), last.ClosesAt)
		}
	}
	day.ClosesAt = s.on(day.Date + 1)
	return day
}

// firstDate returns the date of a day that a first set-up opens now. That is
// today's, even before the posting time, unless today's own daily is 12 hours
// or more away and so still comes.
func (s schedule) firstDate(now time.Time) int {
	today := int((now.Unix() + s.offset(now.Unix())) / secondsPerDay)
	if s.on(today).Sub(now) >= shortestDay {
		return today - 1
	}
	return today
}

// closing returns when a day of that date closes under this schedule, given when
// it began. It is never a short day, and never closes in the past. Nor does it
// close before the next date's posting time, which would give that date two dailies.
func (s schedule) closing(date int, began, now time.Time) time.Time {
	return latest(s.after(latest(began.Add(shortestDay-time.Second), now)), s.on(date+1))
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

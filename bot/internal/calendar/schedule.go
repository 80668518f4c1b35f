// Package calendar does the arithmetic of posting times, dates, weeks and months.
// A date is a number of days since 1970, in a place's own time zone.
package calendar

import (
	"sync"
	"time"
	_ "time/tzdata" // so that zones work on a machine that has no zone files
)

const (
	secondsPerDay = 24 * 60 * 60
	// shortestDay is how long a day stays open at least when the posting time changes.
	shortestDay = 12 * time.Hour
)

// Schedule is a posting time in a zone.
type Schedule struct {
	Minute int // after midnight
	Zone   *time.Location
}

// locations holds each *time.Location by name, since loading one reads a file.
var locations sync.Map

// NewSchedule takes the IANA name of a zone.
func NewSchedule(minute int, zone string) (Schedule, error) {
	if location, ok := locations.Load(zone); ok {
		return Schedule{minute, location.(*time.Location)}, nil
	}
	location, err := time.LoadLocation(zone)
	if err == nil {
		locations.Store(zone, location)
	}
	return Schedule{minute, location}, err
}

func (s Schedule) offset(unix int64) int64 {
	_, seconds := time.Unix(unix, 0).In(s.Zone).Zone()
	return int64(seconds)
}

// On returns the posting time on a date. A time that comes twice means the
// first; one that the clocks skip comes as much later as they jump. time.Date
// promises neither.
func (s Schedule) On(date int) time.Time {
	wall := int64(date)*secondsPerDay + int64(s.Minute)*60
	before, after := s.offset(wall-secondsPerDay), s.offset(wall+secondsPerDay)
	if s.offset(wall-before) != before && s.offset(wall-after) == after {
		return time.Unix(wall-after, 0).UTC()
	}
	return time.Unix(wall-before, 0).UTC()
}

// localDate returns the date on the zone's calendar, whatever the posting time.
func (s Schedule) localDate(t time.Time) int {
	return int((t.Unix() + s.offset(t.Unix())) / secondsPerDay)
}

// DateAt returns the date of the latest posting time that is not after t.
func (s Schedule) DateAt(t time.Time) int {
	date := s.localDate(t) + 1
	for s.On(date).After(t) {
		date--
	}
	return date
}

// After returns the first posting time after t.
func (s Schedule) After(t time.Time) time.Time { return s.On(s.DateAt(t) + 1) }

// FirstDate returns the date of a day that a first set-up opens now. That is
// today's, even before the posting time, unless today's own daily is 12 hours
// or more away and so still comes.
func (s Schedule) FirstDate(now time.Time) int {
	today := s.localDate(now)
	if s.On(today).Sub(now) >= shortestDay {
		return today - 1
	}
	return today
}

// Closing returns when a day of that date closes under this schedule, given when
// it began. It is never a short day, and never closes in the past. Nor does it
// close before the next date's posting time, which would give that date two dailies.
func (s Schedule) Closing(date int, began, now time.Time) time.Time {
	return Latest(s.After(Latest(began.Add(shortestDay-time.Second), now)), s.On(date+1))
}

// Latest returns the later of two times.
func Latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

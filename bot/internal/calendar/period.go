package calendar

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Period is a span of a place's dailies.
type Period string

// The periods. Weeks start on Monday, and a day belongs to the date on which it
// opened in the place's time zone.
const (
	Today     Period = "today"
	Yesterday Period = "yesterday"
	ThisWeek  Period = "week"
	LastWeek  Period = "last-week"
	ThisMonth Period = "month"
	LastMonth Period = "last-month"
	AllTime   Period = "all"
)

// DayNumber is the period of the one daily with that number.
func DayNumber(n int) Period { return Period(strconv.Itoa(n)) }

// Valid reports whether p is one of the periods, or a [DayNumber].
func (p Period) Valid() bool {
	return p.OneDay() || slices.Contains([]Period{ThisWeek, LastWeek, ThisMonth, LastMonth, AllTime}, p)
}

// OneDay reports whether the period is a single daily.
func (p Period) OneDay() bool { return p == Today || p == Yesterday || p.Number(0) > 0 }

// Number returns the number of the period's day, or today for a longer period.
func (p Period) Number(today int) int {
	if n, err := strconv.ParseUint(string(p), 10, 31); err == nil {
		return int(n)
	}
	if p == Yesterday {
		return today - 1
	}
	return today
}

// Midnight returns the start of a date, in UTC.
func Midnight(date int) time.Time { return time.Unix(int64(date)*secondsPerDay, 0).UTC() }

// DateOf is the reverse of [Midnight].
func DateOf(midnight time.Time) int { return int(midnight.Unix() / secondsPerDay) }

// Start returns the first date of a week or a month, as seen on a date.
func (p Period) Start(date int) int {
	switch p {
	case ThisWeek:
		return date - (int(Midnight(date).Weekday())+6)%7
	case ThisMonth:
		return date - Midnight(date).Day() + 1
	case LastWeek:
		return ThisWeek.Start(ThisWeek.Before(date))
	case LastMonth:
		return ThisMonth.Start(ThisMonth.Before(date))
	default:
		return date
	}
}

// Before returns the last date before the period starts.
func (p Period) Before(date int) int { return p.Start(date) - 1 }

const (
	weekKey  = "%d-W%02d"
	monthKey = "2006-01"
)

// Key names the period's stored total, as seen on a date.
func (p Period) Key(date int) string {
	t := Midnight(p.Start(date))
	switch p {
	case ThisWeek, LastWeek:
		year, week := t.ISOWeek()
		return fmt.Sprintf(weekKey, year, week)
	case ThisMonth, LastMonth:
		return t.Format(monthKey)
	default:
		return string(AllTime)
	}
}

// ParseKey returns the kind of a stored total, and its first date.
func ParseKey(key string) (kind Period, start int) {
	var year, week int
	if _, err := fmt.Sscanf(key, weekKey, &year, &week); err == nil {
		// The fourth of January is always in the first week.
		return ThisWeek, ThisWeek.Start(DateOf(time.Date(year, 1, 4, 0, 0, 0, 0, time.UTC))) + 7*(week-1)
	}
	if month, err := time.Parse(monthKey, key); err == nil {
		return ThisMonth, DateOf(month)
	}
	return AllTime, 0
}

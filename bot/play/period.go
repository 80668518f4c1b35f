package play

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Period is a span of a server's dailies.
type Period string

// The periods. Weeks start on Monday, and a day belongs to the date on which it
// opened in the server's time zone.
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
func (p Period) OneDay() bool { return p == Today || p == Yesterday || p.number(0) > 0 }

// number returns the number of the period's day, or today for a longer period.
func (p Period) number(today int) int {
	if n, err := strconv.ParseUint(string(p), 10, 31); err == nil {
		return int(n)
	}
	if p == Yesterday {
		return today - 1
	}
	return today
}

// Dates are counted in days since 1970.
func midnight(date int) time.Time { return time.Unix(int64(date)*secondsPerDay, 0).UTC() }

func dateOf(midnight time.Time) int { return int(midnight.Unix() / secondsPerDay) }

// start returns the first date of a week or a month, as seen on a date.
func (p Period) start(date int) int {
	switch p {
	case ThisWeek:
		return date - (int(midnight(date).Weekday())+6)%7
	case ThisMonth:
		return date - midnight(date).Day() + 1
	case LastWeek:
		return ThisWeek.start(ThisWeek.before(date))
	case LastMonth:
		return ThisMonth.start(ThisMonth.before(date))
	default:
		return date
	}
}

// before returns the last date before the period starts.
func (p Period) before(date int) int { return p.start(date) - 1 }

const (
	weekKey  = "%d-W%02d"
	monthKey = "2006-01"
)

// key names the period's stored total, as seen on a date.
func (p Period) key(date int) string {
	t := midnight(p.start(date))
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

// parseKey returns the kind of a stored total, and its first date.
func parseKey(key string) (kind Period, start int) {
	var year, week int
	if _, err := fmt.Sscanf(key, weekKey, &year, &week); err == nil {
		// The fourth of January is always in the first week.
		return ThisWeek, ThisWeek.start(dateOf(time.Date(year, 1, 4, 0, 0, 0, 0, time.UTC))) + 7*(week-1)
	}
	if month, err := time.Parse(monthKey, key); err == nil {
		return ThisMonth, dateOf(month)
	}
	return AllTime, 0
}

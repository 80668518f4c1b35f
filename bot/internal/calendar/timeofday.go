package calendar

import (
	"regexp"
	"strconv"
	"strings"
)

var timeOfDay = regexp.MustCompile(`^([0-9]{1,2})(?:[:.h]?([0-5][0-9])(?::00)?|h)?(am?|pm?)?$`)

// ParseTimeOfDay reads 9, 9:00, 09:00, 0900, 9h30, 9am, 9:30 p.m., 21.30, noon
// or midnight, and returns minutes after midnight.
func ParseTimeOfDay(text string) (minute int, ok bool) {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	text = strings.NewReplacer("a.m.", "am", "p.m.", "pm", "a.m", "am", "p.m", "pm").Replace(text)
	switch strings.TrimPrefix(strings.TrimPrefix(text, "12"), ":00") {
	case "noon":
		return 12 * 60, true
	case "midnight":
		return 0, true
	}
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	// The pattern admits only digits, or nothing for the minutes.
	hour, _ := strconv.Atoi(m[1])
	minute, _ = strconv.Atoi(m[2])
	switch {
	case m[3] == "":
		return hour%24*60 + minute, hour < 24 || hour == 24 && minute == 0
	case m[3][0] == 'p':
		minute += 12 * 60
	}
	return hour%12*60 + minute, hour >= 1 && hour <= 12
}

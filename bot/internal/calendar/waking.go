package calendar

import "time"

// The hours of a day, in minutes after midnight.
const (
	morning = 8 * 60
	evening = 21 * 60 // the latest for which a message is planned
	night   = 24 * 60 // until when one that is late is still sent
)

// WakingBefore returns the latest time, up to t, that lies from 08:00 to 21:00 in a zone.
func WakingBefore(t time.Time, zone *time.Location) time.Time {
	ends := Schedule{evening, zone}.On(Schedule{morning, zone}.DateAt(t))
	if ends.Before(t) {
		return ends
	}
	return t
}

// WakingFrom returns t, unless that lies from midnight to 08:00 in a zone. Then it returns the end of that night.
func WakingFrom(t time.Time, zone *time.Location) time.Time {
	mornings := Schedule{morning, zone}
	if t.Before(Schedule{night, zone}.On(mornings.DateAt(t))) {
		return t
	}
	return mornings.After(t)
}

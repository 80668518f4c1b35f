package calendar

import (
	"testing"
	"time"
)

func TestPostingTimesAroundClockChanges(t *testing.T) {
	for _, c := range []struct {
		zone   string
		minute int
		after  string
		want   string
	}{
		{"America/New_York", 150, "2027-03-13T12:00:00Z", "2027-03-14T03:30:00-04:00"}, // 02:30 does not exist
		{"America/New_York", 90, "2027-11-06T12:00:00Z", "2027-11-07T01:30:00-04:00"},  // the first of two
		{"America/New_York", 90, "2027-11-07T05:30:00Z", "2027-11-08T01:30:00-05:00"},  // and not the second
		{"Europe/Berlin", 540, "2027-03-27T08:00:00Z", "2027-03-28T09:00:00+02:00"},
		{"America/Santiago", 0, "2027-09-04T12:00:00Z", "2027-09-05T01:00:00-03:00"}, // no midnight
		{"Australia/Lord_Howe", 120, "2027-10-02T00:00:00Z", "2027-10-03T02:30:00+11:00"},
		{"Pacific/Kiritimati", 0, "2027-01-01T09:59:59Z", "2027-01-02T00:00:00+14:00"},
		{"Pacific/Apia", 540, "2011-12-29T19:00:00Z", "2011-12-31T09:00:00+14:00"}, // no 30 December
	} {
		s, err := NewSchedule(c.minute, c.zone)
		if err != nil {
			t.Fatal(err)
		}
		after, err := time.Parse(time.RFC3339, c.after)
		if err != nil {
			t.Fatal(err)
		}
		if got := s.After(after).In(s.Zone).Format(time.RFC3339); got != c.want {
			t.Errorf("%s, minute %d, after %s: got %s, want %s", c.zone, c.minute, c.after, got, c.want)
		}
	}
}

func TestKeysReadBack(t *testing.T) {
	newYear := DateOf(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
	for date := newYear - 800; date < newYear+2000; date++ {
		for _, period := range []Period{ThisWeek, ThisMonth} {
			if kind, start := ParseKey(period.Key(date)); kind != period || start != period.Start(date) {
				t.Fatalf("%s gives %s from %v", period.Key(date), kind, Midnight(start))
			}
		}
	}
}

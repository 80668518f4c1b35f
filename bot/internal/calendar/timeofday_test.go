package calendar

import "testing"

func TestTimesOfDay(t *testing.T) {
	const refused = -1
	for text, want := range map[string]int{
		"9:00": 540, "09:00": 540, "9am": 540, "9 AM": 540, "9": 540, "0900": 540, "930": 570, "9h30": 570, "9h": 540,
		"21.30": 1290, "9:30 p.m.": 1290, "21:30:00": 1290, "12am": 0, "12:15pm": 735, "noon": 720, "Midnight": 0, "24:00": 0,
		"12 noon": 720, "12:00 noon": 720, "12 midnight": 0, "1 noon": refused,
		"": refused, "24:01": refused, "25": refused, "9:60": refused, "13pm": refused, "0am": refused, "9.5": refused,
		"CRON_TZ=UTC": refused,
	} {
		if got, ok := ParseTimeOfDay(text); ok != (want != refused) || ok && got != want {
			t.Errorf("%q: got %d, %t, want %d", text, got, ok, want)
		}
	}
}

package play

import (
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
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
		s, err := scheduleOf(storage.Server{Zone: c.zone, Minute: c.minute})
		must(t, err)
		after, err := time.Parse(time.RFC3339, c.after)
		must(t, err)
		if got := s.after(after).In(s.zone).Format(time.RFC3339); got != c.want {
			t.Errorf("%s, minute %d, after %s: got %s, want %s", c.zone, c.minute, c.after, got, c.want)
		}
	}
}

func TestAStreakSurvivesAChangeOfPostingTime(t *testing.T) {
	s, ctx, now := newService(t), t.Context(), newYear
	s.now = func() time.Time { return now }
	who := Actor{Player: "player", Server: "server"}
	// The third day opens on the same date as the second, and the fourth two dates later.
	for i, minute := range []int{0, 23 * 60, 60, 60, 60} {
		must(t, s.SetUpDaily(ctx, who.Server, DailyChange{Channel: "channel", Minute: &minute, Difficulty: 1}))
		game, err := s.Daily(ctx, who)
		must(t, err)
		_, err = s.Play(ctx, who, game.Ref, engine.Action{Kind: engine.DealRow})
		must(t, err)
		stats, err := s.Stats(ctx, who.Player)
		must(t, err)
		if stats.Streak != i+1 || game.Daily != i+1 {
			t.Fatalf("at %v: daily %d and a streak of %d, want %d", now, game.Daily, stats.Streak, i+1)
		}
		now = game.Closes
	}
}

func TestAChangeOfScheduleGivesNoDateASecondDaily(t *testing.T) {
	monday := time.Date(2027, 1, 3, 14, 0, 0, 0, time.UTC) // at 01:00 in Sydney
	for name, c := range map[string]struct{ from, to DailyChange }{
		"west":           {DailyChange{Zone: "Australia/Sydney"}, DailyChange{Zone: "America/Los_Angeles"}},
		"west and later": {DailyChange{Zone: "Australia/Sydney"}, DailyChange{Zone: "America/Los_Angeles", Minute: new(18 * 60)}},
		"the farthest":   {DailyChange{Zone: "Pacific/Kiritimati"}, DailyChange{Zone: "Etc/GMT+12", Minute: new(24*60 - 1)}},
		"later":          {DailyChange{}, DailyChange{Minute: new(18 * 60)}},
	} {
		t.Run(name, func(t *testing.T) {
			club := newClub(t).stock(5).setUp(c.from)
			club.post()
			club.member("a").wins(0)
			club.clock = monday
			post, _ := club.post()
			crowns, before := len(post.Crowned), club.board(Today).Starts
			club.setUp(c.to)
			for days := 1; days <= 2; days++ {
				crowns += len(club.nextDay().Crowned)
				equal(t, "the next date", club.board(Today).Starts, before.AddDate(0, 0, days))
			}
			equal(t, "times that the week is crowned", crowns, 1)
		})
	}
}

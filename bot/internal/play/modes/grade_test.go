package modes

import (
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
	"spiderbot/storage/storagetest"
)

func TestTheDailyRisesThroughThePlacesOwnWeek(t *testing.T) {
	t.Parallel()
	const e, m, h = engine.Easy, engine.Medium, engine.Hard
	want := []engine.Grade{time.Sunday: h, e, e, m, m, m, h}
	// At this time it is Friday in Los Angeles, and Saturday in UTC and in Auckland.
	now := time.Date(2027, 1, 2, 1, 0, 0, 0, time.UTC)
	for _, change := range []daily.Change{
		{Zone: "UTC"}, {Zone: "America/Los_Angeles", Minute: new(9 * 60)}, {Zone: "America/Los_Angeles"}, {Zone: "Pacific/Auckland", Minute: new(23 * 60)},
	} {
		c := clubOn(t, storagetest.Location(t), now).stock(8).setUp(change)
		post, _ := c.post()
		for range 7 {
			weekday := calendar.Midnight(post.Day.Date).Weekday()
			equal(t, change.Zone+" on "+weekday.String(), post.Deal.Grade, want[weekday])
			post = c.nextDay()
		}
	}
}

func TestAnEarlierDailyThatNobodyOpenedHasItsOwnDaysGrade(t *testing.T) {
	c := newClub(t).stock(3).setUp(daily.Change{})
	c.pass(3 * 24 * time.Hour)
	one := c.member("one")
	monday, err := c.Dailies.Play(t.Context(), one.who)
	must(t, err)
	sunday, err := c.Dailies.PlayDay(t.Context(), one.who, monday.Serial-1)
	must(t, err)
	equal(t, "the grades", []engine.Grade{sunday.Grade, monday.Grade}, []engine.Grade{engine.Hard, engine.Easy})
}

package play

import (
	"testing"
	"time"
)

func TestOneReminderBeforeAStreakOfThreeDaysEnds(t *testing.T) {
	c := newClub(t).stock(8).setUp(DailyChange{})
	asked, silent, short := c.member("asked"), c.member("silent"), c.member("short")
	for _, m := range []*member{asked, short} {
		_, err := c.ChangeSettings(t.Context(), m.who, func(s *Settings) { s.Remind = true })
		must(t, err)
	}
	// remind returns who is reminded that long before the open day closes.
	remind := func(before time.Duration, delivered bool) (players []string) {
		c.clock = c.status().Closes.Add(-before)
		due, err := c.ClaimReminders(t.Context())
		must(t, err)
		for _, r := range due {
			players = append(players, r.Player)
			c.is("the reminder", clubDaily+" true", r.Channel, r.Ends.Equal(c.status().Closes))
			must(t, c.Reminded(t.Context(), r, delivered))
		}
		return players
	}
	for day := range 3 {
		asked.daily().deals()
		silent.daily().deals()
		if day > 0 {
			short.daily().deals()
		}
		c.is("on a day that was played", "[]", remind(time.Hour, true))
		c.nextDay()
	}
	c.is("too early, in time, and again", "[] [asked] []", remind(4*time.Hour, true), remind(3*time.Hour, true), remind(time.Hour, true))

	for _, on := range []bool{false, true} {
		_, err := c.ChangeSettings(t.Context(), asked.who, func(s *Settings) { s.Remind = on })
		must(t, err)
	}
	equal(t, "after turning them off and on", remind(time.Minute, true), nil)

	asked.daily().deals()
	c.nextDay()
	c.setUp(DailyChange{Minute: new(13 * 60)})
	c.is("on a day that has been cut short", "[asked]", remind(2*time.Hour, false))
	settings, err := c.Settings(t.Context(), asked.who)
	must(t, err)
	c.is("after one that could not be delivered", "false", settings.Remind)
}

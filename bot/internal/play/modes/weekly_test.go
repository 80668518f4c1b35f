package modes

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

const oneWeek = 7 * oneDay

// setsWeekly changes the club's weekly race.
func (c *club) setsWeekly(change race.WeeklyChange, zone string) *club {
	c.t.Helper()
	change.Here = "201"
	must(c.t, c.SetWeeklyRace(c.t.Context(), clubID, change, daily.Locale{Zone: zone}))
	return c
}

// weeklies does what the bot does each minute, and returns the weekly races that it has posted.
func (c *club) weeklies() []race.Race {
	c.t.Helper()
	ctx := c.t.Context()
	must(c.t, c.Races.SettleDue(ctx))
	return deliver(c, race.WeeklyJob, func(job outbox.Key) (race.Race, bool, error) {
		opening, due, err := c.Races.DueWeekly(ctx, job.Place)
		if due {
			c.sent++
			err = c.Races.WeeklyPosted(ctx, opening, fmt.Sprint(c.sent), c.clock, false)
		}
		return opening.Race, due, err
	})
}

// weekliesUntil runs the bot each hour, and returns when it posted a weekly race.
func (c *club) weekliesUntil(end time.Time) (opened []string) {
	c.t.Helper()
	for ; c.clock.Before(end); c.pass(time.Hour) {
		for range c.weeklies() {
			opened = append(opened, c.clock.Format("Mon 2 15:04"))
		}
	}
	return opened
}

func TestAChangeOfSettingsNeitherRepeatsNorLosesTheWeeklyRace(t *testing.T) {
	zoned := func(zone string) func(*club) { return func(c *club) { c.setUp(daily.Change{Zone: zone}) } }
	set := func(change race.WeeklyChange) func(*club) { return func(c *club) { c.setsWeekly(change, "") } }
	for name, test := range map[string]struct {
		after  time.Duration // from Friday noon. The race is at 18:00.
		change func(*club)
		want   []string
	}{
		"later that day":         {7 * time.Hour, set(race.WeeklyChange{Minute: new(21 * 60)}), []string{"Fri 1 18:00", "Fri 8 21:00"}},
		"the next day":           {7 * time.Hour, set(race.WeeklyChange{Weekday: new(time.Saturday)}), []string{"Fri 1 18:00", "Sat 9 18:00"}},
		"a time that has passed": {time.Hour, set(race.WeeklyChange{Minute: new(9 * 60)}), []string{"Fri 8 09:00"}},
		"other terms":            {7 * time.Hour, set(race.WeeklyChange{Hints: new(0)}), []string{"Fri 1 18:00", "Fri 8 18:00"}},
		"a zone to the west":     {7 * time.Hour, zoned("America/Los_Angeles"), []string{"Fri 1 18:00", "Sat 9 02:00"}},
		"a zone to the east":     {time.Hour, zoned("Europe/Moscow"), []string{"Fri 1 15:00", "Fri 8 15:00"}},
		"off":                    {time.Hour, set(race.WeeklyChange{Off: true}), nil},
		"off and on": {7 * time.Hour, func(c *club) {
			c.setsWeekly(race.WeeklyChange{Off: true}, "").setsWeekly(race.WeeklyChange{}, "")
		}, []string{"Fri 1 18:00", "Fri 8 18:00"}},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t).stock(4).setsWeekly(race.WeeklyChange{Weekday: new(time.Friday)}, "")
			opened := c.weekliesUntil(newYear.Add(test.after))
			test.change(c)
			equal(t, "races", append(opened, c.weekliesUntil(newYear.Add(9*oneDay))...), test.want)
		})
	}
}

func TestALateWeeklyRaceRunsItsWholeTimeOrNotAtAll(t *testing.T) {
	c := newClub(t).stock(3).setsWeekly(race.WeeklyChange{Weekday: new(time.Friday)}, "")
	c.pass(3*oneWeek + 2*oneDay)
	late := c.weeklies()
	equal(t, "races after three weeks away", len(late), 1)
	equal(t, "its close", c.race(late[0]).Contest.ClosesAt, c.clock.Add(oneDay))
	c.pass(oneWeek + 5*oneDay) // It is six hours before the next.
	equal(t, "races", c.weekliesUntil(c.clock.Add(oneDay)), []string{"Fri 5 18:00"})
}

func TestTheWeeklyRaceLeavesRoomForPlayersRaces(t *testing.T) {
	c := newClub(t).stock(6).setsWeekly(race.WeeklyChange{Weekday: new(time.Friday)}, "")
	c.pass(6 * time.Hour)
	weekly := c.weeklies()[0]
	for _, m := range c.members(mostRacesInChannel) {
		m.startsRace(race.Order{})
	}
	wantErr(t, "a player's close", errOf(c.Races.Close(t.Context(), c.member("a").who, weekly.Contest.ID)), race.ErrNotStarter)
}

// Each zone's bot is restarted at random, and is down for up to five days at a time.
func TestOneWeeklyRaceAWeekFor400Days(t *testing.T) {
	zones := []string{"America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Santiago", "Asia/Kathmandu"}
	if !long {
		zones = zones[:1]
	}
	for i, name := range zones {
		t.Run(name, func(t *testing.T) {
			// Several of these zones skip 02:30 on a Sunday.
			c := newClub(t).stock(60).setsWeekly(race.WeeklyChange{Weekday: new(time.Sunday), Minute: new(150)}, name)
			zone, err := time.LoadLocation(name)
			must(t, err)
			chance, opened, podiums := rand.New(rand.NewPCG(uint64(i), 1)), 0, 0
			for end := newYear.Add(400 * oneDay); c.clock.Before(end); {
				status, err := c.Races.Weekly(t.Context(), clubID)
				must(t, err)
				next := status.Next.In(zone)
				day := time.Date(2027, 1, 3+7*opened, 12, 0, 0, 0, zone)
				if wall := next.Format("15:04"); next.YearDay() != day.YearDay() || wall != "02:30" && next.IsDST() == next.Add(-oneDay).IsDST() {
					t.Fatalf("race %d is for %v", opened+1, next)
				}
				c.clock = status.Next.Add(-time.Second)
				equal(t, "races a second early", len(c.weeklies()), 0)
				if c.pass(time.Second); chance.IntN(3) == 0 {
					c.pass(time.Duration(chance.IntN(5*24)) * time.Hour)
					c.Set = c.replica(0, uint64(opened))
				}
				races := append(c.weeklies(), c.weeklies()...)
				if opened++; len(races) != 1 {
					t.Fatalf("%d races for %v", len(races), next)
				}
				c.member("keen").joins(races[0]).plays(firstRun).pass(oneDay)
				equal(t, "races at the close", len(c.weeklies()), 0)
				podiums += len(deliver(c, race.PodiumJob, func(job outbox.Key) (race.Podium, bool, error) { return c.Races.DuePodium(t.Context(), job) }))
			}
			equal(t, "podiums and stored races", []int{podiums, c.count("races")}, []int{opened, opened})
			equal(t, "races", opened, 58)
		})
	}
}

func TestTheReminderComesAtAWakingHour(t *testing.T) {
	for closes, want := range map[int]string{0: "21:00", 3: "21:00", 9: "21:00", 11: "08:00", 15: "12:00", 22: "19:00"} {
		t.Run(fmt.Sprint("the day closes at ", closes), func(t *testing.T) {
			c := newClub(t).stock(5).setUp(daily.Change{Zone: "Asia/Tokyo", Minute: new(closes * 60)})
			m := c.member("a")
			m.sets(func(s *play.Settings) { s.Remind = true })
			for range 3 {
				m.daily().deals().nextDay()
			}
			equal(t, "reminders", c.remindersUntil(c.clock.Add(2*oneDay)), []string{want})
		})
	}
}

// remindersUntil runs the bot each hour, and returns the times in Tokyo at which it sent a reminder.
func (c *club) remindersUntil(end time.Time) (sent []string) {
	for ; c.clock.Before(end); c.pass(time.Hour) {
		sent = append(sent, deliver(c, daily.ReminderJob, func(job outbox.Key) (string, bool, error) {
			r, due, err := c.Dailies.DueReminder(c.t.Context(), job.Target)
			if due {
				err = c.Dailies.Reminded(c.t.Context(), r, true)
			}
			return c.clock.Add(9 * time.Hour).Format("15:04"), due, err
		})...)
	}
	return sent
}

func TestALateReminderWaitsForTheMorning(t *testing.T) {
	c := newClub(t).stock(5).setUp(daily.Change{Zone: "Asia/Tokyo", Minute: new(9 * 60)})
	m := c.member("a")
	m.sets(func(s *play.Settings) { s.Remind = true })
	for range 3 {
		m.daily().deals().nextDay()
	}
	c.pass(17 * time.Hour)
	equal(t, "reminders", c.remindersUntil(c.clock.Add(oneDay)), []string{"08:00"})
}

// BenchmarkActivity reads the last four weeks of a server that has had 2,500 players a day for 400 days.
func BenchmarkActivity(b *testing.B) {
	c := clubOn(b, storagetest.Location(b), newYear).stock(401).setUp(daily.Change{})
	for range 400 {
		day := c.nextDay().Day
		c.write(func(tx *storage.Tx) (err error) {
			for i := 0; i < 2500 && err == nil; i++ {
				err = tx.PutEntry(storage.Entry{Contest: day.ID, Player: fmt.Sprint(1<<60 + i + 50*day.Number), Listed: true, Game: 1})
			}
			return err
		})
	}
	for b.Loop() {
		activity, err := c.Dailies.Activity(b.Context(), clubID)
		must(b, err)
		equal(b, "today", activity.Days[27], daily.Turnout{Players: 2500, Returned: 2450})
	}
}

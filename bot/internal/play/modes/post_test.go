package modes

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
)

// editDelay is how long the changes to a day's standings are gathered.
const editDelay = 10 * time.Second

// shownPost is which post a message is, and how it stands.
type shownPost struct {
	day     int
	channel string
	closed  bool
}

func shownPosts(posts []daily.Post) map[shownPost]bool {
	set := map[shownPost]bool{}
	for _, p := range posts {
		set[shownPost{p.Day.Number, p.Record.Channel, p.Closed}] = true
	}
	return set
}

func TestAPostIsDueUntilItIsRecorded(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	due := func() bool { _, due := c.post(); return due }
	_, claimed, err := c.Dailies.DuePost(t.Context(), c.claim(daily.PostJob)[0].Place)
	must(t, err)
	equal(t, "at first", claimed, true)
	equal(t, "while it is on its way", due(), false)
	c.setUp(daily.Change{})
	equal(t, "after a second set-up meanwhile", due(), false)
	c.pass(time.Minute)
	equal(t, "after a crash", due(), true)
	c.setUp(daily.Change{}).pass(time.Minute)
	equal(t, "once it is recorded", due(), false)
}

func TestAFailingPostIsShownToTheAdminAndTriedAgainAtASetUp(t *testing.T) {
	c, ctx := newClub(t).stock(1).setUp(daily.Change{}), t.Context()
	job := c.claim(daily.PostJob)[0]
	post, _, err := c.Dailies.DuePost(ctx, clubID)
	must(t, err)
	current, err := c.Dailies.PostFailed(ctx, post, outbox.CannotSend)
	must(t, errors.Join(err, c.Outbox.Failed(ctx, job, outbox.Failure{Problem: outbox.CannotSend, Expires: post.Day.ClosesAt})))
	status := c.status()
	equal(t, "it is the daily's channel, and failing", []bool{current, status.Failing}, []bool{true, true})
	equal(t, "the problem", outbox.Problem(status.Place.Problem), outbox.CannotSend)
	equal(t, "the next try", status.NextTry, newYear.Add(5*time.Minute))

	moved, _ := c.setUp(daily.Change{Channel: "other"}).post()
	equal(t, "the post after a set-up", moved.Record.Channel, "other")
	current, err = c.Dailies.PostFailed(ctx, post, outbox.ChannelGone)
	must(t, err)
	equal(t, "the old channel is the daily's, and the post failing", []bool{current, c.status().Failing}, []bool{false, false})
}

func TestAPlaceThatRemovedTheBotGetsItsPostOnTheBotsReturn(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{})
	c.post()
	must(t, c.Games.SetMembership(t.Context(), clubID, false))
	c.pass(oneDay)
	_, due := c.post()
	equal(t, "a post while it is away", due, false)
	equal(t, "edits while it is away", c.edits(), nil)
	must(t, c.Games.SetMembership(t.Context(), clubID, true))
	post, _ := c.post()
	equal(t, "the day posted on its return", post.Day.Number, 2)
}

func TestEveryPostIsClosedWhenItsDayIs(t *testing.T) {
	c := newClub(t).stock(4).setUp(daily.Change{})
	c.post()
	c.setUp(daily.Change{Channel: "other"}).post()
	_, again := c.setUp(daily.Change{}).post()
	equal(t, "posted again on moving back", again, false)
	equal(t, "known to be posted", c.status().Posted(), true)
	c.nextDay()
	equal(t, "with the new post", shownPosts(c.edits()),
		map[shownPost]bool{{1, clubDaily, true}: true, {1, "other", true}: true})

	c.pass(5 * oneDay)
	c.post()
	equal(t, "after a long stop", shownPosts(c.edits()), map[shownPost]bool{{2, clubDaily, true}: true})

	must(t, c.Dailies.Stop(t.Context(), clubID))
	c.pass(oneDay)
	c.post()
	equal(t, "with the post off", shownPosts(c.edits()), map[shownPost]bool{{7, clubDaily, true}: true})
}

func TestEditsAreGatheredAndEndWithTheirPost(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	c.post()
	c.member("a").daily().deals()
	equal(t, "edits at once", c.edits(), nil)
	c.pass(editDelay)
	sending := c.claim(daily.EditJob)[0]
	c.member("b").daily().deals().pass(editDelay)
	equal(t, "a second edit beside the first", c.edits(), nil)
	must(t, c.Outbox.Done(t.Context(), sending))
	edit := c.edits()[0]
	equal(t, "players in the next edit", edit.Standings.Players, 2)
	c.pass(time.Hour)
	equal(t, "edits after that", c.edits(), nil)

	c.member("c").daily().deals().pass(editDelay)
	must(t, c.Contests.PostGone(t.Context(), edit.Record))
	equal(t, "edits of a deleted post", c.edits(), nil)
	_, again := c.setUp(daily.Change{}).post()
	equal(t, "posted again", again, false)
}

func TestWhatHappensWhileAPostIsOnItsWayIsEditedIn(t *testing.T) {
	c := newClub(t).stock(1).setUp(daily.Change{})
	post, _, err := c.Dailies.DuePost(t.Context(), clubID)
	must(t, err)
	c.member("a").daily().deals()
	must(t, c.Dailies.Posted(t.Context(), post, "message", false))
	c.pass(editDelay)
	equal(t, "players", c.edits()[0].Standings.Players, 1)
}

func TestPingsStopAfterThreeIdleDays(t *testing.T) {
	c := newClub(t).stock(7).setUp(daily.Change{Role: new(clubRoleID)})
	first, _ := c.post()
	pinged := []string{first.Record.Role}
	for range 4 {
		pinged = append(pinged, c.nextDay().Record.Role)
	}
	equal(t, "pings", pinged, []string{clubRoleID, clubRoleID, clubRoleID, "", ""})
	equal(t, "after someone has played", c.member("a").daily().deals().nextDay().Record.Role, clubRoleID)
}

func TestAClockThatRanAheadIsNoticed(t *testing.T) {
	c := newClub(t).stock(4).setUp(daily.Change{})
	c.post()
	c.pass(40 * oneDay)
	c.post()
	c.nextDay()
	m := c.member("a").wins(0)
	c.clock = newYear.Add(time.Hour)
	_, due := c.post()
	equal(t, "a post at once", due, false)
	equal(t, "logged", strings.Contains(c.logs.String(), "clock has gone back"), true)
	equal(t, "the close", c.status().Today.ClosesAt, newYear.Add(12*time.Hour))
	equal(t, "this week's points", c.leaderboard(calendar.ThisWeek).Totals.Rows[0].Row.Points, 100)
	equal(t, "the first day, whose solution may have been seen, is closed", c.leaderboard(calendar.DayNumber(1)).Closed, true)
	equal(t, "the next post", c.nextDay().Day.Number, 43)
	equal(t, "the streak", m.daily().deals().stats().Streak.Days, 2)
}

func TestADeletionTakesTheNameFromEveryPostAndLeavesTheStreak(t *testing.T) {
	c := newClub(t).stock(14).setUp(daily.Change{})
	c.post()
	m := c.member("a")
	for range 12 {
		m.wins(0).nextDay()
	}
	c.pass(time.Minute)
	c.edits()
	m.forget()
	edits := c.edits()
	equal(t, "posts edited", len(edits), 13)
	for _, post := range edits {
		equal(t, "names", len(post.Names.Known)+len(post.Names.Unknown), 0)
		equal(t, "the streak", post.Day.Streak, post.Day.Number-1)
		equal(t, "yesterday's winners", post.Final.Players, min(post.Day.Number-1, 1))
	}
	for period, players := range map[calendar.Period]int{calendar.LastWeek: 1, calendar.ThisWeek: 0, calendar.ThisMonth: 0, calendar.AllTime: 0} {
		equal(t, string(period), c.playersIn(period), players)
	}
}

func TestARemovalReachesThePostThatCrownedThePlayerAndTheStreak(t *testing.T) {
	c := newClub(t).stock(5).setUp(daily.Change{})
	c.post()
	c.member("cheat").wins(0).member("second").daily().plays(winning[:5])
	for range 4 {
		c.nextDay()
	}
	c.pass(time.Minute)
	c.edits()
	must(t, errOf(c.Dailies.RemoveEntry(t.Context(), clubID, "cheat", calendar.DayNumber(1))))
	c.pass(editDelay)
	edited := map[int]daily.Post{}
	for _, post := range c.edits() {
		edited[post.Day.Number] = post
	}
	equal(t, "the days edited", slices.Sorted(maps.Keys(edited)), []int{1, 2, 4})
	equal(t, "the next day's streak", edited[2].Day.Streak, 0)
	equal(t, "Monday's podium", podiums(edited[4].Crowned), []podium{{false, "2026-12-28", map[string]int{"second": 1}}})
}

// heard is an announcement as a channel gets it.
type heard struct {
	player                    string
	firstWin, edit, withdrawn bool
}

func (c *club) announcements() []heard {
	c.t.Helper()
	list := deliver(c, daily.AnnouncementJob, func(job outbox.Key) (heard, bool, error) {
		a, due, err := c.Dailies.DueAnnouncement(c.t.Context(), job)
		if due {
			err = c.Dailies.Announced(c.t.Context(), a, "message")
		}
		return heard{a.Record.Player, a.Record.FirstWin, a.Record.Message != "", a.Record.Withdrawn}, due, err
	})
	slices.SortFunc(list, func(a, b heard) int { return strings.Compare(a.player, b.player) })
	return list
}

func TestAnnouncements(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{Announce: new(true)})
	c.member("no win").daily().deals()
	first := c.member("a").wins(5)
	c.member("tie").wins(5)
	c.member("behind").wins(6)
	for i, id := range []string{"b", "c", "d", "one too many"} {
		c.member(id).wins(4 - i)
	}
	equal(t, "heard", c.announcements(), []heard{{player: "a", firstWin: true}, {player: "b"}, {player: "c"}, {player: "d"}})
	first.forget()
	equal(t, "after a deletion", c.announcements(), []heard{{firstWin: true, edit: true}})
	must(t, c.Contests.RemovePlayer(t.Context(), clubID, "b"))
	equal(t, "after a removal", c.announcements(), []heard{{edit: true, withdrawn: true}})

	c.nextDay()
	c.member("deleted in time").wins(1).forget()
	equal(t, "of a player who has gone", c.announcements(), nil)
	c.member("late").wins(0).pass(oneDay)
	equal(t, "of a day that has closed", c.announcements(), nil)
}

func TestTheRoleFollowsLastWeeksWinnersThroughACrash(t *testing.T) {
	c := newClub(t).stock(4).setUp(daily.Change{Champion: new(clubRoleID)})
	type step struct {
		give         bool
		player, role string
	}
	// crown returns the steps that are due. Unless it crashes, it records them as done.
	crown := func(crash bool) (steps []step) {
		for _, job := range c.claim(daily.RolesJob) {
			crowning, err := c.Dailies.DueCrowning(t.Context(), job.Place)
			must(t, err)
			for i, champion := range slices.Concat(crowning.Give, crowning.Take) {
				steps = append(steps, step{i < len(crowning.Give), champion.Player, champion.Role})
			}
			if !crash {
				must(t, errors.Join(c.Dailies.Crowned(t.Context(), crowning, ""), c.Outbox.Done(t.Context(), job)))
			}
		}
		return steps
	}
	c.member("a").wins(0)
	c.member("b").wins(0)
	equal(t, "in the first week", crown(false), nil)
	c.pass(60 * time.Hour)
	equal(t, "on Monday", crown(true), []step{{true, "a", "300"}, {true, "b", "300"}})
	equal(t, "while that is under way", crown(false), nil)

	winner := c.member("b").wins(0)
	c.pass(7 * oneDay) // Nobody knows whether the crash left the roles given.
	equal(t, "a week later", crown(false), []step{{true, "b", "300"}, {false, "a", "300"}})
	c.pass(oneDay)
	equal(t, "the day after", crown(false), nil)
	c.setUp(daily.Change{Champion: new("301")})
	equal(t, "another role", crown(false), []step{{true, "b", "301"}, {false, "b", "300"}})
	winner.forget()
	equal(t, "after a deletion", crown(false), []step{{false, "b", "301"}})
	equal(t, "and then", crown(false), nil)
}

func TestOneReminderBeforeAStreakOfThreeDaysEnds(t *testing.T) {
	c := newClub(t).stock(8).setUp(daily.Change{})
	asked, silent, short := c.member("asked"), c.member("silent"), c.member("short")
	for _, m := range []*member{asked, short} {
		m.sets(func(s *play.Settings) { s.Remind = true })
	}
	// remind returns who is reminded that long before the open day closes.
	remind := func(before time.Duration, reached bool) []string {
		closes := c.status().Today.ClosesAt
		c.clock = closes.Add(-before)
		return deliver(c, daily.ReminderJob, func(job outbox.Key) (string, bool, error) {
			r, due, err := c.Dailies.DueReminder(t.Context(), job.Target)
			if due {
				equal(t, "the reminder's channel", r.Channel, clubDaily)
				equal(t, "the streak's end", r.Ends, closes)
				err = c.Dailies.Reminded(t.Context(), r, reached)
			}
			return r.Player, due, err
		})
	}
	for day := range 3 {
		asked.daily().deals()
		silent.daily().deals()
		if day > 0 {
			short.daily().deals()
		}
		equal(t, "on a day that was played", remind(time.Hour, true), nil)
		c.nextDay()
	}
	equal(t, "too early", remind(4*time.Hour, true), nil)
	equal(t, "in time", remind(3*time.Hour, true), []string{"asked"})
	equal(t, "again", remind(time.Hour, true), nil)
	for _, on := range []bool{false, true} {
		asked.sets(func(s *play.Settings) { s.Remind = on })
	}
	equal(t, "after turning them off and on", remind(time.Minute, true), nil)

	asked.daily().deals().nextDay()
	c.setUp(daily.Change{Minute: new(13 * 60)})
	equal(t, "on a day that has been cut short", remind(2*time.Hour, false), []string{"asked"})
	settings, err := c.Games.Settings(t.Context(), asked.who)
	must(t, err)
	equal(t, "reminders after one that could not be delivered", settings.Remind, false)
}

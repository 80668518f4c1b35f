package play

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// described lists posts as day, channel and state.
func described(posts []Post) (list []string) {
	for _, p := range posts {
		list = append(list, fmt.Sprintf("%d/%s/closed=%t", p.Daily, p.Channel, p.Closed))
	}
	return list
}

func TestAClaimedPostIsNotGivenOutTwice(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	claim := func() bool {
		_, due, err := c.ClaimPost(t.Context(), clubID)
		must(t, err)
		return due
	}
	c.is("first, and while it is on its way", "true false", claim(), claim())
	c.setUp(DailyChange{})
	c.is("after a second set-up meanwhile", "false", claim())
	c.pass(time.Minute)
	_, again := c.post()
	c.pass(time.Minute)
	c.is("after a crash, and once it is recorded", "true false", again, claim())
}

func TestEveryPostIsClosedWhenItsDayIs(t *testing.T) {
	c := newClub(t).stock(4).setUp(DailyChange{})
	c.post()
	c.setUp(DailyChange{Channel: "other"}).post()
	_, again := c.setUp(DailyChange{}).post()
	c.is("posted again on moving back", "false true", again, c.status().Posted)
	c.nextDay()
	c.is("with the new post", "[1/200/closed=true 1/other/closed=true]", described(c.edits()))

	c.pass(5 * oneDay)
	c.post()
	c.is("after a long stop", "[2/200/closed=true]", described(c.edits()))

	must(t, c.StopDaily(t.Context(), clubID))
	c.pass(oneDay)
	c.post()
	c.is("with the post off", "[7/200/closed=true]", described(c.edits()))
}

func TestAnEditIsKeptUntilItHasArrived(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{})
	c.post()
	c.member("a").daily().deals()
	claim := func(after time.Duration) []Post {
		c.pass(after)
		posts, err := c.ClaimEdits(t.Context())
		must(t, err)
		return posts
	}
	c.is("at once, after the pause, and while on its way", "0 1 0", len(claim(0)), len(claim(editDelay)), len(claim(time.Second)))
	must(t, c.EditFailed(t.Context(), claim(time.Minute)[0], "unreachable", false))
	c.is("the problem, and just after it", "unreachable 0", c.status().Problem, len(claim(time.Second)))
	must(t, c.EditDelayed(t.Context(), claim(time.Minute)[0], 19*time.Minute))
	c.is("during a rate limit", "0", len(claim(18*time.Minute)))

	sending := claim(time.Minute)[0]
	c.member("b").daily().deals()
	c.is("a second edit beside the first", "0", len(claim(editDelay)))
	must(t, c.Edited(t.Context(), sending))
	c.is("what changed meanwhile, and then", "2 0", c.edits()[0].Standings.Players, len(claim(time.Hour)))
}

func TestPingsStopAfterThreeIdleDays(t *testing.T) {
	c := newClub(t).stock(7).setUp(DailyChange{Role: new(clubRoleID)})
	first, _ := c.post()
	c.is("pings", "true true true false false", first.Ping, c.nextDay().Ping, c.nextDay().Ping, c.nextDay().Ping, c.nextDay().Ping)
	c.member("a").daily().deals()
	c.is("after someone has played", "true", c.nextDay().Ping)
}

func TestAClockThatRanAheadIsNoticed(t *testing.T) {
	c := newClub(t).stock(4).setUp(DailyChange{})
	c.post()
	c.pass(40 * oneDay)
	c.post()
	c.nextDay()
	m := c.member("a").wins(0)
	c.clock = newYear.Add(time.Hour)
	_, due := c.post()
	c.is("logged, and a post at once", "true false", strings.Contains(c.logs.String(), "clock has gone back"), due)
	c.is("the close, and this week's points", "2027-01-02 00:00:00 +0000 UTC 100", c.status().Closes, c.board(ThisWeek).Totals.Rows[0].Row.Points)
	c.is("the first day, whose solution may have been seen", "true", c.board(DayNumber(1)).Closed)
	c.is("the next post, and the streak", "43 2", c.nextDay().Daily, m.daily().deals().stats().Streak)
}

func TestADeletionTakesTheNameFromEveryPostAndLeavesTheStreak(t *testing.T) {
	c := newClub(t).stock(14).setUp(DailyChange{})
	c.post()
	m := c.member("a")
	for range 12 {
		m.wins(0)
		c.nextDay()
	}
	c.pass(time.Minute)
	c.edits()
	m.forget()
	edits := c.edits()
	c.is("posts edited", "13", len(edits))
	for _, post := range edits {
		equal(t, "names", len(post.Names.Known)+len(post.Names.Unknown), 0)
		equal(t, "the streak", post.Streak, post.Daily-1)
		equal(t, "yesterday's winners", post.Final.Players, min(post.Daily-1, 1))
	}
	for period, players := range map[Period]int{LastWeek: 1, ThisWeek: 0, ThisMonth: 0, AllTime: 0} {
		equal(t, string(period), c.board(period).Totals.Players, players)
	}
}

func TestAnnouncements(t *testing.T) {
	c := newClub(t).stock(1).setUp(DailyChange{Announce: new(true)})
	heard := func() (list []string) {
		notices, err := c.ClaimNotices(t.Context())
		must(t, err)
		for _, n := range notices {
			list = append(list, fmt.Sprintf("%s/first=%t/edit=%t", n.Player, n.FirstWin, n.Message != ""))
			must(t, c.Noticed(t.Context(), n, "message"))
		}
		return list
	}
	c.member("no win").daily().deals()
	first := c.member("a").wins(5)
	c.member("tie").wins(5)
	c.member("behind").wins(6)
	for i, id := range []string{"b", "c", "d", "one too many"} {
		c.member(id).wins(4 - i)
	}
	c.is("heard", "[a/first=true/edit=false b/first=false/edit=false c/first=false/edit=false d/first=false/edit=false]", heard())
	c.pass(time.Hour)
	first.forget()
	c.is("after a deletion, and then", "[/first=true/edit=true] []", heard(), heard())
}

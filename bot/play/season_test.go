package play

import (
	"fmt"
	"testing"
	"time"
)

func podiums(seasons []Season) (list []string) {
	for _, s := range seasons {
		text := s.kind().key(dateOf(s.Starts))
		for _, r := range s.Podium {
			text += fmt.Sprintf(",%d:%s", r.Place, r.Row.Player)
		}
		list = append(list, text)
	}
	return list
}

func TestKeysReadBack(t *testing.T) {
	for date := dateOf(newYear) - 800; date < dateOf(newYear)+2000; date++ {
		for _, period := range []Period{ThisWeek, ThisMonth} {
			if kind, start := parseKey(period.key(date)); kind != period || start != period.start(date) {
				t.Fatalf("%s gives %s from %v", period.key(date), kind, midnight(start))
			}
		}
	}
}

func TestTheFirstPostOfAWeekOrAMonthCrownsTheLast(t *testing.T) {
	c := newClub(t).stock(6).setUp(DailyChange{})
	c.post()
	for i, id := range []string{"a", "b", "c", "d"} {
		c.member(id).wins(3 * max(i-1, 0))
	}
	c.is("Saturday and Sunday", "[] []", podiums(c.nextDay().Crowned), podiums(c.nextDay().Crowned))
	c.is("Monday and Tuesday", "[2026-W53,1:a,1:b,3:c] []", podiums(c.nextDay().Crowned), podiums(c.nextDay().Crowned))
	c.member("d").wins(0)
	c.is("last week, and the first day", "4 4 0 2", c.board(LastWeek).Totals.Players, c.board(DayNumber(1)).Day.Players, c.board(DayNumber(1)).Earlier, c.board(DayNumber(1)).Later)

	c.pass(30 * oneDay) // The bot is down into February.
	post, _ := c.post()
	c.is("after the stop", "[2027-01,1:d,2:a,2:b 2027-W01,1:d]", podiums(post.Crowned))
	hall, err := c.HallOfFame(t.Context(), Actor{Server: clubID}, 0)
	must(t, err)
	c.is("the hall of fame", "[2027-01,1:d 2027-W01,1:d 2026-W53,1:a,1:b] name of d", podiums(hall.Seasons), hall.Names.Known["d"])
	c.is("last month", "4", c.board(LastMonth).Totals.Players)
}

func TestTheRoleFollowsLastWeeksWinnersThroughACrash(t *testing.T) {
	c := newClub(t).stock(12).setUp(DailyChange{Champion: new(clubRoleID)})
	// crown returns the steps that are due. Unless it crashes, it records them as done.
	crown := func(crash bool) (steps []string) {
		due, err := c.ClaimCrownings(t.Context())
		must(t, err)
		for _, crowning := range due {
			for _, champion := range crowning.Give {
				steps = append(steps, "+"+champion.Player+champion.Role)
			}
			for _, champion := range crowning.Take {
				steps = append(steps, "-"+champion.Player+champion.Role)
			}
			if !crash {
				must(t, c.Crowned(t.Context(), crowning, "", false))
			}
		}
		return steps
	}
	c.member("a").wins(0)
	c.member("b").wins(0)
	c.is("in the first week", "[]", crown(false))
	c.pass(60 * time.Hour)
	c.is("on Monday, and while that is under way", "[+a300 +b300] []", crown(true), crown(false))

	winner := c.member("b").wins(0)
	c.pass(7 * oneDay) // Nobody knows whether the crash left the roles given.
	c.is("a week later, and then", "[+b300 -a300] []", crown(false), crown(false))
	c.setUp(DailyChange{Champion: new("301")})
	c.is("another role", "[+b301 -b300]", crown(false))
	winner.forget()
	c.is("after a deletion, and then", "[-b301] []", crown(false), crown(false))
}

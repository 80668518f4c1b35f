package daily

import (
	"context"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
)

// activityDays is how many days [Activity] covers, and how far it looks back from each.
const activityDays = 28

// Turnout counts the players of the daily or the day's puzzle.
type Turnout struct {
	Players int
	// Returned is how many of them came back, having played there on a day in the four weeks before.
	Returned int
}

// Activity is a place's last four weeks, which end with today.
type Activity struct {
	First time.Time // the first date, at midnight UTC
	Days  [activityDays]Turnout
	Total Turnout // counts each player once
}

// Activity returns how many have played in a place lately. It reads eight weeks of
// that place's entries, and no others.
func (s *Service) Activity(ctx context.Context, place string) (a Activity, err error) {
	err = s.games.Read(ctx, play.Actor{Place: place}, func(t *play.Txn) error {
		now, err := dayOf(t, calendar.Today)
		if err != nil {
			return err
		}
		first := now.Date - activityDays + 1
		a = Activity{First: calendar.Midnight(first)}
		days, err := t.DB.DailiesFrom(place, max(now.Number-2*activityDays, 1))
		visitors := map[string]visitor{}
		for i := 0; i < len(days) && err == nil; i++ {
			var players []string
			players, err = t.DB.PlayersOfDay(days[i].ID)
			for _, player := range players {
				visitors[player] = a.count(visitors[player], days[i].Date-first)
			}
		}
		return err
	})
	return a, err
}

// visitor is what has been counted of one player so far.
type visitor struct {
	seen     bool
	lastDay  int
	returned bool
}

// count adds a player to a day, which is numbered from the first. Days must come in order.
func (a *Activity) count(v visitor, day int) visitor {
	if day < 0 || day >= activityDays || v.seen && v.lastDay == day {
		return visitor{true, day, v.returned}
	}
	a.Days[day].Players++
	if !v.seen || v.lastDay < 0 {
		a.Total.Players++
	}
	back := v.seen && day-v.lastDay <= activityDays
	if back {
		a.Days[day].Returned++
	}
	if back && !v.returned {
		a.Total.Returned++
	}
	return visitor{true, day, v.returned || back}
}

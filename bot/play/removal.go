package play

import (
	"context"

	"spiderbot/storage"
)

// RemoveEntry takes a player off the board of [Today] or [Yesterday], with its
// points, and returns that day's number. They get no second ranked attempt.
func (s *Service) RemoveEntry(ctx context.Context, server, player string, period Period) (number int, err error) {
	err = s.writePlace(ctx, Actor{Server: server}, func(t *txn) error {
		day, err := t.dayOf(period)
		if err != nil {
			return err
		}
		number = day.Number
		old, err := t.Entry(day.ID, player)
		if err != nil {
			return err
		}
		if !old.Listed {
			return ErrNoEntry
		}
		removed := old
		removed.Listed, removed.Frozen, removed.Done = false, true, true
		if err := t.replaceEntry(day, old, removed); err != nil {
			return err
		}
		return t.revise(server, []storage.Day{day})
	})
	return number, err
}

// revise follows up on entries that have gone from some of a server's days,
// given in order. Its streak is counted again, and whatever crowns their weeks
// and months is brought up to date.
func (t *txn) revise(serverID string, changed []storage.Day) error {
	days, err := t.DaysFrom(serverID, changed[0].Number)
	if err != nil {
		return err
	}
	touched := map[string]bool{}
	for _, day := range changed {
		touched[ThisWeek.key(day.Date)], touched[ThisMonth.key(day.Date)] = true, true
	}
	var lastPosted storage.Day
	for i, day := range days {
		streak := day.Streak
		if i > 0 && days[i-1].Number == day.Number-1 {
			if streak, err = t.serverStreak(days[i-1]); err != nil {
				return err
			}
		}
		mayCrown := false
		for _, period := range []Period{ThisWeek, ThisMonth} {
			before := period.key(lastPosted.Date)
			mayCrown = mayCrown || before != period.key(day.Date) && (touched[before] || touched[period.key(period.before(day.Date))])
		}
		if day.Channel != "" {
			lastPosted = day
		}
		if streak == day.Streak && !mayCrown {
			continue
		}
		if days[i].Streak = streak; day.Channel != "" {
			days[i].EditAt = t.now
		}
		if err := t.PutDay(&days[i]); err != nil {
			return err
		}
	}
	server, err := t.Server(serverID)
	if err != nil || server.Champion == "" {
		return err
	}
	server.CrownAt = t.now
	return t.PutServer(server)
}

package play

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"spiderbot/storage"
)

const (
	reminderNotice   = 3 * time.Hour // before the streak would end
	shortestReminded = 3             // days of streak
)

// Reminder tells a player that their daily streak is about to end.
type Reminder struct {
	Player   string
	Days     int
	Ends     time.Time
	Server   string // where they last played the daily
	Channel  string // where that is posted, if it is
	Language string // the one that they chose, or else their client's
	Claim    Claim
}

// reminderTime returns when to remind a player whose streak ends then, or zero for never.
func reminderTime(p storage.Player, ends time.Time) time.Time {
	if !p.Settings.Remind || p.Streak.Days < shortestReminded || p.Streak.Reminded {
		return time.Time{}
	}
	return ends.Add(-reminderNotice)
}

// ClaimReminders returns the reminders that are due. The caller must send each
// and call Reminded, or it is returned again a minute later.
func (s *Service) ClaimReminders(ctx context.Context) (due []Reminder, err error) {
	err = s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		players, err := lockDue(t, t.PlayersToRemind, func(p storage.Player) storage.Lock { return storage.PlayerLock(p.ID) })
		if err != nil {
			return err
		}
		due = nil
		for _, p := range players {
			ends, err := t.streakEnds(p.Streak)
			if err != nil {
				return err
			}
			switch p.RemindAt = reminderTime(p, ends); {
			case p.RemindAt.IsZero() || !t.now.Before(ends):
				p.RemindAt = time.Time{}
			case !p.RemindAt.After(t.now):
				p.RemindAt = t.now.Add(postLease)
				reminder, err := t.reminder(p, ends)
				if err != nil {
					return err
				}
				due = append(due, reminder)
			}
			if err := t.PutPlayer(p); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return due, nil
}

func (t *txn) reminder(p storage.Player, ends time.Time) (Reminder, error) {
	claim, err := t.claim(fmt.Sprintf("reminder/%s/%d", p.ID, ends.Unix()))
	if err != nil {
		return Reminder{}, err
	}
	r := Reminder{Player: p.ID, Days: p.Streak.Days, Ends: ends, Language: cmp.Or(p.Settings.Language, p.Locale), Claim: claim}
	day, err := t.Day(cmp.Or(p.Streak.LatestDayID, p.Streak.DayID))
	if err != nil {
		return r, missing(err, nil)
	}
	server, err := t.Server(day.Server)
	if r.Server = server.ID; server.Posting && !server.BotLeft {
		r.Channel = server.Channel
	}
	return r, err
}

// Reminded records that a reminder was delivered, or that it never can be,
// which turns the player's reminders off.
func (s *Service) Reminded(ctx context.Context, r Reminder, delivered bool) error {
	return s.write(ctx, Actor{Player: r.Player}, func(t *txn) error {
		if err := t.ForgetAttempts(r.Claim.Nonce); err != nil {
			return err
		}
		if t.player.Streak.Days == 0 {
			return nil // They have reset their statistics, or deleted their data.
		}
		ends, err := t.streakEnds(t.player.Streak)
		if err != nil {
			return err
		}
		t.player.Settings.Remind = t.player.Settings.Remind && delivered
		t.noteLocale()
		if !delivered || !ends.After(r.Ends) {
			t.player.RemindAt, t.player.Streak.Reminded = time.Time{}, delivered
		}
		return t.PutPlayer(t.player)
	})
}

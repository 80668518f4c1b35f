package daily

import (
	"cmp"
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

const (
	reminderNotice   = 3 * time.Hour // before the streak would end
	shortestReminded = 3             // days of streak
)

// Reminder tells a player that their streak is about to end.
type Reminder struct {
	Player   string
	Days     int
	Ends     time.Time
	Place    string // where they last played the daily
	Channel  string // where that is posted, if it is
	Language string // the one that they chose, or else their client's
}

// FirstDue returns the earliest time at which the reminder may have been sent.
func (r Reminder) FirstDue() time.Time { return r.Ends.Add(-reminderNotice) }

func wantsReminder(p storage.Player) bool {
	return p.Settings.Remind && p.Streak.Days >= shortestReminded && !p.Streak.Reminded
}

// askReminder asks for the reminder of the actor's streak, which ends then, if they want one.
func askReminder(t *play.Txn, ends time.Time) error {
	if !wantsReminder(t.Player) || !t.Now.Before(ends) {
		return nil
	}
	return t.DB.AskJob(outbox.Key{Kind: ReminderJob, Target: t.Player.ID}, ends.Add(-reminderNotice))
}

// SettingsChanged asks for a reminder that the actor may have turned on.
func (Mode) SettingsChanged(t *play.Txn) error {
	if !wantsReminder(t.Player) {
		return nil
	}
	ends, err := streakEnds(t)
	return errors.Join(err, askReminder(t, ends))
}

// DueReminder returns a player's reminder if its time has come, and else asks for it then.
func (s *Service) DueReminder(ctx context.Context, player string) (r Reminder, due bool, err error) {
	err = s.games.Write(ctx, play.Actor{Player: player}, func(t *play.Txn) error {
		p := t.Player
		ends, err := streakEnds(t)
		if err != nil {
			return err
		}
		r = Reminder{Player: player, Days: p.Streak.Days, Ends: ends, Language: cmp.Or(p.Settings.Language, p.Locale)}
		if due = wantsReminder(p) && !t.Now.Before(r.FirstDue()) && t.Now.Before(ends); !due {
			return askReminder(t, ends)
		}
		day, err := t.DB.Contest(cmp.Or(p.Streak.LatestDaily, p.Streak.Daily))
		if err != nil {
			return play.Missing(err, nil)
		}
		place, err := t.Place(day.Place)
		if r.Place = place.ID; posts(place) {
			r.Channel = place.Channel
		}
		return err
	})
	return r, due && err == nil, err
}

// Reminded records that a reminder is done with. If the player cannot be reached,
// their reminders are turned off.
func (s *Service) Reminded(ctx context.Context, r Reminder, reached bool) error {
	return s.games.Write(ctx, play.Actor{Player: r.Player}, func(t *play.Txn) error {
		p := &t.Player
		if p.Streak.Days == 0 {
			return nil // They have reset their statistics, or deleted their data.
		}
		ends, err := streakEnds(t)
		if err != nil {
			return err
		}
		if !reached {
			p.Settings.Remind, p.Locale = false, ""
		} else if !ends.After(r.Ends) { // Otherwise they have played meanwhile.
			p.Streak.Reminded = true
		}
		return t.DB.PutPlayer(*p)
	})
}

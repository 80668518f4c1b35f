package daily

import (
	"cmp"
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

const (
	reminderNotice   = 3 * time.Hour // before the streak would end, unless that is at night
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
	// FirstDue is the time for which it was planned, and so the earliest at which it may have been sent.
	FirstDue time.Time

	zone *time.Location // the place's
}

// reminderOf plans the reminder of the actor's streak, which ends then. It comes at a
// waking hour of the place where they last played, once that place's next day has opened.
func reminderOf(t *play.Txn, ends time.Time) (Reminder, error) {
	p := t.Player
	r := Reminder{Player: p.ID, Days: p.Streak.Days, Ends: ends, Language: cmp.Or(p.Settings.Language, p.Locale)}
	played, err := t.DB.Contest(cmp.Or(p.Streak.LatestDaily, p.Streak.Daily))
	if play.Missing(err, nil) != nil { // A day is missing if its place has been deleted.
		return r, err
	}
	place, err := t.Place(played.Place)
	if err != nil {
		return r, err
	}
	if r.Place = place.ID; posts(place) {
		r.Channel = place.Channel
	}
	times, err := scheduleOf(place)
	if err != nil {
		return r, err
	}
	r.zone, r.FirstDue = times.Zone, calendar.WakingBefore(ends.Add(-reminderNotice), times.Zone)
	if r.FirstDue.Before(played.ClosesAt) {
		r.FirstDue = calendar.WakingFrom(played.ClosesAt, r.zone)
	}
	return r, nil
}

// dueFrom returns when the reminder can be sent, from now on. One that is late waits for the morning.
func (r Reminder) dueFrom(now time.Time) time.Time {
	return calendar.WakingFrom(calendar.Latest(r.FirstDue, now), r.zone)
}

func wantsReminder(p storage.Player) bool {
	return p.Settings.Remind && p.Streak.Days >= shortestReminded && !p.Streak.Reminded
}

// askReminder asks for the reminder of the actor's streak, which ends then, if they want one.
func askReminder(t *play.Txn, ends time.Time) error {
	if !wantsReminder(t.Player) || !t.Now.Before(ends) {
		return nil
	}
	r, err := reminderOf(t, ends)
	if err != nil || !r.dueFrom(t.Now).Before(ends) {
		return err
	}
	return t.DB.AskJob(outbox.Key{Kind: ReminderJob, Target: r.Player}, r.dueFrom(t.Now))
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
		ends, err := streakEnds(t)
		if err != nil {
			return err
		}
		if r, err = reminderOf(t, ends); err != nil {
			return err
		}
		if due = wantsReminder(t.Player) && !r.dueFrom(t.Now).After(t.Now) && t.Now.Before(ends); !due {
			return askReminder(t, ends)
		}
		return nil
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

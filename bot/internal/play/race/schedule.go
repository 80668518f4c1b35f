package race

import (
	"cmp"
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/engine"
	"spiderbot/storage"
)

// ErrNoWeekday refuses the first set-up of a weekly race without its day.
const ErrNoWeekday play.Refusal = "no-weekday"

const (
	// halfWeek is the least time from one weekly race to the next. So a change of the
	// time or the zone moves the next race, and does not repeat the last.
	halfWeek = 84 * time.Hour

	usualWeeklyMinute = 18 * 60
	usualWeeklyLength = 24 * time.Hour
)

// WeeklyChange changes a place's weekly race. What is left zero or nil stays as it is.
type WeeklyChange struct {
	Off        bool
	Weekday    *time.Weekday
	Minute     *int // after midnight
	Channel    string
	Here       string  // the channel to use if the place has no better
	Role       *string // empty for no ping
	Difficulty engine.Difficulty
	Length     time.Duration
	FirstRun   *bool
	ByTime     *bool
	Hints      *int
}

func (c WeeklyChange) apply(w storage.WeeklyRace, place storage.Place) storage.WeeklyRace {
	if w.Channel == "" {
		w = storage.WeeklyRace{
			Place: place.ID, Channel: cmp.Or(place.PlayChannel, place.Channel, c.Here), Minute: usualWeeklyMinute,
			Difficulty: engine.Beginner, Length: usualWeeklyLength, FirstRun: true, Hints: contest.UsualHints,
		}
	}
	w.Running = !c.Off
	w.Weekday = *cmp.Or(c.Weekday, &w.Weekday)
	w.Minute = *cmp.Or(c.Minute, &w.Minute)
	w.Channel = cmp.Or(c.Channel, w.Channel)
	w.Role = *cmp.Or(c.Role, &w.Role)
	w.Difficulty = cmp.Or(c.Difficulty, w.Difficulty)
	w.Length = cmp.Or(c.Length, w.Length)
	w.FirstRun = *cmp.Or(c.FirstRun, &w.FirstRun)
	w.ByTime = *cmp.Or(c.ByTime, &w.ByTime)
	w.Hints = *cmp.Or(c.Hints, &w.Hints)
	return w
}

func weeklyTerms(w storage.WeeklyRace) contest.Terms {
	return contest.Terms{Scoring: storage.ByCards, Hints: w.Hints, FirstRun: w.FirstRun, ByTime: w.ByTime}
}

// SetWeekly changes the weekly race of the actor's place, whose lock it needs. A race
// that has been posted goes on as it is.
func SetWeekly(t *play.Txn, change WeeklyChange) error {
	if _, err := t.UsePlace(); err != nil {
		return err
	}
	old, err := weeklyOf(t, t.Who.Place)
	switch {
	case err != nil:
		return err
	case old.Settings.Channel == "" && change.Weekday == nil && change.Off:
		return nil
	case old.Settings.Channel == "" && change.Weekday == nil:
		return ErrNoWeekday
	}
	was, w := old.Settings, change.apply(old.Settings, old.Place)
	if w.Channel == "" || w.Weekday < time.Sunday || w.Weekday > time.Saturday || w.Minute < 0 || w.Minute >= 24*60 || w.Length >= halfWeek {
		return errors.New("a weekly race needs a channel, a day and a time, and must last less than half a week")
	}
	if err := checkTerms(w.Difficulty, w.Length, weeklyTerms(w)); err != nil {
		return err
	}
	switch moved := !was.Running || w.Weekday != was.Weekday || w.Minute != was.Minute; {
	case old.Unposted() && !w.Running:
		w.Latest, err = 0, contest.Settle(t, Mode{}, &old.Latest)
	case old.Unposted() && moved: // It is tried again now, and the next one keeps its distance from that.
		w.LastAt = t.Now
	case moved: // The next race is for a time that is still to come, and after the latest has closed.
		w.LastAt = calendar.Latest(w.LastAt, calendar.Latest(t.Now, old.Latest.ClosesAt).Add(-halfWeek))
	}
	job := WeeklyKey(w.Place)
	return errors.Join(err, t.DB.PutWeeklyRace(w), t.DB.AskJob(job, t.Now), t.DB.ForgiveJob(job, t.Now))
}

// Weekly is a place's weekly race as it stands.
type Weekly struct {
	Settings storage.WeeklyRace // zero if it has never been set up
	Place    storage.Place
	Latest   contest.Contest // zero if there has been none
	Post     storage.Post    // the latest one's
	Open     bool            // the latest has not closed
	Next     time.Time       // when the next one opens
	NextTry  time.Time       // at posting the latest, if that has failed

	times calendar.Weekly
}

// Terms returns the rules of the next race.
func (w Weekly) Terms() contest.Terms { return weeklyTerms(w.Settings) }

// Unposted reports whether the latest race is not known to have reached its channel.
func (w Weekly) Unposted() bool { return w.Latest.ID != 0 && w.Post.Message == "" && !w.Post.Deleted }

func weeklyOf(t *play.Txn, id string) (w Weekly, err error) {
	if w.Place, err = t.Place(id); err != nil {
		return w, err
	}
	if w.Settings, err = t.DB.WeeklyRace(id); err != nil {
		return w, err
	}
	w.times.Day = w.Settings.Weekday
	if w.times.Daily, err = calendar.NewSchedule(w.Settings.Minute, w.Place.Zone); err != nil {
		return w, err
	}
	if w.Settings.Latest == 0 {
		return w, nil
	}
	if w.Latest, err = t.DB.Contest(w.Settings.Latest); err != nil {
		return w, err
	}
	w.Open = isOpen(w.Latest, t.Now)
	w.Post, err = postOf(t, w.Latest.ID)
	return w, err
}

// nextAfter returns the first time after now for which a race will open.
func (w Weekly) nextAfter(now time.Time) time.Time {
	return w.times.After(calendar.Latest(now, w.Settings.LastAt.Add(halfWeek)))
}

// Weekly returns the state of a place's weekly race.
func (s *Service) Weekly(ctx context.Context, place string) (w Weekly, err error) {
	err = s.games.Read(ctx, play.Actor{}, func(t *play.Txn) (err error) {
		if w, err = weeklyOf(t, place); err != nil {
			return err
		}
		job, err := t.DB.Job(WeeklyKey(place))
		w.Next, w.NextTry = w.nextAfter(t.Now), cmp.Or(job.HeldUntil, t.Now)
		return err
	})
	return w, err
}

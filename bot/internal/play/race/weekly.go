package race

import (
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// WeeklyJob opens and posts a place's weekly race.
const WeeklyJob outbox.Kind = "weekly-race"

// WeeklyKey names a place's [WeeklyJob].
func WeeklyKey(place string) outbox.Key { return outbox.Key{Kind: WeeklyJob, Place: place} }

// Opening is a weekly race that is to be posted. Its time runs only once it has been.
type Opening struct {
	Race     Race      // as it will stand if it is posted now
	FirstDue time.Time // the earliest that this week's race may have been posted already
	Next     time.Time // when the next week's is due
}

// DueWeekly opens a place's weekly race if its time has come, and returns it if it
// is still to be posted. It asks for the next week's.
func (s *Service) DueWeekly(ctx context.Context, place string) (o Opening, due bool, err error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	err = s.games.WriteDealing(ctx, play.Actor{Place: place}, func(t *play.Txn, deals *dealer.Supply) error {
		due = false
		w, err := weeklyOf(t, place)
		switch {
		case err != nil || !w.Settings.Running:
			return err
		case w.Place.BotLeft(): // Its return makes the job due at once.
			return t.DB.AskJob(WeeklyKey(place), w.nextAfter(t.Now))
		case w.Settings.LastAt.After(t.Now.Add(contest.ClockSlack)): // The host's clock ran ahead, and has been put back.
			w.Settings.LastAt = t.Now
		}
		if due, err = openIfDue(t, &w, deals); err != nil {
			return err
		}
		o = Opening{FirstDue: w.Settings.LastAt, Next: w.nextAfter(t.Now)}
		if due {
			o.Race, err = read(t, w.Settings.Latest, 0)
			if opened := o.Race.Contest.OpensAt; opened.Before(o.FirstDue) {
				o.FirstDue = opened
			}
			o.Race.Contest.ClosesAt = t.Now.Add(o.Race.Record.Length)
		}
		return errors.Join(err, t.DB.PutWeeklyRace(w.Settings), t.DB.AskJob(WeeklyKey(place), o.Next))
	})
	return o, due && err == nil, err
}

// openIfDue reports whether a race is to be posted, and opens it unless it is open
// already. One that is late is posted for as long as it would end before the next.
func openIfDue(t *play.Txn, w *Weekly, deals *dealer.Supply) (due bool, err error) {
	slot := w.times.Last(t.Now)
	newWeek := slot.After(w.Settings.LastAt.Add(halfWeek))
	lastCall := w.nextAfter(t.Now).Add(-w.Settings.Length)
	switch {
	case !t.Now.Before(lastCall) || !newWeek && !w.Unposted():
		return false, nil
	case newWeek:
		w.Settings.LastAt = slot
	case w.Open && w.Post.Channel == w.Settings.Channel:
		return true, nil
	}
	// One that was never posted gives way: its week has passed, its channel has
	// changed, or a restore has cut it short.
	if w.Unposted() {
		if err := contest.Settle(t, Mode{}, &w.Latest); err != nil {
			return false, err
		}
	}
	c := contest.Contest{ClosesAt: lastCall, Terms: w.Terms()}
	record := storage.Race{Weekly: true, Length: w.Settings.Length, Language: w.Place.Language, Live: true}
	w.Settings.Latest, err = add(t, c, record, storage.Post{Channel: w.Settings.Channel, Role: w.Settings.Role}, w.Settings.Difficulty, deals)
	return true, err
}

// WeeklyPosted records that a weekly race was sent as that message at that time, and
// starts its time. The message is empty if it has been deleted since. inDoubt means
// that an earlier try may have sent it, so the message may be older than this try.
func (s *Service) WeeklyPosted(ctx context.Context, o Opening, message string, sent time.Time, inDoubt bool) error {
	return s.onPost(ctx, o.Race, func(t *play.Txn, r Race) error {
		// A restored database can have forgotten a race that has run its course. Its result stays as it is.
		forgotten := inDoubt && sent.Before(r.Contest.OpensAt.Add(-contest.ClockSlack)) && !t.Now.Before(sent.Add(r.Record.Length))
		switch {
		case r.Post.Message != "": // A press on it has told the bot already.
			return nil
		case message == "" || forgotten:
			r.Post.Deleted = true
			return errors.Join(t.DB.PutPost(r.Post), contest.Settle(t, Mode{}, &r.Contest))
		}
		return recordPost(t, r, message, inDoubt)
	})
}

// WeeklyFailed records why a message of a weekly race was not sent, for the place's admin.
// It reports whether the weekly race is still held in that channel.
func (s *Service) WeeklyFailed(ctx context.Context, r Race, why outbox.Problem) (current bool, err error) {
	err = s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		w, err := t.DB.WeeklyRace(r.Contest.Place)
		if current = w.Channel == r.Post.Channel; err != nil || !current {
			return err
		}
		w.Problem, w.ProblemAt = string(why), t.Now
		return t.DB.PutWeeklyRace(w)
	}, storage.PlaceLock(r.Contest.Place))
	return current, err
}

package daily

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/engine"
	"spiderbot/storage"
)

// Change changes a place's daily. What is left zero or nil stays as it is.
type Change struct {
	Channel       string
	Minute        *int // after midnight
	Zone          string
	Difficulty    engine.Difficulty
	Grade         *engine.Grade // Ungraded for one that rises through the week
	Role          *string       // empty for no ping
	PrivateThread bool          // Channel is one
	Hints         *int
	Champion      *string // empty for no champion role
	Announce      *bool
	Language      *string
}

func (c Change) apply(place storage.Place) storage.Place {
	if c.Channel != "" {
		place.Channel, place.PrivateThread = c.Channel, c.PrivateThread
	}
	place.Zone = cmp.Or(c.Zone, place.Zone)
	place.Difficulty = cmp.Or(c.Difficulty, place.Difficulty)
	place.Grade = *cmp.Or(c.Grade, &place.Grade)
	place.Minute = *cmp.Or(c.Minute, &place.Minute)
	place.Role = *cmp.Or(c.Role, &place.Role)
	place.Announce = *cmp.Or(c.Announce, &place.Announce)
	place.Language = *cmp.Or(c.Language, &place.Language)
	if c.Champion != nil {
		place.Champion, place.RoleProblem = *c.Champion, ""
	}
	if c.Hints != nil {
		place.Hints.V, place.Hints.Valid = *c.Hints, true
	}
	return place
}

// SetUp changes a place's daily and turns its post on. The open deal stays. If it
// has not been posted in the channel, the post is due at once.
func (s *Service) SetUp(ctx context.Context, id string, change Change) error {
	return s.games.WriteDealing(ctx, play.Actor{Place: id}, func(t *play.Txn, deals *dealer.Supply) error {
		old, err := t.UsePlace()
		if err != nil {
			return err
		}
		place := change.apply(old)
		place.Posting, place.RemovedAt = true, time.Time{}
		switch hints := termsOf(place).Hints; {
		case place.Channel == "":
			return ErrNoChannel
		case !place.Difficulty.Valid() || place.Minute < 0 || place.Minute >= 24*60 || hints < 0 || hints > contest.MostHints:
			return fmt.Errorf("no daily can have %d suits and %d hints, and open at minute %d", place.Difficulty, hints, place.Minute)
		}
		if err := errors.Join(t.DB.PutPlace(place), askAfresh(t, PostKey(id))); err != nil {
			return err
		}
		if place.Champion != "" || old.Champion != "" {
			if err := askAfresh(t, rolesKey(id)); err != nil {
				return err
			}
		}
		if place.Zone != old.Zone { // The weekly race is timed by it too.
			if err := t.DB.WakeJobs(id, t.Now); err != nil {
				return err
			}
		}
		deals.Recount() // Each place that posts has a deal ready.
		return adjustOpenDay(t, old, place, deals)
	})
}

// askAfresh makes a job due now, however often it has failed.
func askAfresh(t *play.Txn, key outbox.Key) error {
	return errors.Join(t.DB.AskJob(key, t.Now), t.DB.ForgiveJob(key, t.Now))
}

// adjustOpenDay carries a change of a place's settings to the day that is open.
func adjustOpenDay(t *play.Txn, old, place storage.Place, deals *dealer.Supply) error {
	times, err := scheduleOf(place)
	if err != nil {
		return err
	}
	// A day is open under the old times, even if nobody has asked for its deal yet.
	underOldTimes := place
	underOldTimes.Minute, underOldTimes.Zone = old.Minute, old.Zone
	day, err := today(t, underOldTimes)
	if err != nil {
		return err
	}
	first, moved := old.Channel == "", place.Minute != old.Minute || place.Zone != old.Zone
	if !first || day.ID != 0 {
		if day, err = openDay(t, underOldTimes, deals); err != nil {
			return err
		}
	}
	before := day
	switch {
	case day.ID == 0: // The first day to be posted. Its date decides its grade, and so comes before its deal.
		previous, err := t.DB.DailyBefore(place.ID, day.Number)
		if err != nil {
			return err
		}
		day.OpensAt = t.Now.Truncate(time.Minute)
		day.Date = max(times.FirstDate(day.OpensAt), previous.Date+1)
		day.ClosesAt = times.Closing(day.Date, day.OpensAt, t.Now)
		if day, err = dealDay(t, place, day, deals); err != nil {
			return err
		}
	case first && moved:
		day.ClosesAt = times.Closing(day.Date, t.Now, t.Now)
	case moved:
		day.ClosesAt = times.Closing(day.Date, day.OpensAt, t.Now)
	}
	// A new allowance is fair at once only if nobody has played under the old one.
	played, err := t.DB.PlayedSince(place.ID, day.Number)
	if err != nil {
		return err
	}
	if !played {
		day.Terms = termsOf(place)
	}
	if day == before && place.Language == old.Language {
		return nil
	}
	return errors.Join(t.DB.PutContest(&day), t.DB.WakeStreakJobs(ReminderJob, place.ID, t.Now), askEdits(t, day))
}

// Stop turns a place's post off and keeps its settings. Its players can still play the daily.
func (s *Service) Stop(ctx context.Context, id string) error {
	return s.games.Write(ctx, play.Actor{Place: id}, func(t *play.Txn) error {
		place, err := t.UsePlace()
		if err != nil {
			return err
		}
		place.Posting = false
		return t.DB.PutPlace(place)
	}, storage.PlaceLock(id))
}

// Status is a place's daily settings and how its post is faring.
type Status struct {
	Place      storage.Place
	Today      Day
	Current    engine.Difficulty // the open day's, or zero if it has no deal yet
	OtherGrade bool              // the open day was dealt under another setting of the grade
	NextTerms  contest.Terms     // of the days after it
	Post       storage.Post      // the open day's in the place's channel; zero until it is sent
	Failing    bool              // the last try at that post failed
	NextTry    time.Time
	Now        time.Time // in the place's zone
}

// Posted reports whether the open day has been posted in the place's channel.
func (s Status) Posted() bool { return s.Post.Contest != 0 }

// Status returns the state of a place's daily.
func (s *Service) Status(ctx context.Context, id string) (status Status, err error) {
	err = s.games.Read(ctx, play.Actor{Place: id}, func(t *play.Txn) (err error) {
		if status.Place, err = t.Place(id); err != nil {
			return err
		}
		times, err := scheduleOf(status.Place)
		if err != nil {
			return err
		}
		job, err := t.DB.Job(PostKey(id))
		if err != nil {
			return err
		}
		status.NextTerms, status.Now = termsOf(status.Place), t.Now.In(times.Zone)
		status.Failing, status.NextTry = job.Failures > 0, cmp.Or(job.HeldUntil, t.Now)
		if status.Today, err = today(t, status.Place); err != nil || status.Today.ID == 0 {
			return err
		}
		deal, err := t.DB.Deal(status.Today.Deal)
		if err != nil {
			return err
		}
		status.Current = deal.Difficulty
		status.OtherGrade = deal.Grade != gradeOn(status.Place, status.Today.Date)
		status.Post, err = t.DB.Post(status.Today.ID, status.Place.Channel)
		return err
	})
	return status, err
}

package play

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// DailyChange changes a server's daily. What is left zero or nil stays as it is.
type DailyChange struct {
	Channel       string
	Minute        *int // after midnight
	Zone          string
	Difficulty    engine.Difficulty
	Role          *string // empty for no ping
	PrivateThread bool    // Channel is one
	Hints         *int
	Champion      *string // empty for no champion role
	Announce      *bool
	Language      *string
}

// DailyStatus is a server's daily settings and how its post is faring.
type DailyStatus struct {
	storage.Server
	Daily   int // the open day's number
	Closes  time.Time
	Posted  bool   // the open day has been posted in Channel
	Message string // that post's id
	Gone    bool   // and that post has been deleted
	// Current is the open day's difficulty, or zero if it has no deal yet.
	Current engine.Difficulty
	// Terms are the open day's rules, and NextTerms those of the days after it.
	Terms, NextTerms Terms
	Now              time.Time // in the server's zone
}

func (c DailyChange) apply(server storage.Server) storage.Server {
	if c.Channel != "" {
		server.Channel, server.PrivateThread = c.Channel, c.PrivateThread
	}
	server.Zone = cmp.Or(c.Zone, server.Zone)
	server.Difficulty = cmp.Or(c.Difficulty, server.Difficulty)
	server.Minute = *cmp.Or(c.Minute, &server.Minute)
	server.Role = *cmp.Or(c.Role, &server.Role)
	server.Announce = *cmp.Or(c.Announce, &server.Announce)
	server.Language = *cmp.Or(c.Language, &server.Language)
	if c.Champion != nil {
		server.Champion, server.RoleProblem = *c.Champion, ""
	}
	if c.Hints != nil {
		server.Hints.V, server.Hints.Valid = *c.Hints, true
	}
	return server
}

// SetUpDaily changes a server's daily and turns its post on. The open deal
// stays. If it has not been posted in the channel, the post is due at once.
func (s *Service) SetUpDaily(ctx context.Context, serverID string, change DailyChange) error {
	defer s.wakePool()
	return s.writeWithDeal(ctx, Actor{Server: serverID}, func(t *txn, deals *supply) error {
		old, err := t.useServer()
		if err != nil {
			return err
		}
		server := change.apply(old)
		server.Posting, server.BotLeft, server.DueAt, server.Failures = true, false, t.now, 0
		// A post that is on its way to the same channel keeps its claim.
		if wait := old.DueAt.Sub(t.now); posts(old) && old.Channel == server.Channel && old.Failures == 0 && wait > 0 && wait <= postLease {
			server.DueAt = old.DueAt
		}
		if server.Champion != "" || old.Champion != "" {
			server.CrownAt = t.now
		}
		switch hints := termsOf(server).Hints; {
		case server.Channel == "":
			return ErrNoChannel
		case !server.Difficulty.Valid() || server.Minute < 0 || server.Minute >= 24*60 || hints < 0 || hints > MostHints:
			return fmt.Errorf("no daily can have %d suits and %d hints, and open at minute %d", server.Difficulty, hints, server.Minute)
		}
		if err := t.PutServer(server); err != nil {
			return err
		}
		return t.adjustOpenDay(old, server, deals)
	})
}

// adjustOpenDay carries a change of a server's settings to the day that is open.
func (t *txn) adjustOpenDay(old, server storage.Server, deals *supply) error {
	times, err := scheduleOf(server)
	if err != nil {
		return err
	}
	// A day is open under the old times, even if nobody has asked for its deal yet.
	underOldTimes := server
	underOldTimes.Minute, underOldTimes.Zone = old.Minute, old.Zone
	asked, err := t.today(underOldTimes)
	if err != nil {
		return err
	}
	day, err := t.openDay(underOldTimes, deals)
	if err != nil {
		return err
	}
	before, first, moved := day, old.Channel == "", server.Minute != old.Minute || server.Zone != old.Zone
	switch {
	case first && asked.ID == 0:
		previous, err := t.DayBefore(server.ID, day.Number)
		if err != nil {
			return err
		}
		day.OpensAt = t.now.Truncate(time.Minute)
		day.Date = max(times.firstDate(day.OpensAt), previous.Date+1)
		day.ClosesAt = times.closing(day.Date, day.OpensAt, t.now)
	case first && moved:
		day.ClosesAt = times.closing(day.Date, t.now, t.now)
	case moved:
		day.ClosesAt = times.closing(day.Date, day.OpensAt, t.now)
	}
	// A new allowance is fair at once only if nobody has played under the old one.
	played, err := t.PlayedSince(server.ID, day.Number)
	if err != nil {
		return err
	}
	if !played && day.Terms.CountsCards() {
		day.Terms = termsOf(server)
	}
	if day == before && server.Language == old.Language {
		return nil
	}
	if err := t.PutDay(&day); err != nil {
		return err
	}
	if err := t.RecheckReminders(server.ID, t.now); err != nil {
		return err
	}
	return t.AskEdit(day, t.now)
}

// StopDaily turns a server's post off and keeps its settings. Its players can
// still play the daily.
func (s *Service) StopDaily(ctx context.Context, serverID string) error {
	return s.writePlace(ctx, Actor{Server: serverID}, func(t *txn) error {
		server, err := t.useServer()
		if err != nil {
			return err
		}
		server.Posting = false
		return t.PutServer(server)
	})
}

// DailyStatus returns the state of a server's daily.
func (s *Service) DailyStatus(ctx context.Context, serverID string) (status DailyStatus, err error) {
	err = s.read(ctx, Actor{Server: serverID}, func(t *txn) (err error) {
		if status.Server, _, err = t.server(); err != nil {
			return err
		}
		times, err := scheduleOf(status.Server)
		if err != nil {
			return err
		}
		day, err := t.today(status.Server)
		status.Daily, status.Closes, status.Now = day.Number, day.ClosesAt, t.now.In(times.zone)
		status.Terms, status.NextTerms = day.Terms, termsOf(status.Server)
		if err != nil || day.ID == 0 {
			return err
		}
		deal, err := t.Deal(day.Deal)
		if err != nil {
			return err
		}
		post, err := t.postedIn(day, status.Channel)
		status.Current, status.Posted, status.Gone = deal.Difficulty, post.Day != 0, post.Day != 0 && post.Message == ""
		status.Message = post.Message
		return err
	})
	return status, err
}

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
	Channel    string
	Minute     *int // after midnight
	Zone       string
	Difficulty engine.Difficulty
	Role       *string // empty for no ping
}

// DailyStatus is a server's daily settings and how its post is faring.
type DailyStatus struct {
	storage.Server
	Daily  int // the open day's number
	Closes time.Time
	Posted bool // the open day has been posted in Channel
	Gone   bool // and that post has been deleted
	// Current is the open day's difficulty, or zero if it has no deal yet.
	Current engine.Difficulty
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
		server := old
		server.Channel = cmp.Or(change.Channel, old.Channel)
		server.Zone = cmp.Or(change.Zone, old.Zone)
		server.Difficulty = cmp.Or(change.Difficulty, old.Difficulty)
		server.Minute = *cmp.Or(change.Minute, &old.Minute)
		server.Role = *cmp.Or(change.Role, &old.Role)
		server.Posting, server.DueAt, server.Failures = true, t.now, 0
		switch {
		case server.Channel == "":
			return ErrNoChannel
		case !server.Difficulty.Valid() || server.Minute < 0 || server.Minute >= 24*60:
			return fmt.Errorf("no daily can have %d suits and open at minute %d", server.Difficulty, server.Minute)
		}
		times, err := scheduleOf(server)
		if err != nil {
			return err
		}
		if err := t.PutServer(server); err != nil {
			return err
		}
		last, err := t.LastDay(serverID)
		if err != nil || last.ID == 0 || server.Minute == old.Minute && server.Zone == old.Zone {
			return err
		}
		// A day is open under the old times, even if nobody has asked for its deal yet.
		old.Difficulty = server.Difficulty
		day, err := t.openDay(old, deals)
		if err != nil {
			return err
		}
		day.ClosesAt = times.reclose(day, t.now)
		if err := t.PutDay(&day); err != nil {
			return err
		}
		return t.AskEdit(day, t.now)
	})
}

// StopDaily turns a server's post off and keeps its settings. Its players can
// still play the daily.
func (s *Service) StopDaily(ctx context.Context, serverID string) error {
	return s.write(ctx, Actor{Server: serverID}, func(t *txn) error {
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
		day, err := t.today(status.Server)
		status.Daily, status.Closes = day.Number, day.ClosesAt
		if err != nil || day.ID == 0 {
			return err
		}
		deal, err := t.Deal(day.Deal)
		status.Posted, status.Current = day.Channel != "" && day.Channel == status.Channel, deal.Difficulty
		status.Gone = status.Posted && day.Message == ""
		return err
	})
	return status, err
}

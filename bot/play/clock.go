package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

const (
	// clockSlack is how far apart two machines' clocks may be without alarm.
	clockSlack = 5 * time.Minute
	// longestDay is the most that a day lasts: 12 hours and then up to a day, on
	// which the clocks may go back.
	longestDay = 38 * time.Hour
)

// MendClock notices contests that opened in the future, which means that the
// host's clock ran ahead and has been put back. It brings them to the present,
// so that the next daily comes at its usual time.
func (s *Service) MendClock(ctx context.Context) error {
	var early []storage.Contest
	find := func(t *txn) (err error) {
		early, err = t.ContestsOpeningAfter(t.now.Add(clockSlack))
		return err
	}
	if err := s.read(ctx, Actor{}, find); err != nil || len(early) == 0 {
		return err
	}
	s.log.Warn("The clock has gone back: contests that opened in the future are brought to the present",
		"contests", len(early), "by", early[0].OpensAt.Sub(s.now()).Round(time.Minute))
	return s.writeAlone(ctx, Actor{}, func(t *txn) error {
		if err := find(t); err != nil {
			return err
		}
		for _, contest := range early {
			if err := t.bringBack(contest); err != nil {
				return err
			}
		}
		return t.BringForward(t.now, t.now.Add(clockSlack))
	})
}

// bringBack leaves a server's latest day open and dates it today. Every earlier
// one stays closed, since its solution may have been shown.
func (t *txn) bringBack(contest storage.Contest) error {
	if isRace(contest) {
		contest.OpensAt, contest.ClosesAt, contest.EditAt = t.now, t.now.Add(contest.ClosesAt.Sub(contest.OpensAt)), t.now
		return t.PutDay(&contest)
	}
	server, err := t.Server(contest.Server)
	if err != nil {
		return err
	}
	times, err := scheduleOf(server)
	if err != nil {
		return err
	}
	days, err := t.DailiesClosingAfter(server.ID, t.now)
	if err != nil {
		return err
	}
	for i, day := range days {
		switch {
		case i < len(days)-1:
			day.ClosesAt = t.now
		case day.ClosesAt.Sub(t.now) > longestDay:
			day.ClosesAt = times.after(t.now)
		}
		if day.OpensAt.After(t.now) {
			day.OpensAt = t.now
			if err := t.redate(&day, times.dateAt(day.ClosesAt.Add(-time.Second))); err != nil {
				return err
			}
		}
		day.EditAt = t.now
		if err := t.PutDay(&day); err != nil {
			return err
		}
	}
	return nil
}

// redate moves a day, and the points earned on it, to another date.
func (t *txn) redate(day *storage.Day, date int) error {
	entries, err := t.Entries(day.ID)
	if err != nil {
		return err
	}
	old := *day
	day.Date = date
	for _, e := range entries {
		if !e.Listed {
			continue
		}
		gain := totalOf(e)
		gain.Player = e.Player
		loss := storage.Total{Player: e.Player, Points: -gain.Points, Days: -gain.Days, Wins: -gain.Wins}
		if err := t.addToTotals(old, loss); err != nil {
			return err
		}
		if err := t.addToTotals(*day, gain); err != nil {
			return err
		}
	}
	return nil
}

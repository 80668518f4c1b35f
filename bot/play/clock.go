package play

import (
	"cmp"
	"context"
	"time"

	"spiderbot/storage"
)

const (
	// clockSlack is how far apart two machines' clocks may be without alarm.
	clockSlack = 5 * time.Minute
	// longestDay is the most that a day lasts. That takes a move from the first
	// time zone to the last, and from the first minute to the last.
	longestDay = 75 * time.Hour
	// longestStep is how far the trusted time moves at each tidying.
	longestStep = 30 * time.Minute
)

// steadyTime returns the time, and whether it can be trusted with a deletion.
// The stored trusted time follows the clock by a small step at each call, so a
// jump of a day is believed after about an hour, and one of a year after 12 days.
func (s *Service) steadyTime(ctx context.Context) (now time.Time, steady bool, err error) {
	err = s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		trusted, err := t.TrustedTime()
		if err != nil {
			return err
		}
		trusted = cmp.Or(trusted, t.now)
		jump := t.now.Sub(trusted)
		now, steady = t.now, jump <= longestStep
		return t.SetTrustedTime(trusted.Add(min(max(jump, -longestStep), longestStep)))
	})
	return now, steady && err == nil, err
}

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
		if contest.Settled {
			contest.ClosesAt = t.now
		}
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
		case i < len(days)-1 || day.Settled:
			day.ClosesAt = t.now
		case day.OpensAt.After(t.now):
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
		if !e.Listed || storage.IsDeleted(e.Player) {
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

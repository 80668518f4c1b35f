package play

import (
	"context"

	"spiderbot/storage"
)

// Forget deletes the player's data. Their results stay on the boards of past and
// open contests, and of weeks and months that have ended, with nothing to say
// whose they were. It keeps, until each closes, the bare fact that they have
// started a contest that is still open, and returns how many those are.
func (s *Service) Forget(ctx context.Context, who Actor) (kept int, err error) {
	// It is paid for before the write, for which every other write waits.
	if err := s.limits.spend(who.Player, deletions, s.now()); err != nil {
		return 0, err
	}
	err = s.writeAlone(ctx, who, func(t *txn) (err error) {
		played, err := t.dailiesPlayed()
		if err != nil {
			return err
		}
		for server := range played {
			if err := t.leaveRunningPeriods(server); err != nil {
				return err
			}
		}
		if err := t.leaveDuels(); err != nil {
			return err
		}
		if kept, err = t.DeletePlayer(who.Player, t.now); err != nil {
			return err
		}
		for server, days := range played {
			if err := t.revise(server, days); err != nil {
				return err
			}
		}
		return nil
	})
	return kept, err
}

// dailiesPlayed returns the days whose boards list the player, in order, for each server.
func (t *txn) dailiesPlayed() (map[string][]storage.Day, error) {
	entries, err := t.EntriesOf(t.who.Player)
	played := map[string][]storage.Day{}
	for _, e := range entries {
		day, err := t.Day(e.Day)
		if err != nil {
			return nil, err
		}
		if e.Listed && !isRace(day) {
			played[day.Server] = append(played[day.Server], day)
		}
	}
	return played, err
}

// leaveRunningPeriods takes the player off a server's boards for this week, this
// month and all time, which have crowned nobody yet.
func (t *txn) leaveRunningPeriods(serverID string) error {
	server, err := t.Server(serverID)
	if err != nil {
		return err
	}
	today, err := t.today(server)
	for _, period := range []Period{ThisWeek, ThisMonth, AllTime} {
		if err == nil {
			err = t.DeleteTotal(serverID, period.key(today.Date), t.who.Player)
		}
	}
	return err
}

// leaveDuels ends the player's part in each of their open duels, as if they had
// given up, declined it or closed it. So the other is not left waiting.
func (t *txn) leaveDuels() error {
	duels, err := t.OpenDuelsOf(t.who.Player)
	for i := 0; i < len(duels) && err == nil; i++ {
		err = t.leaveDuel(duels[i])
	}
	return err
}

func (t *txn) leaveDuel(duel storage.Race) error {
	contest, err := t.Day(duel.Contest)
	if err != nil {
		return err
	}
	entry, err := t.Entry(duel.Contest, t.who.Player)
	switch {
	case err != nil:
		return err
	case !isOpen(contest, t.now):
		return t.settle(&contest, "")
	case entry.Day == 0 && t.who.Player == duel.Opponent:
		return t.settle(&contest, Declined)
	case entry.Day == 0:
		return t.settle(&contest, CalledOff)
	}
	entry.Done = true
	if err := t.PutEntry(entry); err != nil {
		return err
	}
	return t.endDuel(&contest)
}

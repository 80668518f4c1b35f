package race

import (
	"errors"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// leftGameRetention is how long the game of a race that has closed can lie unplayed.
const leftGameRetention = 24 * time.Hour

// Mode is the race as a [contest.Host].
type Mode struct{}

// Kind returns [Kind].
func (Mode) Kind() play.Kind { return Kind }

// Open returns the referee that every contest has.
func (m Mode) Open(g *play.Session) (play.Referee, error) { return contest.OpenAttempt(m, g) }

// InStatistics is false: a race may be left at its first run, so it is no loss.
func (Mode) InStatistics() bool { return false }

// Played has nothing to do.
func (Mode) Played(*play.Txn, contest.Contest) error { return nil }

// Won has nothing to do.
func (Mode) Won(*play.Session) error { return nil }

// Rate freezes an entry at the goal, since its game may go on past that.
func (Mode) Rate(_ *play.Session, _ contest.Contest, e *contest.Entry) error {
	e.Frozen = e.Won
	return nil
}

// Changed asks for an edit of the race's message, and ends a duel in which both are done.
func (Mode) Changed(t *play.Txn, c *contest.Contest, old, e contest.Entry) error {
	if e.Done {
		if err := endDuel(t, c); err != nil {
			return err
		}
	}
	if old.Listed == e.Listed && old.Merit == e.Merit && old.Done == e.Done {
		return nil
	}
	return askEdit(t, *c, t.Now.Add(editDelay))
}

func endDuel(t *play.Txn, c *contest.Contest) error {
	if record, err := t.DB.Race(c.ID); err != nil || !record.Duel {
		return err
	}
	// Of two who finish at once, the second must see the first.
	if err := t.DB.Lock(storage.ContestLock(c.ID)); err != nil {
		return err
	}
	entries, err := t.DB.Leaders(c.ID, 2)
	if err != nil || len(entries) < 2 || !entries[0].Done || !entries[1].Done {
		return err
	}
	return contest.Settle(t, Mode{}, c)
}

// RemoveFromSideBoards has nothing to do: a race has no standings but its entries.
func (Mode) RemoveFromSideBoards(*play.Txn, string) (int, error) { return 0, nil }

// BringBack starts a race's time again, unless it has closed.
func (Mode) BringBack(t *play.Txn, c contest.Contest) error {
	if c.OpensAt, c.ClosesAt = t.Now, t.Now.Add(c.ClosesAt.Sub(c.OpensAt)); c.Settled {
		c.ClosesAt = t.Now
	}
	return errors.Join(t.DB.PutContest(&c), askEdit(t, c, t.Now))
}

// Tidy ends the games that were left in races that have closed.
func (Mode) Tidy(t *play.Txn) error {
	left, err := t.DB.LeftRaceGames(t.Now.Add(-leftGameRetention), play.TidyBatch)
	for i := 0; i < len(left) && err == nil; i++ {
		err = t.Abandon(left[i])
	}
	return errors.Join(err, t.DB.DeleteJobsOfClearedRaces(RefreshJob))
}

// Forget takes the actor's name off their races' messages. It ends their part in
// each open duel, so that the other player is not left waiting.
func (Mode) Forget(t *play.Txn) error {
	records, err := t.DB.RacesOf(t.Who.Player)
	for _, record := range records {
		c, err := t.DB.Contest(record.Contest)
		if err == nil && record.Duel && !c.Settled {
			err = leaveDuel(t, c, record)
		}
		if err := errors.Join(err, askEdit(t, c, t.Now), askPodium(t, c, record)); err != nil {
			return err
		}
	}
	return err
}

// leaveDuel acts as if the actor had given up, declined the duel or closed it.
func leaveDuel(t *play.Txn, c contest.Contest, record storage.Race) error {
	entry, err := t.DB.Entry(c.ID, t.Who.Player)
	switch {
	case err != nil:
		return err
	case !isOpen(c, t.Now):
		return contest.Settle(t, Mode{}, &c)
	case entry.Contest == 0 && t.Who.Player == record.Opponent:
		return endEarly(t, c, record, Declined)
	case entry.Contest == 0:
		return endEarly(t, c, record, CalledOff)
	}
	done := entry
	done.Done = true
	return contest.Replace(t, Mode{}, &c, entry, done)
}

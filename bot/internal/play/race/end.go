package race

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// The reasons for which a race closed before its time.
const (
	Declined  = storage.Declined
	CalledOff = storage.CalledOff
	CutShort  = storage.CutShort
)

// Close closes a race early, for its starter or a moderator.
func (s *Service) Close(ctx context.Context, who play.Actor, id int64) (Race, error) {
	return s.end(ctx, who, id, CalledOff, func(_ *play.Txn, r Race) error {
		if !r.MayClose(who) {
			return ErrNotStarter
		}
		return nil
	})
}

// Decline closes a duel, for an opponent who has not joined it.
func (s *Service) Decline(ctx context.Context, who play.Actor, id int64) (Race, error) {
	return s.end(ctx, who, id, Declined, func(t *play.Txn, r Race) error {
		entry, err := t.DB.Entry(id, who.Player)
		if err == nil && (who.Player != r.Record.Opponent || entry.Contest != 0) {
			return ErrCannotDecline
		}
		return err
	})
}

func (s *Service) end(ctx context.Context, who play.Actor, id int64, why storage.RaceEnd, may func(*play.Txn, Race) error) (r Race, err error) {
	err = s.games.Write(ctx, who, func(t *play.Txn) error {
		c, record, err := findLocked(t, id)
		if err == nil && !c.Settled {
			if err = may(t, Race{Record: record, Contest: c}); err == nil {
				err = endEarly(t, c, record, why)
			}
		}
		if err == nil {
			r, err = read(t, id, 0)
		}
		return err
	})
	return r, err
}

// endEarly closes an open race on the actor's behalf.
func endEarly(t *play.Txn, c contest.Contest, record storage.Race, why storage.RaceEnd) error {
	record.End = why
	return errors.Join(t.DB.PutRace(record), contest.Settle(t, Mode{}, &c))
}

// SettleDue settles the races whose time is up, however long ago that was, and
// those that were open in a backup that has been restored.
func (s *Service) SettleDue(ctx context.Context) error {
	return contest.SettleDue(ctx, s.games, Mode{}, func(t *play.Txn, limit int) ([]contest.Contest, error) {
		return t.DB.ContestsToSettle(Kind, t.Now, true, limit)
	})
}

// Settled gives a race its winners, and asks for its last edit and its podium.
func (Mode) Settled(t *play.Txn, c contest.Contest) error {
	record, err := t.DB.Race(c.ID)
	if err != nil {
		return err
	}
	var closer string
	switch {
	case record.End != "":
		closer = t.Who.Player
	case c.Restored:
		record.End = CutShort
	}
	return errors.Join(crown(t, record, closer), askEdit(t, c, t.Now), askPodium(t, c, record))
}

// crown stores the outcome of a race that has closed, and counts its wins.
func crown(t *play.Txn, record storage.Race, closer string) error {
	entries, err := t.DB.Leaders(record.Contest, mostRacers)
	if err != nil {
		return err
	}
	winners := winnersOf(record, entries, closer)
	record.Decided, record.Winner = len(winners) > 0, ""
	if winners = unlessDrawn(record, winners); record.Duel && len(winners) > 0 {
		record.Winner = winners[0].Player
	}
	for _, e := range winners {
		if !storage.IsDeleted(e.Player) {
			err = errors.Join(err, t.DB.AddToRaceStats(storage.RaceStats{Player: e.Player, Won: 1}))
		}
	}
	return errors.Join(err, t.DB.PutRace(record))
}

// winnersOf returns who is first in a race that has closed: nobody, one player,
// or several who tie. entries are the listed ones, the best first, and closer is
// whoever closed it early.
func winnersOf(record storage.Race, entries []contest.Entry, closer string) []contest.Entry {
	if len(entries) == 0 || record.End == Declined {
		return nil
	}
	best := entries[0]
	// A duel's starter cannot escape it by staying away once the other has reached the goal.
	isOpponent := best.Player == record.Opponent || record.Opponent == "" && storage.IsDeleted(best.Player)
	opposed := len(entries) > 1 || record.Duel && best.Won && isOpponent
	conceded := record.Duel && best.Done && duels(record, closer)
	switch {
	case !opposed || best.Merit == 0:
		return nil
	case record.End != "" && !best.Won && !conceded: // The others had less time than they were promised.
		return nil
	case record.Duel && best.Player == closer: // Closing a duel can concede it, and cannot win it.
		return nil
	}
	return firstRank(entries)
}

// firstRank returns the entries that share the best one's merit.
func firstRank(entries []contest.Entry) []contest.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e contest.Entry) bool { return e.Merit < entries[0].Merit })
}

// unlessDrawn returns those of the first rank who count a win. A drawn duel is a win for neither.
func unlessDrawn(record storage.Race, first []contest.Entry) []contest.Entry {
	if record.Duel && len(first) > 1 {
		return nil
	}
	return first
}

// Removed decides races that have closed again, without the entries that were removed.
func (Mode) Removed(t *play.Txn, removed []contest.Listing) error {
	for _, r := range removed {
		record, err := t.DB.Race(r.Contest.ID)
		if err != nil {
			return err
		}
		if err := askPodium(t, r.Contest, record); err != nil {
			return err
		}
		if !record.Decided {
			continue
		}
		before, err := t.DB.Leaders(record.Contest, mostRacers)
		before = append(before, r.Entry)
		slices.SortStableFunc(before, func(a, b contest.Entry) int { return cmp.Compare(b.Merit, a.Merit) })
		for _, e := range unlessDrawn(record, firstRank(before)) {
			err = errors.Join(err, t.DB.TakeBackRaceWin(e.Player))
		}
		if err := errors.Join(err, crown(t, record, "")); err != nil {
			return err
		}
	}
	return nil
}

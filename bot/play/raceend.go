package play

import (
	"context"
	"slices"

	"spiderbot/storage"
)

// The reasons for which a race closed before its time.
const (
	Declined  = storage.Declined
	CalledOff = storage.CalledOff
)

// MayClose reports whether the actor may close a race early.
func (r Race) MayClose(who Actor) bool { return who.Moderator || who.Player == r.Starter }

// CloseRace closes a race early, for its starter or a moderator.
func (s *Service) CloseRace(ctx context.Context, who Actor, id int64) (Race, error) {
	return s.endRace(ctx, who, id, CalledOff, func(_ *txn, race storage.Race) error {
		if !(Race{Race: race}).MayClose(who) {
			return ErrNotStarter
		}
		return nil
	})
}

// Decline closes a duel, for an opponent who has not joined it.
func (s *Service) Decline(ctx context.Context, who Actor, id int64) (Race, error) {
	return s.endRace(ctx, who, id, Declined, func(t *txn, race storage.Race) error {
		entry, err := t.Entry(id, who.Player)
		if err == nil && (who.Player != race.Opponent || entry.Day != 0) {
			return ErrCannotDecline
		}
		return err
	})
}

func (s *Service) endRace(ctx context.Context, who Actor, id int64, why storage.RaceEnd, may func(*txn, storage.Race) error) (race Race, err error) {
	err = s.write(ctx, who, func(t *txn) error {
		race, err = t.onRace(id, func(contest *storage.Contest, row *storage.Race) error {
			if contest.Settled {
				return nil
			}
			if err := may(t, *row); err != nil {
				return err
			}
			row.End, contest.ClosesAt = why, t.now
			if err := t.PutRace(*row); err != nil {
				return err
			}
			return t.settle(contest)
		})
		return err
	})
	return race, err
}

// endDuel closes the game's contest if it is a duel in which both are done.
func (g *session) endDuel() error {
	race, err := g.Race(g.contest.ID)
	if err != nil || !race.Duel {
		return err
	}
	entries, err := g.Entries(g.contest.ID)
	if err != nil || len(entries) < 2 || slices.ContainsFunc(entries, func(e Entry) bool { return !e.Done }) {
		return err
	}
	g.contest.ClosesAt = g.now
	return g.settle(&g.contest)
}

// SettleRaces settles the races whose time is up, however long ago that was.
func (s *Service) SettleRaces(ctx context.Context) error {
	var due []storage.Contest
	find := func(t *txn) (err error) {
		due, err = t.RacesToSettle(t.now, claimSize)
		return err
	}
	for {
		if err := s.read(ctx, Actor{}, find); err != nil || len(due) == 0 {
			return err
		}
		err := s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
			due, err := lockDue(t, t.RacesToSettle, placeOfContest)
			for i := 0; i < len(due) && err == nil; i++ {
				err = t.settle(&due[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

// settle counts the wins of a race that has closed, once, and asks for its last edit.
func (t *txn) settle(contest *storage.Contest) error {
	if contest.Settled || t.now.Before(contest.ClosesAt) {
		return nil
	}
	contest.Settled, contest.EditAt = true, t.now
	if err := t.PutDay(contest); err != nil {
		return err
	}
	race, err := t.Race(contest.ID)
	if err != nil {
		return err
	}
	entries, err := t.Leaders(contest.ID, mostRacers)
	if err != nil {
		return err
	}
	// It takes two to race, and a duel's starter cannot win it by closing it while ahead.
	if len(entries) < 2 || entries[0].Merit == 0 || race.Duel && race.End != "" {
		return nil
	}
	winners := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Merit < entries[0].Merit })
	if race.Duel {
		if race.Decided = true; len(winners) == 1 {
			race.Winner = winners[0].Player
		} else {
			winners = nil
		}
	}
	for _, e := range winners {
		if err := t.AddToRaceStats(storage.RaceStats{Player: e.Player, Won: 1}); err != nil {
			return err
		}
	}
	return t.PutRace(race)
}

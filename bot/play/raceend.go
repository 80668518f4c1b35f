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
	CutShort  = storage.CutShort
)

// MayClose reports whether the actor may close a race early.
func (r Race) MayClose(who Actor) bool {
	return who.Moderator && who.Server == r.Server || who.Player == r.Starter
}

// CloseRace closes a race early, for its starter or a moderator.
func (s *Service) CloseRace(ctx context.Context, who Actor, id int64) (Race, error) {
	return s.endRace(ctx, who, id, CalledOff, func(_ *txn, race storage.Race) error {
		if !who.Moderator && who.Player != race.Starter {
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
			return t.settle(contest, why)
		})
		return err
	})
	return race, err
}

// endDuel closes a contest if it is a duel in which both are done.
func (t *txn) endDuel(contest *storage.Contest) error {
	race, err := t.Race(contest.ID)
	if err != nil || !race.Duel {
		return err
	}
	entries, err := t.Leaders(contest.ID, 2)
	if err != nil || len(entries) < 2 || slices.ContainsFunc(entries, func(e Entry) bool { return !e.Done }) {
		return err
	}
	return t.settle(contest, "")
}

// SettleRaces settles the races whose time is up, however long ago that was,
// and those that were open in a backup that has been restored.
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
				err = t.settle(&due[i], "")
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

// settle closes a contest for good, and asks for its last edit. A race gets its
// winners. why is set if the actor is ending it before its time.
func (t *txn) settle(contest *storage.Contest, why storage.RaceEnd) error {
	if contest.Settled {
		return nil
	}
	if contest.Settled, contest.EditAt = true, t.now; t.now.Before(contest.ClosesAt) {
		contest.ClosesAt = t.now
	}
	if err := t.PutDay(contest); err != nil || !isRace(*contest) {
		return err
	}
	race, err := t.Race(contest.ID)
	if err != nil {
		return err
	}
	var closer string
	switch {
	case why != "":
		race.End, closer = why, t.who.Player
	case contest.Restored:
		race.End = CutShort
	}
	return t.crownRace(race, closer)
}

// crownRace stores the outcome of a race that has closed, and counts its wins.
func (t *txn) crownRace(race storage.Race, closer string) error {
	entries, err := t.Leaders(race.Contest, mostRacers)
	if err != nil {
		return err
	}
	winners := winnersOf(race, entries, closer)
	race.Decided, race.Winner = len(winners) > 0, ""
	switch {
	case race.Duel && len(winners) == 1:
		race.Winner = winners[0].Player
	case race.Duel:
		winners = nil // A drawn duel is a win for neither.
	}
	for _, e := range winners {
		if storage.IsDeleted(e.Player) {
			continue
		}
		if err := t.AddToRaceStats(storage.RaceStats{Player: e.Player, Won: 1}); err != nil {
			return err
		}
	}
	return t.PutRace(race)
}

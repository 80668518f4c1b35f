package daily

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// RemoveEntry takes a player out of the standings of one day and its puzzle, with their points, and
// returns that day's number.
func (s *Service) RemoveEntry(ctx context.Context, place, player string, period calendar.Period) (number int, err error) {
	err = s.games.Write(ctx, play.Actor{Place: place}, func(t *play.Txn) error {
		day, err := dayOf(t, period)
		if err != nil {
			return err
		}
		entry, err := t.DB.Entry(day.ID, player)
		if number = day.Number; err != nil {
			return err
		}
		solved, err := t.DB.PuzzleEntry(day.ID, player)
		if err != nil || !entry.Listed && !solved.Listed {
			return cmp.Or[error](err, ErrNoEntry)
		}
		if solved.Listed {
			if err := removeSolver(t, player, day); err != nil || !entry.Listed {
				return err
			}
		}
		return contest.Remove(t, Mode{}, contest.Listing{Contest: day, Entry: entry})
	}, storage.PlaceLock(place))
	return number, err
}

// DeletedPlayerAt returns the id under which a player who has deleted their data
// holds a rank in one day's standings. An admin cannot name them.
func (s *Service) DeletedPlayerAt(ctx context.Context, place string, period calendar.Period, rank int) (player string, err error) {
	err = s.games.Read(ctx, play.Actor{Place: place}, func(t *play.Txn) error {
		day, err := dayOf(t, period)
		if err != nil {
			return err
		}
		// Several may share the rank.
		standings, err := t.DB.ContestStandings(day.ID, storage.Window{Size: rank + play.TopSize})
		for _, r := range standings.Rows {
			if r.Rank == rank && storage.IsDeleted(r.Row.Player) {
				player = r.Row.Player
				return nil
			}
		}
		return cmp.Or[error](err, ErrNobodyDeletedThere)
	})
	return player, err
}

// Removed withdraws the announcements of removed entries, and revises what followed from them.
func (Mode) Removed(t *play.Txn, removed []contest.Listing) error {
	var days []Day
	for _, r := range removed {
		if err := unname(t, r.Contest, r.Entry.Player, true); err != nil {
			return err
		}
		days = append(days, r.Contest)
	}
	return revise(t, days)
}

// Forget takes the actor's name off every post, announcement and role. It takes their
// points off the leaderboards that have crowned nobody yet.
func (Mode) Forget(t *play.Txn) error {
	listed, err := contest.ListingsOf(t, t.Who.Player)
	if err != nil {
		return err
	}
	solved, err := t.DB.DailiesWithPuzzleSolved(t.Who.Player)
	played := map[string][]Day{}
	for _, day := range solved {
		played[day.Place] = append(played[day.Place], day)
		err = errors.Join(err, askEditsOfStandings(t, day, t.Now))
	}
	for _, l := range listed {
		if day := l.Contest; day.Kind == Kind {
			played[day.Place] = append(played[day.Place], day)
			err = errors.Join(err, askEditsOfStandings(t, day, t.Now), unname(t, day, t.Who.Player, false))
		}
	}
	for place, days := range played {
		err = errors.Join(err, leaveRunningPeriods(t, place), revise(t, days))
	}
	if err != nil {
		return err
	}
	roles, err := t.DB.RolesOf(t.Who.Player)
	for _, role := range roles {
		err = errors.Join(err, t.DB.AskJob(rolesKey(role.Place), t.Now))
	}
	return err
}

func leaveRunningPeriods(t *play.Txn, id string) error {
	place, err := t.Place(id)
	if err != nil {
		return err
	}
	day, err := today(t, place)
	for i := 0; i < len(runningPeriods) && err == nil; i++ {
		err = t.DB.DeleteTotal(id, runningPeriods[i].Key(day.Date), t.Who.Player)
	}
	return err
}

// revise follows up on entries that were removed from, or lose their name in, some
// of a place's days. It counts the place's streak again, and
// updates the posts and the role that name the winners of those weeks and months.
func revise(t *play.Txn, changed []Day) error {
	first := slices.MinFunc(changed, func(a, b Day) int { return cmp.Compare(a.Number, b.Number) })
	days, err := t.DB.DailiesFrom(changed[0].Place, first.Number)
	if err != nil {
		return err
	}
	seasons := map[string]bool{}
	for _, day := range changed {
		seasons[calendar.ThisWeek.Key(day.Date)], seasons[calendar.ThisMonth.Key(day.Date)] = true, true
	}
	for i := 1; i < len(days); i++ {
		day, streak := &days[i], days[i].Streak
		if days[i-1].Number == day.Number-1 {
			if day.Streak, err = placeStreak(t, days[i-1]); err != nil {
				return err
			}
		}
		crowned, err := seasonsBefore(t, *day)
		if err != nil {
			return err
		}
		if day.Streak == streak && !slices.ContainsFunc(crowned, func(s Season) bool { return seasons[s.key()] }) {
			continue
		}
		if err := errors.Join(t.DB.PutContest(day), askEdits(t, *day)); err != nil {
			return err
		}
	}
	return t.DB.AskJob(rolesKey(changed[0].Place), t.Now)
}

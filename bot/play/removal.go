package play

import (
	"cmp"
	"context"
	"slices"

	"spiderbot/storage"
)

// RemoveEntry takes a player off the board of [Today] or [Yesterday], with its
// points, and returns that day's number. They get no second ranked attempt.
func (s *Service) RemoveEntry(ctx context.Context, server, player string, period Period) (number int, err error) {
	err = s.writePlace(ctx, Actor{Server: server}, func(t *txn) error {
		day, err := t.dayOf(period)
		if err != nil {
			return err
		}
		number = day.Number
		entry, err := t.Entry(day.ID, player)
		if err != nil {
			return err
		}
		if !entry.Listed {
			return ErrNoEntry
		}
		if err := t.remove(day, entry); err != nil {
			return err
		}
		return t.revise(server, []storage.Day{day})
	})
	return number, err
}

// RemovePlayer takes a player off every board of a server: its dailies with their
// points, its races, and its deals' best scores.
func (s *Service) RemovePlayer(ctx context.Context, server, player string) error {
	return s.writeAlone(ctx, Actor{Server: server}, func(t *txn) error {
		removed, err := t.DeleteBests(server, player)
		if err != nil {
			return err
		}
		entries, err := t.EntriesOf(player)
		if err != nil {
			return err
		}
		var dailies []storage.Day
		for _, entry := range entries {
			contest, err := t.Day(entry.Day)
			if err != nil {
				return err
			}
			if contest.Server != server || !entry.Listed {
				continue
			}
			if err := t.remove(contest, entry); err != nil {
				return err
			}
			if removed++; !isRace(contest) {
				dailies = append(dailies, contest)
			}
		}
		switch {
		case removed == 0:
			return ErrOnNoBoard
		case len(dailies) == 0:
			return nil
		}
		return t.revise(server, dailies)
	})
}

// remove takes a listed entry off its contest's board, with all that it had won.
func (t *txn) remove(contest storage.Contest, entry Entry) error {
	removed := entry
	removed.Listed, removed.Frozen, removed.Done, removed.Removed = false, true, true, true
	if err := t.replaceEntry(contest, entry, removed); err != nil {
		return err
	}
	if isRace(contest) {
		return t.takeBackRace(entry)
	}
	return t.WithdrawNotices(contest.ID, entry.Player, t.now)
}

// takeBackRace decides a race that has closed again, now that an entry has been removed.
func (t *txn) takeBackRace(removed Entry) error {
	race, err := t.Race(removed.Day)
	if err != nil || !race.Decided {
		return err
	}
	entries, err := t.Leaders(race.Contest, mostRacers)
	if err != nil {
		return err
	}
	entries = append(entries, removed)
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(b.Merit, a.Merit) })
	if winners := firstPlace(entries); !race.Duel || len(winners) == 1 { // A drawn duel was no win.
		for _, e := range winners {
			if err := t.TakeBackRaceWin(e.Player); err != nil {
				return err
			}
		}
	}
	return t.crownRace(race, "")
}

// DeletedPlayerAt returns the id under which a player who has deleted their data
// holds a place on the board of [Today] or [Yesterday]. Nobody can name them.
func (s *Service) DeletedPlayerAt(ctx context.Context, server string, period Period, place int) (player string, err error) {
	err = s.read(ctx, Actor{Server: server}, func(t *txn) error {
		day, err := t.dayOf(period)
		if err != nil {
			return err
		}
		entries, err := t.Leaders(day.ID, place+pageSize) // Several may share the place.
		if err != nil {
			return err
		}
		for _, e := range entries {
			if ahead := slices.IndexFunc(entries, func(o Entry) bool { return o.Merit == e.Merit }); ahead+1 == place && IsDeleted(e.Player) {
				player = e.Player
				return nil
			}
		}
		return ErrNobodyDeletedThere
	})
	return player, err
}

// revise follows up on entries that were removed from, or lost their name in, some
// of a server's days, given in order. Its streak is counted again, and whatever
// crowns their weeks and months is brought up to date.
func (t *txn) revise(serverID string, changed []storage.Day) error {
	days, err := t.DaysFrom(serverID, changed[0].Number)
	if err != nil {
		return err
	}
	touched := map[string]bool{}
	for _, day := range changed {
		touched[ThisWeek.key(day.Date)], touched[ThisMonth.key(day.Date)] = true, true
	}
	var lastPosted storage.Day
	for i, day := range days {
		streak := day.Streak
		if i > 0 && days[i-1].Number == day.Number-1 {
			if streak, err = t.serverStreak(days[i-1]); err != nil {
				return err
			}
		}
		mayCrown := false
		for _, period := range []Period{ThisWeek, ThisMonth} {
			before := period.key(lastPosted.Date)
			mayCrown = mayCrown || before != period.key(day.Date) && (touched[before] || touched[period.key(period.before(day.Date))])
		}
		if day.Channel != "" {
			lastPosted = day
		}
		if streak == day.Streak && !mayCrown {
			continue
		}
		if days[i].Streak = streak; day.Channel != "" {
			days[i].EditAt = t.now
		}
		if err := t.PutDay(&days[i]); err != nil {
			return err
		}
	}
	server, err := t.Server(serverID)
	if err != nil || server.Champion == "" {
		return err
	}
	server.CrownAt = t.now
	return t.PutServer(server)
}

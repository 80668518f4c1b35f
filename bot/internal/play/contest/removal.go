package contest

import (
	"context"
	"slices"

	"spiderbot/bot/internal/play"
)

// ErrOnNoBoard refuses to remove a player who has no result in a place.
const ErrOnNoBoard play.Refusal = "on-no-board"

// Listing is an entry in the standings, with its contest.
type Listing struct {
	Contest Contest
	Entry   Entry
}

// Remove takes listed entries out of the standings of a host's contests, with all
// that they had won. Their players get no second ranked attempt.
func Remove(t *play.Txn, host Host, removed ...Listing) error {
	if len(removed) == 0 {
		return nil
	}
	for i := range removed {
		r := &removed[i]
		e := r.Entry
		e.Listed, e.Frozen, e.Done, e.Removed = false, true, true, true
		if err := Replace(t, host, &r.Contest, r.Entry, e); err != nil {
			return err
		}
		if err := t.DB.DeleteSolutionsFrom(e.Game); err != nil {
			return err
		}
	}
	return host.Removed(t, removed)
}

// RemovePlayer removes a player from every contest of a place, and from its deals' best scores.
func (s *Service) RemovePlayer(ctx context.Context, place, player string) error {
	return s.games.WriteAlone(ctx, play.Actor{Place: place}, func(t *play.Txn) error {
		boards, err := t.DB.DeleteBests(place, player)
		for i := 0; i < len(s.hosts) && err == nil; i++ {
			var more int
			more, err = s.hosts[i].RemoveFromSideBoards(t, player)
			boards += more
		}
		if err != nil {
			return err
		}
		listed, err := ListingsOf(t, player)
		if listed = slices.DeleteFunc(listed, func(r Listing) bool { return r.Contest.Place != place }); err == nil && boards+len(listed) == 0 {
			return ErrOnNoBoard
		}
		for i := 0; i < len(s.hosts) && err == nil; i++ {
			own := slices.DeleteFunc(slices.Clone(listed), func(r Listing) bool { return r.Contest.Kind != s.hosts[i].Kind() })
			err = Remove(t, s.hosts[i], own...)
		}
		return err
	})
}

// ListingsOf returns a player's listed entries with their contests, the oldest first.
func ListingsOf(t *play.Txn, player string) (listed []Listing, err error) {
	entries, err := t.DB.EntriesOf(player)
	for _, e := range entries {
		if !e.Listed {
			continue
		}
		c, err := t.DB.Contest(e.Contest)
		if err != nil {
			return nil, err
		}
		listed = append(listed, Listing{c, e})
	}
	return listed, err
}

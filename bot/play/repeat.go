package play

import (
	"context"

	"spiderbot/storage"
)

// FirstDelivery records that an interaction has arrived, and reports whether it
// is new to every process on the database. The record is kept for an hour.
// Making it counts against the player's rate, as a tap does.
func (s *Service) FirstDelivery(ctx context.Context, who Actor, interaction string) (first bool, err error) {
	if err := s.limits.spend(who.Player, taps, s.now()); err != nil {
		return false, err
	}
	err = s.store.WriteLocking(ctx, nil, func(tx *storage.Tx) (err error) {
		// A typed command stores its bare id too, along with its change.
		first, err = tx.FirstSight("delivery "+interaction, s.now())
		return err
	})
	return first, err
}

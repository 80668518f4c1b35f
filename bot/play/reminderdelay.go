package play

import (
	"context"
	"time"
)

// DelayReminder has a claimed reminder fall due again after wait.
func (s *Service) DelayReminder(ctx context.Context, r Reminder, wait time.Duration) error {
	return s.write(ctx, Actor{Player: r.Player}, func(t *txn) error {
		until := t.now.Add(wait)
		// Meanwhile they may have turned it off, deleted their data, or played and so put it off.
		if t.player.RemindAt.IsZero() || t.player.RemindAt.After(until) {
			return nil
		}
		t.player.RemindAt = until
		return t.PutPlayer(t.player)
	})
}

package play

import (
	"context"

	"spiderbot/storage"
)

// Settings are a player's choices. The two rule options apply at once to their
// free game, and never to a contest or a shared table.
type Settings = storage.Settings

// Settings returns the player's settings.
func (s *Service) Settings(ctx context.Context, who Actor) (settings Settings, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		settings = t.player.Settings
		return nil
	})
	return settings, err
}

// ChangeSettings applies change to the player's settings and returns the result.
func (s *Service) ChangeSettings(ctx context.Context, who Actor, change func(*Settings)) (settings Settings, err error) {
	err = s.write(ctx, who, func(t *txn) error {
		reminded := t.player.Settings.Remind
		change(&t.player.Settings)
		t.noteLocale()
		if settings = t.player.Settings; settings.Remind != reminded {
			ends, err := t.streakEnds(t.player.Streak)
			if err != nil {
				return err
			}
			t.player.RemindAt = reminderTime(t.player, ends)
		}
		return t.PutPlayer(t.player)
	})
	if err == nil {
		sawPlayer(ctx, &storage.Player{ID: who.Player, Settings: settings})
	}
	return settings, err
}

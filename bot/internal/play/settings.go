package play

import (
	"context"

	"spiderbot/storage"
)

// Settings are a player's choices. The two rule options apply at once to their
// free game, and to no other.
type Settings = storage.Settings

// Settings returns the player's settings.
func (s *Service) Settings(ctx context.Context, who Actor) (settings Settings, err error) {
	err = s.Read(ctx, who, func(t *Txn) error {
		settings = t.Player.Settings
		return nil
	})
	return settings, err
}

// ChangeSettings applies change to the player's settings and returns the result.
func (s *Service) ChangeSettings(ctx context.Context, who Actor, change func(*Settings)) (settings Settings, err error) {
	err = s.Write(ctx, who, func(t *Txn) error {
		change(&t.Player.Settings)
		t.noteLocale()
		settings = t.Player.Settings
		if err := t.DB.PutPlayer(t.Player); err != nil {
			return err
		}
		return tell(s, func(m SettingsWatcher) error { return m.SettingsChanged(t) })
	})
	if err == nil {
		sawPlayer(ctx, &storage.Player{ID: who.Player, Settings: settings})
	}
	return settings, err
}

package modes

import (
	"context"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
)

// SetWeeklyRace changes a place's weekly race, and with it the zone and the language
// that it shares with the daily. After a refusal, neither has changed.
func (s *Set) SetWeeklyRace(ctx context.Context, place string, change race.WeeklyChange, locale daily.Locale) error {
	return s.Games.WriteDealing(ctx, play.Actor{Place: place}, func(t *play.Txn, deals *dealer.Supply) error {
		if err := race.SetWeekly(t, change); err != nil {
			return err
		}
		return daily.SetLocale(t, locale, deals)
	})
}

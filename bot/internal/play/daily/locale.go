package daily

import (
	"errors"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
)

// Locale is a place's time zone and language, which all its posts share. What is
// left empty or nil stays as it is.
type Locale struct {
	Zone     string
	Language *string
}

// SetLocale changes the locale of the actor's place, whose lock it needs. The daily
// follows as it does after [Service.SetUp], but its post is not turned on.
func SetLocale(t *play.Txn, locale Locale, deals *dealer.Supply) error {
	old, err := t.UsePlace()
	place := Change{Zone: locale.Zone, Language: locale.Language}.apply(old)
	if err != nil || place == old {
		return err
	}
	if err := errors.Join(t.DB.PutPlace(place), t.DB.WakeJobs(place.ID, t.Now)); err != nil {
		return err
	}
	if last, err := t.DB.LastDaily(place.ID); last.ID == 0 || err != nil {
		return err
	}
	return adjustOpenDay(t, old, place, deals)
}

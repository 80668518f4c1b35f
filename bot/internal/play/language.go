package play

import (
	"context"
	"sync/atomic"

	"spiderbot/storage"
)

// languageWatch learns a player's chosen language from one request's transactions.
type languageWatch struct {
	player   string
	language atomic.Pointer[string] // nil until it is known
}

type languageKey struct{}

// WatchLanguage returns a context for one request, and a function that gives the
// language in the player's settings, or "" if they have chosen none. Every
// transaction loads its player, so the function reads the database only if the
// request has run none. It may be called from any goroutine.
func (s *Service) WatchLanguage(ctx context.Context, who Actor) (context.Context, func() string) {
	watch := &languageWatch{player: who.Player}
	ctx = context.WithValue(ctx, languageKey{}, watch)
	return ctx, func() string {
		if watch.language.Load() == nil {
			// After an error the reply goes out all the same, in the client's language.
			settings, _ := s.Settings(ctx, who)
			watch.language.CompareAndSwap(nil, &settings.Language)
		}
		return *watch.language.Load()
	}
}

// sawPlayer tells the request's watch, if it is for this player.
func sawPlayer(ctx context.Context, p *storage.Player) {
	if watch, ok := ctx.Value(languageKey{}).(*languageWatch); ok && watch.player == p.ID {
		watch.language.Store(new(p.Settings.Language))
	}
}

// noteLocale keeps the language of the player's client, so that the bot can speak to
// them unprompted. It is kept only while their settings ask for that, and is stored
// with their next change.
func (t *Txn) noteLocale() {
	switch {
	case !t.Player.Settings.Remind:
		t.Player.Locale = ""
	case t.Who.Locale != "":
		t.Player.Locale = t.Who.Locale
	}
}

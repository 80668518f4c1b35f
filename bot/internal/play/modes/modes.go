// Package modes puts the game service together with every mode. It is all that a
// front end needs, and the one place that lists the modes.
package modes

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/queue"
	"spiderbot/storage"
)

// Set is the game service, and a service for each mode.
type Set struct {
	Games    *play.Service
	Contests *contest.Service
	Dailies  *daily.Service
	Races    *race.Service
	Shared   *shared.Service
	Puzzles  *puzzle.Service

	Outbox *outbox.Outbox
	Dealer *dealer.Dealer
}

// Options have working defaults.
type Options struct {
	Now    func() time.Time
	Log    *slog.Logger
	Chance rand.Source // of deals; nil for crypto/rand
}

// New returns the services of a database. Several sets may share one.
func New(store *storage.Store, o Options) *Set {
	now, log, q := time.Now, cmp.Or(o.Log, slog.Default()), queue.New()
	if o.Now != nil {
		now = o.Now
	}
	deals := dealer.New(store, q, log, o.Chance)
	games := play.New(store, now, q, deals)
	games.Register(daily.Mode{}, race.Mode{}, shared.Mode{})
	return &Set{
		Games: games, Contests: contest.New(games, log, daily.Mode{}, race.Mode{}),
		Dailies: daily.New(games), Races: race.New(games), Shared: shared.New(games), Puzzles: puzzle.New(games, daily.Mode{}),
		Outbox: outbox.New(store, now), Dealer: deals,
	}
}

// Stats are a player's statistics, from every place and every mode.
type Stats struct {
	Levels   []play.Level
	Streak   daily.Streak
	Races    storage.RaceStats
	Puzzles  storage.PuzzleStats
	Trophies []storage.Trophy // the latest first
}

// Stats returns a player's statistics.
func (s *Set) Stats(ctx context.Context, player string) (stats Stats, err error) {
	err = s.Games.Read(ctx, play.Actor{Player: player}, func(t *play.Txn) error {
		var errs [5]error
		stats.Levels, errs[0] = t.Levels()
		stats.Streak, errs[1] = daily.StreakOf(t)
		stats.Races, errs[2] = t.DB.RaceStats(player)
		stats.Puzzles, errs[3] = t.DB.PuzzleStats(player)
		stats.Trophies, errs[4] = t.DB.Trophies(player)
		return cmp.Or(errs[:]...)
	})
	return stats, err
}

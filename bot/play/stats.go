package play

import (
	"context"
	"slices"

	"spiderbot/engine"
	"spiderbot/storage"
)

const recentResults = 30

// Level is a player's statistics at one difficulty.
type Level struct {
	storage.Stats
	Recent []Result // oldest first
}

// Played returns the number of games that have counted.
func (l Level) Played() int { return l.Won + l.Lost + l.AssistedWins }

// Stats are a player's statistics, from every server.
type Stats struct {
	Levels             []Level
	Streak, BestStreak int // days in a row with a daily move
}

// Stats returns a player's statistics.
func (s *Service) Stats(ctx context.Context, player string) (stats Stats, err error) {
	err = s.read(ctx, Actor{Player: player}, func(t *txn) (err error) {
		_, standing, err := t.streakDay()
		if err != nil {
			return err
		}
		if stats.BestStreak = t.player.Streak.Best; standing {
			stats.Streak = t.player.Streak.Days
		}
		for _, d := range engine.Difficulties() {
			var level Level
			if level.Stats, err = t.Stats(player, d); err != nil {
				return err
			}
			if level.Recent, err = t.RecentResults(player, d, recentResults); err != nil {
				return err
			}
			slices.Reverse(level.Recent)
			stats.Levels = append(stats.Levels, level)
		}
		return nil
	})
	return stats, err
}

// ResetStats clears the player's statistics and daily streak. Their games,
// leaderboard places and marks on deals stay.
func (s *Service) ResetStats(ctx context.Context, who Actor) error {
	return s.write(ctx, who, func(t *txn) error {
		t.player.Streak = storage.Streak{}
		if err := t.PutPlayer(t.player); err != nil {
			return err
		}
		return t.ClearStats(who.Player)
	})
}

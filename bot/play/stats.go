package play

import (
	"context"
	"slices"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

const recentResults = 30

// Level is a player's statistics at one difficulty.
type Level struct {
	storage.Stats
	Recent []Result // oldest first
	// Unfinished counts the dailies that were begun and are still open. No new
	// game replaces one, so it would otherwise never count as a loss.
	Unfinished int
}

// Played returns the number of games that have counted.
func (l Level) Played() int { return l.Won + l.Lost + l.AssistedWins + l.Unfinished }

// Stats are a player's statistics, from every server.
type Stats struct {
	Levels             []Level
	Streak, BestStreak int // days in a row with a daily move
	Races              storage.RaceStats
	Puzzles            storage.PuzzleStats
}

// Stats returns a player's statistics.
func (s *Service) Stats(ctx context.Context, player string) (stats Stats, err error) {
	err = s.read(ctx, Actor{Player: player}, func(t *txn) (err error) {
		ends, err := t.streakEnds(t.player.Streak)
		if err != nil {
			return err
		}
		open, err := t.GamesInPlay(player, t.now)
		if err != nil {
			return err
		}
		if stats.Puzzles, err = t.PuzzleStats(player); err != nil {
			return err
		}
		if stats.Races, err = t.RaceStats(player); err != nil {
			return err
		}
		if stats.BestStreak = t.player.Streak.Best; t.now.Before(ends) {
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
			for _, g := range open {
				if g.Difficulty == d && unfinished(g, t.player) {
					level.Unfinished++
				}
			}
			stats.Levels = append(stats.Levels, level)
		}
		return nil
	})
	return stats, err
}

// unfinished reports whether an open game counts against the player's win rate.
func unfinished(g storage.GameInPlay, p storage.Player) bool {
	return g.Daily != 0 && !g.Untouched() && !g.WonBefore && g.PlayedAt.After(p.ResetAt)
}

// ResetStats clears the player's statistics and daily streak. Their games,
// leaderboard places and marks on deals stay.
func (s *Service) ResetStats(ctx context.Context, who Actor) error {
	return s.write(ctx, who, func(t *txn) error {
		t.player.Streak, t.player.RemindAt, t.player.ResetAt = storage.Streak{}, time.Time{}, t.now
		if err := t.PutPlayer(t.player); err != nil {
			return err
		}
		return t.ClearStats(who.Player)
	})
}

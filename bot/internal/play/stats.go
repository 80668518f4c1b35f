package play

import (
	"context"
	"math"
	"slices"

	"spiderbot/engine"
	"spiderbot/storage"
)

const (
	recentResults = 30 // in the chart of each difficulty
	recentReviews = 12 // in its trend of accuracy
	recentGames   = 8  // in the list, which must fit a phone
)

// Level is a player's statistics at one difficulty, from every place.
type Level struct {
	Totals storage.Stats
	Recent []storage.Result // oldest first
	// Accuracies are those of the latest unassisted games that have been reviewed, oldest first.
	Accuracies []int
	// Unfinished counts the games that were begun and that no new game replaces,
	// which would otherwise never count as losses.
	Unfinished int
}

// Played returns the number of games that have counted.
func (l Level) Played() int {
	return l.Totals.Won + l.Totals.Lost + l.Totals.AssistedWins + l.Unfinished
}

// AverageScore returns the mean score of the finished games that have counted, if there are any.
func (l Level) AverageScore() (score int, known bool) {
	if l.Totals.ScoredGames == 0 {
		return 0, false
	}
	return int(math.Round(float64(l.Totals.ScoreSum) / float64(l.Totals.ScoredGames))), true
}

// RecentGames lists the player's latest won and lost games, the last first.
func (s *Service) RecentGames(ctx context.Context, who Actor) (list []Summary, err error) {
	err = s.Read(ctx, who, func(t *Txn) error {
		ended, err := t.DB.FinishedGames(who.Player, recentGames)
		list = summariesOf(ended)
		return err
	})
	return list, err
}

// Levels returns the actor's statistics at each difficulty.
func (t *Txn) Levels() (levels []Level, err error) {
	unfinished, err := t.unfinished()
	if err != nil {
		return nil, err
	}
	for _, d := range engine.Difficulties() {
		level := Level{Unfinished: unfinished[d]}
		if level.Totals, err = t.DB.Stats(t.Who.Player, d); err != nil {
			return nil, err
		}
		if level.Recent, err = t.DB.RecentResults(t.Who.Player, d, recentResults); err != nil {
			return nil, err
		}
		reviewed, err := t.DB.ReviewedResults(t.Who.Player, d, recentReviews)
		if err != nil {
			return nil, err
		}
		for _, r := range slices.Backward(reviewed) {
			level.Accuracies = append(level.Accuracies, r.Accuracy)
		}
		slices.Reverse(level.Recent)
		levels = append(levels, level)
	}
	return levels, nil
}

// unfinished counts, by difficulty, the open games that count against the win rate.
func (t *Txn) unfinished() (map[engine.Difficulty]int, error) {
	open, err := t.DB.GamesInPlay(t.Who.Player, t.Now)
	counts, inStatistics := map[engine.Difficulty]int{}, map[Kind]bool{}
	for _, g := range open {
		if g.Contest == 0 || g.Untouched() || g.WonBefore || !g.PlayedAt.After(t.Player.ResetAt) {
			continue
		}
		// There may be hundreds, so only one game of each kind is loaded.
		if _, asked := inStatistics[g.Kind]; !asked {
			sample, err := t.outline(g.Game)
			if err != nil {
				return nil, err
			}
			inStatistics[g.Kind] = sample.Policy().InStatistics
		}
		if inStatistics[g.Kind] {
			counts[g.Difficulty]++
		}
	}
	return counts, err
}

// ResetStats clears the player's statistics and streaks, in every mode. Their
// games, trophies, leaderboard ranks and marks on deals stay.
func (s *Service) ResetStats(ctx context.Context, who Actor) error {
	return s.Write(ctx, who, func(t *Txn) error {
		t.Player.Streak, t.Player.ResetAt = storage.Streak{}, t.Now
		if err := t.DB.PutPlayer(t.Player); err != nil {
			return err
		}
		return t.DB.ClearStats(who.Player)
	})
}

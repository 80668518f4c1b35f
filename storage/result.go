package storage

import (
	"time"

	"spiderbot/engine"
)

// Result is how a game ended. A game has at most one.
type Result struct {
	ID         int64             `json:"-"`
	Game       int64             `json:"game_id"`
	Player     string            `json:"-"`
	Deal       int64             `json:"deal_id"`
	Difficulty engine.Difficulty `json:"difficulty"`
	Won        bool              `json:"won"`
	Score      int               `json:"score"`
	Moves      int               `json:"moves"`
	PlayedFor  time.Duration     `json:"played_for_ns"`
	Fair       bool              `json:"fair"`    // neither relaxed nor assisted
	Counted    bool              `json:"counted"` // part of the player's statistics
	EndedAt    time.Time         `json:"ended_at"`
	Hints      int               `json:"hints"`
	Assisted   bool              `json:"assisted"`
	Accuracy   int               `json:"accuracy,omitzero"` // in percent; zero until a review has judged a move
}

var results = newRelation("results", `id game_id player_id deal_id difficulty won score moves played_for fair counted ended_at
	hints assisted accuracy`)

func (r *Result) fields() []any {
	return []any{&r.ID, &r.Game, &r.Player, &r.Deal, &r.Difficulty, &r.Won, &r.Score, &r.Moves,
		(*span)(&r.PlayedFor), &r.Fair, &r.Counted, (*instant)(&r.EndedAt), &r.Hints, &r.Assisted, &r.Accuracy}
}

// AddResult stores a result.
func (tx *Tx) AddResult(r Result) error { return results.add(tx, r.fields()) }

// RecentResults returns a player's latest counted results, newest first.
func (tx *Tx) RecentResults(player string, d engine.Difficulty, limit int) ([]Result, error) {
	return all[Result](tx, results.selectFrom()+`WHERE player_id = ? AND difficulty = ? AND counted = 1
		ORDER BY id DESC LIMIT ?`, player, d, limit)
}

// SetAccuracy adds to a game's result what its review found.
func (tx *Tx) SetAccuracy(game int64, percent int) error {
	return tx.db.Exec(`UPDATE results SET accuracy = ? WHERE game_id = ?`, percent, game)
}

// ReviewedResults is [Tx.RecentResults] for the unassisted games that have an accuracy.
func (tx *Tx) ReviewedResults(player string, d engine.Difficulty, limit int) ([]Result, error) {
	return all[Result](tx, results.selectFrom()+`WHERE player_id = ? AND difficulty = ? AND counted = 1 AND accuracy > 0 AND assisted = 0
		ORDER BY id DESC LIMIT ?`, player, d, limit)
}

// BestResults returns a player's results on a deal: wins first, fair ones
// before the rest, then by score.
func (tx *Tx) BestResults(player string, deal int64, limit int) ([]Result, error) {
	return all[Result](tx, results.selectFrom()+`WHERE deal_id = ? AND player_id = ?
		ORDER BY won DESC, fair DESC, score DESC, id LIMIT ?`, deal, player, limit)
}

// Stats are a player's running figures at one difficulty.
type Stats struct {
	Player         string            `json:"-"`
	Difficulty     engine.Difficulty `json:"difficulty"`
	Won            int               `json:"won"`
	Lost           int               `json:"lost"`
	AssistedWins   int               `json:"assisted_wins"`
	HighScore      int               `json:"high_score"`
	FewestMoves    int               `json:"fewest_moves"` // zero until there is a record
	Streak         int               `json:"streak"`       // wins above zero, losses below
	LongestWinning int               `json:"longest_winning_streak"`
	LongestLosing  int               `json:"longest_losing_streak"`
	BestTime       time.Duration     `json:"best_time_ns"` // zero until there is a record
	ScoreSum       int64             `json:"sum_of_scores"`
	ScoredGames    int               `json:"games_in_that_sum"`
	HintlessWins   int               `json:"wins_without_hints"`
}

var stats = newRelation("stats", `player_id difficulty won lost assisted_wins high_score fewest_moves streak
	longest_winning longest_losing best_time score_sum scored_games hintless_wins`)

func (s *Stats) fields() []any {
	return []any{&s.Player, &s.Difficulty, &s.Won, &s.Lost, &s.AssistedWins, &s.HighScore, &s.FewestMoves, &s.Streak,
		&s.LongestWinning, &s.LongestLosing, (*span)(&s.BestTime), &s.ScoreSum, &s.ScoredGames, &s.HintlessWins}
}

// Stats returns a player's figures, all zero if there are none.
func (tx *Tx) Stats(player string, d engine.Difficulty) (Stats, error) {
	return oneOr(tx, Stats{Player: player, Difficulty: d}, stats.selectFrom()+`WHERE player_id = ? AND difficulty = ?`, player, d)
}

// PutStats stores a player's figures.
func (tx *Tx) PutStats(s Stats) error { return stats.put(tx, 2, s.fields()) }

// ClearStats removes a player's figures, those of races and puzzles too, and
// stops counting their past results. Which puzzles they have had stays.
func (tx *Tx) ClearStats(player string) error {
	return tx.db.Each([]string{
		`DELETE FROM stats WHERE player_id = ?`,
		`DELETE FROM race_stats WHERE player_id = ?`,
		`DELETE FROM puzzle_stats WHERE player_id = ?`,
		`UPDATE results SET counted = 0 WHERE player_id = ? AND counted = 1`,
	}, player)
}

// Review is the kept analysis of a finished game.
type Review struct {
	Game     int64  `json:"game_id"`
	Findings string `json:"findings"` // JSON
}

var reviews = newRelation("reviews", `game_id findings`)

func (r *Review) fields() []any { return []any{&r.Game, &r.Findings} }

// Review returns a game's review, or a zero one.
func (tx *Tx) Review(game int64) (Review, error) {
	return oneOr(tx, Review{}, reviews.selectFrom()+`WHERE game_id = ?`, game)
}

// PutReview stores a review.
func (tx *Tx) PutReview(r Review) error { return reviews.put(tx, 1, r.fields()) }

// LastFinishedGame returns, of a player's won and lost games, the one touched last.
func (tx *Tx) LastFinishedGame(player string) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE player_id = ? AND status IN ('won', 'lost') ORDER BY touch DESC LIMIT 1`, player)
}

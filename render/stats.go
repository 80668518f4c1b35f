package render

import "spiderbot/engine"

// Stats is what the statistics card shows.
type Stats struct {
	Title                        string // ASCII, never a player's name
	DailyStreak, BestDailyStreak int
	Levels                       []LevelStats
}

// LevelStats is a player's record at one difficulty.
type LevelStats struct {
	Difficulty                      engine.Difficulty
	Played, Won, Lost, AssistedWins int
	HighScore, FewestMoves          int // meaningful only if HasRecord
	HasRecord                       bool
	Streak                          int // current: wins above zero, losses below
	LongestWinning, LongestLosing   int
	Recent                          []Outcome // oldest first, at most 30
}

// Outcome is how one game ended.
type Outcome struct {
	Score int // may be negative
	Won   bool
}

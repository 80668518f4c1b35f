package say

import (
	"fmt"

	"spiderbot/bot/play"
)

// Texts around the statistics.
const (
	StatsTitle = "Spider statistics"
	StatsAlt   = "A card with the statistics in this message, and a chart of recent scores at each difficulty."
	AskReset   = "**Reset your statistics?** Your counts, records and streaks, the daily streak too, go back to zero for good. " +
		"Your games and your places on leaderboards stay."
	WasReset = "Your statistics have been reset."
)

// Stats gives a player's figures as text.
func Stats(id string, s play.Stats) string {
	lines := []string{"**📊 Statistics** of " + player(id)}
	for _, l := range s.Levels {
		lines = append(lines, "**"+l.Difficulty.String()+"**: "+level(l))
	}
	return Lines(append(lines, fmt.Sprintf("**Daily streak**: %s (best %d)", count(s.Streak, "day"), s.BestStreak))...)
}

func level(l play.Level) string {
	if l.Played() == 0 && l.FewestMoves == 0 {
		return "no games yet"
	}
	rate, streak := "none", "none"
	if decided := l.Won + l.Lost; decided > 0 {
		rate = fmt.Sprintf("%d%%", (100*l.Won+decided/2)/decided)
	}
	switch {
	case l.Streak > 0:
		streak = fmt.Sprintf("%d won", l.Streak)
	case l.Streak < 0:
		streak = fmt.Sprintf("%d lost", -l.Streak)
	}
	return Lines(
		fmt.Sprintf("played %d · won %d · lost %d · win rate %s · assisted wins %d", l.Played(), l.Won, l.Lost, rate, l.AssistedWins),
		when(l.FewestMoves > 0, fmt.Sprintf("high score %d · fewest moves %d", l.HighScore, l.FewestMoves)),
		fmt.Sprintf("current streak %s · longest winning %d · longest losing %d", streak, l.LongestWinning, l.LongestLosing))
}

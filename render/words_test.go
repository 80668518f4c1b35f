package render

import (
	"bytes"
	"fmt"
	"strconv"
	"testing"
	"time"

	"spiderbot/engine"
)

// The words that the tests draw with.
var (
	sampleWords = &Words{
		Title: "SPIDER", Subtitle: "SOLITAIRE", Score: "Score", Moves: "Moves", Victory: "Victory!", Number: strconv.Itoa,
		Column: func(c engine.Column) string { return c.String() + ":" },
		Empty:  "empty",
		Hidden: func(cards int) string { return strconv.Itoa(cards) + " hidden" },
		Progress: func(dealsLeft, runs int) string {
			return fmt.Sprintf("Deals left: %d. Runs: %d of %d.", dealsLeft, runs, engine.RunsToWin)
		},
	}

	sampleStatsWords = &StatsWords{
		DailyStreak: "Daily streak", Best: "Best", Level: engine.Difficulty.String,
		Played: "Played", Won: "Won", Lost: "Lost", Unfinished: "Unfinished",
		HighScore: "High score", FewestMoves: "Fewest moves", Streak: "Streak",
		LongestWinning: "Longest winning", LongestLosing: "Longest losing", AssistedWins: "Assisted wins",
		UnderRate: "won", RecentScores: "Recent scores", NoScores: "No scores yet", WonKey: "won", LostKey: "lost",
		BestTime: "Best time", AverageScore: "Average score", Accuracy: "Accuracy", HintlessWins: "Wins without hints",
		PuzzlesSolved: "Puzzles solved", FirstTry: "At the first try", FirstTriesInARow: "First tries in a row",
		WithBest:   func(now, best int) string { return strconv.Itoa(now) + " (best " + strconv.Itoa(best) + ")" },
		Clock:      func(d time.Duration) string { return time.Time{}.Add(d).Format("4:05") },
		Number:     strconv.Itoa,
		Percent:    func(n int) string { return strconv.Itoa(n) + "%" },
		WonInARow:  func(games int) string { return strconv.Itoa(games) + " won" },
		LostInARow: func(games int) string { return strconv.Itoa(games) + " lost" },
	}
)

func TestTheFontHasAccentsAndCyrillic(t *testing.T) {
	for _, r := range "áàâãäçéèêëíîïñóôõöœúùûüßÀÉÊÄÖÜ¡¿º’«»„“—\u00a0\u202fАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюя" {
		if _, ok := loadGlyph(r); !ok {
			t.Errorf("no glyph for %q", r)
		}
	}
}

func TestLargeWordsAreDrawnAndFewAreKept(t *testing.T) {
	game := wonGame(t, engine.Beginner)
	won := game[len(game)-1]
	before := encoded(t, won, Style{})
	for i := range 2 {
		words := *sampleWords
		words.Victory = fmt.Sprint("Победа ", i)
		won.Words = &words
		picture := encoded(t, won, Style{})
		if bytes.Equal(picture, before) {
			t.Fatalf("%q is not drawn", words.Victory)
		}
		before = picture
	}
	for i := range mostLettered + 2 {
		letteredSprite(lettering{victory: strconv.Itoa(i)}, func() *sprite { return new(sprite) })
	}
	if lettered.Len() > mostLettered {
		t.Errorf("%d are kept", lettered.Len())
	}
}

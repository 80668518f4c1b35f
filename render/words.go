package render

import (
	"fmt"
	"strconv"

	"spiderbot/engine"
)

// Words are what a table says, as a picture and as text, in one language. Every
// field must be set. A nil *Words is English.
type Words struct {
	Title, Subtitle string // the game's name, on a table that is as it was dealt
	Score, Moves    string
	Victory         string
	Number          func(int) string

	Empty    string                           // of a column
	Hidden   func(cards int) string           // such as "5 hidden"
	Progress func(dealsLeft, runs int) string // the sentences that end a text
}

var englishWords = Words{
	Title: "SPIDER", Subtitle: "SOLITAIRE", Score: "Score", Moves: "Moves", Victory: "Victory!", Number: strconv.Itoa,
	Empty:  "empty",
	Hidden: func(cards int) string { return strconv.Itoa(cards) + " hidden" },
	Progress: func(dealsLeft, runs int) string {
		return fmt.Sprintf("Deals left: %d. Runs: %d of %d.", dealsLeft, runs, engine.RunsToWin)
	},
}

func (w *Words) orEnglish() *Words {
	if w == nil {
		return &englishWords
	}
	return w
}

// StatsWords are the labels of the statistics card, in one language. Every field
// must be set. A nil *StatsWords is English.
type StatsWords struct {
	DailyStreak, Best             string
	Level                         func(engine.Difficulty) string
	Played, Won, Lost, Unfinished string
	HighScore, FewestMoves        string
	Streak                        string
	LongestWinning, LongestLosing string
	AssistedWins                  string
	UnderRate                     string // in the ring, under the win rate
	RecentScores, NoScores        string
	WonKey, LostKey               string // name the colours of the chart

	Number, Percent       func(int) string
	WonInARow, LostInARow func(games int) string
}

var englishStatsWords = StatsWords{
	DailyStreak: "Daily streak", Best: "Best", Level: engine.Difficulty.String,
	Played: "Played", Won: "Won", Lost: "Lost", Unfinished: "Unfinished",
	HighScore: "High score", FewestMoves: "Fewest moves", Streak: "Streak",
	LongestWinning: "Longest winning", LongestLosing: "Longest losing", AssistedWins: "Assisted wins",
	UnderRate: "won", RecentScores: "Recent scores", NoScores: "No scores yet", WonKey: "won", LostKey: "lost",
	Number:     strconv.Itoa,
	Percent:    func(n int) string { return strconv.Itoa(n) + "%" },
	WonInARow:  func(games int) string { return strconv.Itoa(games) + " won" },
	LostInARow: func(games int) string { return strconv.Itoa(games) + " lost" },
}

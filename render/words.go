package render

import (
	"errors"
	"time"

	"spiderbot/engine"
)

var errNoWords = errors.New("the picture was given no words")

// Words are what a table says, as a picture and as text, in one language. Every
// field must be set.
type Words struct {
	Title, Subtitle string // the game's name, on a table that is as it was dealt
	Score, Moves    string
	Victory         string
	Number          func(int) string

	Column   func(engine.Column) string       // heads its cards, such as "a:"
	Empty    string                           // of a column
	Hidden   func(cards int) string           // such as "5 hidden"
	Progress func(dealsLeft, runs int) string // the sentences that end a text
}

// StatsWords are the labels of the statistics card, in one language. Every field
// must be set.
type StatsWords struct {
	DailyStreak, Best             string
	Level                         func(engine.Difficulty) string
	Played, Won, Lost, Unfinished string
	HighScore, FewestMoves        string
	Streak                        string
	LongestWinning, LongestLosing string
	AssistedWins, HintlessWins    string
	BestTime, AverageScore        string
	UnderRate                     string // in the ring, under the win rate
	Accuracy                      string
	RecentScores, NoScores        string
	WonKey, LostKey               string // name the colours of the chart

	PuzzlesSolved, FirstTry, FirstTriesInARow string

	WithBest              func(now, best int) string
	Number, Percent       func(int) string
	Clock                 func(time.Duration) string
	WonInARow, LostInARow func(games int) string
}

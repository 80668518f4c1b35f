package say

import (
	"spiderbot/engine"
	"spiderbot/render"
)

// TableWords are the words of a table's picture, alt text and text board.
func (p Printer) TableWords() *render.Words {
	return &render.Words{
		Title: p.text("picture.title", "SPIDER"), Subtitle: p.text("picture.subtitle", "SOLITAIRE"),
		Score: p.text("picture.score", "Score"), Moves: p.text("picture.moves", "Moves"), Victory: p.text("picture.victory", "Victory!"),
		Number: p.number,
		Column: p.column,
		Empty:  p.text("alt.empty", "empty"),
		Hidden: func(cards int) string { return p.plural("alt.hidden", cards, "{{.Count}} hidden", "{{.Count}} hidden") },
		Progress: func(dealsLeft, runs int) string {
			return p.text("alt.progress", "Deals left: {{.Deals}}. Runs: {{.Runs}} of 8.", "Deals", p.number(dealsLeft), "Runs", p.number(runs))
		},
	}
}

// StatsWords are the labels of the statistics card.
func (p Printer) StatsWords() *render.StatsWords {
	return &render.StatsWords{
		DailyStreak:    p.text("card.dailyStreak", "Daily streak"),
		Best:           p.text("card.best", "Best"),
		Level:          p.Level,
		Played:         p.text("card.played", "Played"),
		Won:            p.text("card.won", "Won"),
		Lost:           p.text("card.lost", "Lost"),
		Unfinished:     p.text("card.unfinished", "Unfinished"),
		HighScore:      p.text("card.highScore", "High score"),
		FewestMoves:    p.text("card.fewestMoves", "Fewest moves"),
		Streak:         p.text("card.streak", "Streak"),
		LongestWinning: p.text("card.longestWinning", "Longest winning"),
		LongestLosing:  p.text("card.longestLosing", "Longest losing"),
		AssistedWins:   p.text("card.assistedWins", "Assisted wins"),
		HintlessWins:   p.text("card.hintlessWins", "Wins without hints"),
		BestTime:       p.text("card.bestTime", "Best time"),
		AverageScore:   p.text("card.averageScore", "Average score"),
		Clock:          clock,
		UnderRate:      p.text("card.underRate", "won"),
		RecentScores:   p.text("card.recentScores", "Recent scores"),
		NoScores:       p.text("card.noScores", "No scores yet"),
		WonKey:         p.text("card.wonKey", "won"),
		LostKey:        p.text("card.lostKey", "lost"),
		Number:         p.number,
		Percent:        p.percent,
		Accuracy:       p.text("card.accuracy", "Accuracy"),
		WonInARow:      func(games int) string { return p.plural("card.wonInARow", games, "{{.Count}} won", "{{.Count}} won") },
		LostInARow: func(games int) string {
			return p.plural("card.lostInARow", games, "{{.Count}} lost", "{{.Count}} lost")
		},
		PuzzlesSolved:    p.text("card.puzzlesSolved", "Puzzles solved"),
		FirstTry:         p.text("card.firstTry", "At the first try"),
		FirstTriesInARow: p.text("card.firstTriesInARow", "First tries in a row"),
		WithBest: func(now, best int) string {
			return p.text("card.withBest", "{{.Number}} (best {{.Best}})", "Number", p.number(now), "Best", p.number(best))
		},
	}
}

// column heads the list of a column's cards.
func (p Printer) column(c engine.Column) string {
	return p.text("alt.column", "{{.Column}}:", "Column", c.String())
}

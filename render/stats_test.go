package render

import (
	"bytes"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/engine"
)

// sampleStats is an invented player's record.
func sampleStats() Stats {
	games := func(scores ...int) []Outcome {
		var recent []Outcome
		for _, score := range scores {
			recent = append(recent, Outcome{Score: score, Won: score > 1000})
		}
		return recent
	}
	return Stats{Words: sampleStatsWords, Title: "Your statistics", DailyStreak: 12, BestDailyStreak: 31, Puzzles: PuzzleStats{32, 20, 2, 4}, Levels: []LevelStats{
		{
			Difficulty: engine.Beginner, Played: 64, Won: 55, Lost: 7, AssistedWins: 2, HasRecord: true, HighScore: 1204, FewestMoves: 96,
			Streak: 9, LongestWinning: 17, LongestLosing: 2, BestTime: 252 * time.Second, AverageScore: 1094, HasAverage: true, HintlessWins: 41, Accuracies: []int{84, 90, 88, 93, 95},
			Recent: games(1090, 1122, 610, 1105, 1140, 1131, 1158, 480, 702, 1149, 1166, 1120, 1171, 1163, 1180, 1152, 1175, 1188, 1160, 1179, 655, 1183, 1170, 1192, 1204, 1177, 1190, 1186, 1198, 1191),
		},
		{
			Difficulty: engine.Intermediate, Played: 18, Won: 9, Lost: 8, AssistedWins: 1, HasRecord: true, HighScore: 1168, FewestMoves: 132,
			Streak: 3, LongestWinning: 3, LongestLosing: 3, BestTime: 587 * time.Second, AverageScore: 871, HasAverage: true, HintlessWins: 4, Accuracies: []int{66, 74, 71, 79, 78, 84, 82, 88},
			Recent: games(410, 530, 395, 1062, 620, 1101, 1088, 470, 705, 1130, 560, 1124, 1147, 640, 1139, 1168, 1155),
		},
		{
			Difficulty: engine.Advanced, Played: 7, Won: 1, Lost: 6, HasRecord: true, HighScore: 1034, FewestMoves: 266,
			Streak: -2, LongestWinning: 1, LongestLosing: 4, BestTime: 1624 * time.Second, AverageScore: 451, HasAverage: true,
			Recent: games(420, 310, -85, 505, 1034, 380, 590),
		},
	}}
}

func statsCard(t *testing.T, s Stats) *image.Paletted {
	t.Helper()
	s.Words = sampleStatsWords
	file, err := StatsCard(s, Style{})
	if err != nil || len(file) > pngLimit {
		t.Fatalf("%d bytes: %v", len(file), err)
	}
	return decoded(t, file)
}

func TestWinRate(t *testing.T) {
	for _, test := range []struct {
		won, lost int
		want      string
	}{{0, 0, "-"}, {0, 4, "0%"}, {4, 0, "100%"}, {2, 1, "67%"}, {999, 1, "99%"}, {1, 999, "1%"}} {
		if got := sampleStatsWords.winRate(test.won, test.lost); got != test.want {
			t.Errorf("%d won and %d lost is %s, want %s", test.won, test.lost, got, test.want)
		}
	}
}

func TestMissingLevelsAndRecordsShowAsNone(t *testing.T) {
	vague := Stats{Levels: []LevelStats{{Difficulty: engine.Advanced, HighScore: 1200, FewestMoves: 100}, {Difficulty: 3, Won: 5}}}
	if !bytes.Equal(statsCard(t, vague).Pix, statsCard(t, Stats{}).Pix) {
		t.Error("the card shows a record that was not set, or a difficulty that does not exist")
	}
}

func TestTheChartKeepsAnyScoreInItsPanel(t *testing.T) {
	recent := append(slices.Repeat([]Outcome{{Score: 1200, Won: true}}, 40), Outcome{Score: -4000}, Outcome{Score: 9000, Won: true})
	picture := statsCard(t, Stats{Title: strings.Repeat("long ", 50), DailyStreak: math.MaxInt32, Levels: []LevelStats{
		{Difficulty: engine.Intermediate, Played: math.MaxInt32, Recent: recent},
	}})
	theme := &themes[0]
	chart := image.Rect(chartLeft, chartTop, panelRight, chartTop+chartHeight).Add(image.Pt(2*panelGap+panelWidth, panelTop))
	newest := image.Rect(chart.Max.X-8, chart.Min.Y, chart.Max.X, chart.Min.Y+1)
	lowest := image.Rect(chart.Max.X-17, chart.Max.Y-1, chart.Max.X-8, chart.Max.Y)
	if countColour(picture, newest, theme.inks[blue]) == 0 || countColour(picture, lowest, theme.lossBar()) == 0 {
		t.Error("the two newest scores do not span the chart at its right")
	}
	if below := image.Rect(0, chart.Max.Y, width, statsHeight); countColour(picture, below, theme.lossBar()) > 0 {
		t.Error("a bar leaves the chart")
	}
}

func TestPuzzlesTakeThePlaceOfThreeEmptyPanels(t *testing.T) {
	for name, s := range map[string]Stats{"with games": sampleStats(), "without": {Puzzles: PuzzleStats{Solved: 29}}} {
		picture := statsCard(t, s)
		if countColour(picture, picture.Rect, pink) < sheetWidth*puzzlesHeight/2 {
			t.Errorf("%s: the puzzles have no panel", name)
		}
		if panels := picture.Rect.Dy() > statsHeight; panels != (len(s.Levels) > 0) {
			t.Errorf("%s: the card is %d high", name, picture.Rect.Dy())
		}
	}
}

func TestOnlyReviewedGamesMakeThePanelsTaller(t *testing.T) {
	level := LevelStats{Difficulty: engine.Advanced, Played: 1, Lost: 1}
	plain := statsCard(t, Stats{Levels: []LevelStats{level}})
	level.Accuracies = []int{1, 100}
	rising := statsCard(t, Stats{Levels: []LevelStats{level}})
	level.Accuracies = []int{100, 1}
	falling := statsCard(t, Stats{Levels: []LevelStats{level}})
	if rising.Rect.Dy() != plain.Rect.Dy()+trendHeight || bytes.Equal(rising.Pix, falling.Pix) {
		t.Errorf("the card grows from %v to %v, or does not show the order", plain.Rect, rising.Rect)
	}
}

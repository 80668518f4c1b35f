package render

import (
	"image"
	"math"
	"slices"
	"time"

	"spiderbot/engine"
)

// Stats is what the statistics card shows.
type Stats struct {
	Title                        string // never a player's name
	DailyStreak, BestDailyStreak int
	Levels                       []LevelStats
	Puzzles                      PuzzleStats
	Words                        *StatsWords
}

// PuzzleStats is a player's record in puzzles. Its streaks count those solved at the first try.
type PuzzleStats struct{ Solved, FirstTry, Streak, BestStreak int }

// LevelStats is a player's record at one difficulty.
type LevelStats struct {
	Difficulty                      engine.Difficulty
	Played, Won, Lost, AssistedWins int
	Unfinished                      int // counts against the win rate
	HighScore, FewestMoves          int // meaningful only if HasRecord
	HasRecord                       bool
	BestTime                        time.Duration // zero if there is none
	AverageScore                    int           // meaningful only if HasAverage
	HasAverage                      bool
	HintlessWins                    int
	Streak                          int // current: wins above zero, losses below
	LongestWinning, LongestLosing   int
	Recent                          []Outcome // oldest first, at most 30
	Accuracies                      []int     // of reviewed games, in percent, oldest first
}

// Outcome is how one game ended.
type Outcome struct {
	Score    int // may be negative
	Won      bool
	Assisted bool // a win with the solver's help, which is drawn apart
}

// The measures of the statistics card, which has a panel for each difficulty.
const (
	statsHeight             = 800
	panelWidth, panelHeight = 348, 690
	panelGap                = 14
	panelTop                = railHeight + 16
	panelMargin             = 18
	panelRight              = panelWidth - panelMargin

	puzzlesHeight = 124

	chartTop, chartHeight = 568, 102
	chartLeft             = 76
	chartGames            = 30
	perfectScore          = 1300
)

// StatsCard draws a player's statistics, 1100×800, with a panel for each of the
// three difficulties. One that is missing from Levels has no games. Reviewed games
// make the panels taller. Solved puzzles add a panel below, which is the only one for a player who has no games at all.
func StatsCard(s Stats, style Style) ([]byte, error) {
	if s.Words == nil {
		return nil, errNoWords
	}
	k := kitFor(style.Felt)
	trend := 0
	floor, reviewed := s.trendFloor()
	if reviewed {
		trend = trendHeight
	}
	shown, puzzlesTop, height := engine.Difficulties(), statsHeight+trend, statsHeight+trend
	if s.Puzzles.Solved > 0 {
		height += puzzlesHeight + panelGap
	}
	if s.Puzzles.Solved > 0 && !slices.ContainsFunc(s.Levels, func(l LevelStats) bool { return l.Played > 0 || l.HasRecord }) {
		shown, puzzlesTop, height = nil, panelTop, panelTop+2*puzzlesHeight+panelGap
	}
	c := newCanvas(k.colours, height)
	defer c.release()
	p := picture{c, k, height}
	p.felt()
	// The card is asked for seldom, so its sprites are painted and thrown away.
	p.place(newSprite(image.Rect(0, 0, width, railHeight), func(p pen) { paintStatsHeading(p, k.theme, s) }), 0, 0)
	for i, difficulty := range shown {
		level := s.level(difficulty)
		panel := newSprite(image.Rect(0, 0, panelWidth, panelHeight+trend+4), func(p pen) {
			panel := statsPanel{p, k.theme, level, s.Words, float64(panelHeight + trend)}
			if panel.paint(style.Deck.inks(difficulty)); reviewed {
				panel.paintTrend(floor)
			}
		})
		p.place(panel, panelGap+i*(panelWidth+panelGap), panelTop)
	}
	if s.Puzzles.Solved > 0 {
		tall := height - puzzlesTop - panelGap
		p.place(newSprite(image.Rect(0, 0, sheetWidth, tall), func(p pen) { paintPuzzles(p, k.theme, s, float64(tall)) }), panelGap, puzzlesTop)
	}
	return c.png(true)
}

// paintPuzzles paints the puzzles' panel, in the colour that they have in the calendar. Its figures grow with its height.
func paintPuzzles(p pen, t *theme, s Stats, height float64) {
	const left, pitch = 140, (sheetWidth - 150) / 3
	w, z, ink, size := s.Words, s.Puzzles, t.inks[black], 16+height/4
	p.box(0, 0, sheetWidth, height, 16, pink)
	p.at(70, height/2+8, 2.8, func() { p.jigsawPiece(ink) })
	for i, figure := range [][2]string{
		{w.Number(z.Solved), w.PuzzlesSolved}, {w.Number(z.FirstTry), w.FirstTry}, {w.WithBest(z.Streak, z.BestStreak), w.FirstTriesInARow},
	} {
		x, y := left+pitch*(float64(i)+0.5), height/2+size/2-22
		p.fitted(figure[0], x, y, size, pitch-24, centred, ink)
		p.fitted(figure[1], x, y+44, 24, pitch-16, centred, ink)
	}
}

func (s Stats) level(difficulty engine.Difficulty) LevelStats {
	for _, level := range s.Levels {
		if level.Difficulty == difficulty {
			return level
		}
	}
	return LevelStats{Difficulty: difficulty}
}

func paintStatsHeading(p pen, t *theme, s Stats) {
	x := float64(width - panelGap - 6)
	write := func(text string, size, gap float64, c rgb) {
		size = fittedSize(text, size, 240)
		p.text(text, x, 53, size, fromRight, c)
		x -= textWidth(text, size) + gap
	}
	write(s.Words.Number(s.BestDailyStreak), 28, 10, white)
	write(s.Words.Best, 20, 26, t.soft())
	write(s.Words.Number(s.DailyStreak), 28, 10, gold)
	write(s.Words.DailyStreak, 20, 26, t.soft())
	p.spider(44, 39, 52, gold)
	p.fitted(clipText(s.Title, 20, x-84), 84, 53, 28, x-84, fromLeft, white)
}

// statsPanel paints one difficulty's figures.
type statsPanel struct {
	pen
	*theme
	LevelStats
	words  *StatsWords
	height float64
}

// grey returns the black ink at that many eighths of its strength, which are
// the steps that the palette has.
func (p statsPanel) grey(eighths float64) rgb { return p.paper.mix(p.inks[black], eighths/8) }

func (p statsPanel) paint(suitInks [suits]ink) {
	p.box(0, 4, panelWidth, p.height, 16, p.deep)
	p.paintBlank(p.pen, panelWidth, p.height, 16)
	w, count := p.words, int(p.Difficulty)
	p.fitted(w.Level(p.Difficulty), panelMargin, 45, 25, float64(panelRight-panelMargin-28*count-4), fromLeft, p.inks[black])
	for suit := range count {
		p.pip(engine.Suit(suit), float64(panelRight-12-28*(count-1-suit)), 33, 26, p.inks[suitInks[suit]])
	}

	p.paintWinRate()
	counts := [][2]string{{w.Played, w.Number(p.Played)}, {w.Won, w.Number(p.Won)}, {w.Lost, w.Number(p.Lost)}}
	top, pitch := 100, 38
	if p.Unfinished > 0 {
		counts, top, pitch = append(counts, [2]string{w.Unfinished, w.Number(p.Unfinished)}), 90, 32
	}
	for i, row := range counts {
		p.row(row[0], row[1], 170, float64(top+pitch*i))
	}

	highScore, fewestMoves, bestTime, average := "-", "-", "-", "-"
	if p.BestTime > 0 {
		bestTime = w.Clock(p.BestTime)
	}
	if p.HasAverage {
		average = w.Number(p.AverageScore)
	}
	if p.HasRecord {
		highScore, fewestMoves = w.Number(p.HighScore), w.Number(p.FewestMoves)
	}
	for i, row := range [][2]string{
		{w.HighScore, highScore},
		{w.AverageScore, average},
		{w.FewestMoves, fewestMoves},
		{w.BestTime, bestTime},
		{w.Streak, w.streak(p.Streak)},
		{w.LongestWinning, w.Number(p.LongestWinning)},
		{w.LongestLosing, w.Number(p.LongestLosing)},
		{w.HintlessWins, w.Number(p.HintlessWins)},
		{w.AssistedWins, w.Number(p.AssistedWins)},
	} {
		p.row(row[0], row[1], panelMargin, float64(236+35*i))
	}
	p.box(panelMargin, 529, panelRight-panelMargin, 2, 0, p.grey(1))
	p.paintChart()
}

func (w *StatsWords) streak(n int) string {
	switch {
	case n > 0:
		return w.WonInARow(n)
	case n < 0:
		return w.LostInARow(-n)
	}
	return "-"
}

// row writes a label and its value. A long label shrinks to leave the value a
// third of the row, and the value shrinks to what is left.
func (p statsPanel) row(label, value string, x, y float64) {
	const gap, valueSize = 8, 23
	room := panelRight - x - gap
	labelSize := fittedSize(label, 19, room-min(textWidth(value, valueSize), room/3))
	p.text(label, x, y, labelSize, fromLeft, p.grey(6))
	p.fitted(value, panelRight, y, valueSize, room-textWidth(label, labelSize), fromRight, p.inks[black])
}

// winRate returns the percentage as it is printed. It rounds to neither 0 nor
// 100 unless that is exact.
func (w *StatsWords) winRate(won, lost int) string {
	if won+lost <= 0 {
		return "-"
	}
	percent := int(math.Round(100 * float64(won) / float64(won+lost)))
	if won > 0 && lost > 0 {
		percent = min(max(percent, 1), 99)
	}
	return w.Percent(percent)
}

func (p statsPanel) paintWinRate() {
	const x, y, outer, inner = 84, 132, 68, 55
	p.disc(x, y, outer, p.grey(1))
	if p.Won > 0 {
		share := float64(p.Won) / float64(p.Won+max(p.Lost+p.Unfinished, 0))
		p.MoveTo(x, y)
		p.DrawArc(x, y, outer, -math.Pi/2, (2*share-0.5)*math.Pi)
		p.fill(p.inks[blue])
	}
	p.disc(x, y, inner, p.paper)
	rate := p.words.winRate(p.Won, p.Lost+p.Unfinished)
	p.text(rate, x, y+6, min(29, 94/textWidth(rate, 1)), centred, p.inks[black])
	p.fitted(p.words.UnderRate, x, y+33, 17, 78, centred, p.grey(6))
}

func (t *theme) lossBar() rgb { return t.paper.mix(t.inks[red], 0.5) }

// paintKey heads the chart, and names its colours.
func (p statsPanel) paintKey() {
	const y, gaps = 559, 24
	w := p.words
	size := fittedSize(w.RecentScores+w.WonKey+w.LostKey, 17, panelRight-panelMargin-gaps)
	p.text(w.RecentScores, panelMargin, y, size, fromLeft, p.grey(6))
	p.text(w.WonKey, panelRight-max(54, textWidth(w.LostKey, size)+10), y, size, fromRight, p.inks[blue])
	p.text(w.LostKey, panelRight, y, size, fromRight, p.inks[red])
}

// paintChart draws the recent scores as bars from zero, the newest at the
// right. A win's bar is also darker, for those who cannot tell the hues apart.
// An assisted win's is hollow.
func (p statsPanel) paintChart() {
	recent := p.Recent[max(len(p.Recent)-chartGames, 0):]
	if len(recent) == 0 {
		p.spider(panelWidth/2, 592, 72, p.grey(2))
		p.box(panelWidth/2-1, 530, 2, 44, 0, p.grey(2))
		p.fitted(p.words.NoScores, panelWidth/2, 664, 19, panelRight-panelMargin, centred, p.grey(6))
		return
	}
	p.paintKey()

	low, high := 0.0, float64(perfectScore)
	for _, game := range recent {
		low, high = min(low, float64(game.Score)), max(high, float64(game.Score))
	}
	level := func(score int) float64 {
		return math.Round(chartTop + chartHeight*(high-float64(score))/(high-low))
	}
	// Far below zero the two lines would be too close to name both.
	for _, score := range []int{0, 1000} {
		p.box(chartLeft, level(score), panelRight-chartLeft, 2, 0, p.grey(2))
		if score == 0 || level(0)-level(score) > 24 {
			p.fitted(p.words.Number(score), chartLeft-6, level(score)+7, 15, chartLeft-12, fromRight, p.grey(6))
		}
	}
	pitch := float64(panelRight-chartLeft) / float64(max(len(recent), 10))
	for i, game := range recent {
		c := p.lossBar()
		if game.Won {
			c = p.inks[blue]
		}
		top, bottom := min(level(game.Score), level(0)-2), max(level(game.Score), level(0))
		left, wide := chartLeft+math.Round(pitch*float64(i))+1, math.Round(pitch*0.75)
		p.box(left, top, wide, bottom-top, 0, c)
		if game.Won && game.Assisted {
			p.box(left+2, top+2, wide-4, max(bottom-top-4, 0), 0, p.paper)
		}
	}
}

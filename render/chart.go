package render

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"spiderbot/engine"
)

// Chart is a game's chance of winning, from one action to the next.
type Chart struct {
	Decisions  []ChartDecision
	Moves      []int // as the board counted them, before each action and at the end
	Difficulty engine.Difficulty
	Words      ChartWords
}

// ChartDecision is a stretch of a game that ends with new cards, or with the game.
type ChartDecision struct {
	Actions       int
	Before, After float64 // from 0 to 1
	Deal          int     // which deal it ends in, from 1, or 0
	Mistake       bool
	Number        int         // of a mistake that has a page, from 1
	Swing         bool        // the luck that follows it is worth a mark
	Turned        engine.Card // what brought that luck, unless a deal did
}

// ChartWords are a chart's title, the name of its lower axis, and its key.
type ChartWords struct {
	Title, Moves, Mistake, Lucky, Unlucky, Deal string
	Percent                                     func(int) string
}

// The measures of the plot on its sheet.
const (
	plotLeft, plotRight = 130, sheetWidth - 44
	plotTop, plotBottom = 116, sheetHeight - 96
	plotText            = 24
	markRadius          = 23
)

// ChartPNG draws a chart, 1100×700.
func ChartPNG(c Chart, style Style) ([]byte, error) {
	actions := 0
	for _, d := range c.Decisions {
		actions += d.Actions
	}
	if len(c.Decisions) == 0 || len(c.Moves) != actions+1 {
		return nil, errors.New("a chart needs a decision, and a count of moves for each table")
	}
	// Stopping takes no action, and still needs some room.
	p := plot{Chart: c, suitInks: style.Deck.inks(c.Difficulty), least: max(float64(actions)/40, 1)}
	p.actions = float64(actions)
	if c.Decisions[len(c.Decisions)-1].Actions == 0 {
		p.actions += p.least
	}
	return sheetPNG(c.Words.Title, usualHeight, style, func(pen pen, t *theme) {
		p.pen, p.theme = pen, t
		p.paint()
	})
}

type plot struct {
	pen
	*theme
	Chart
	suitInks [suits]ink
	actions  float64 // at the right edge
	least    float64 // the actions that stopping stands for
}

func (p plot) x(actions float64) float64 { return plotLeft + (plotRight-plotLeft)*actions/p.actions }

func (plot) y(chance float64) float64 { return plotBottom - (plotBottom-plotTop)*chance }

func (p plot) grey(eighths float64) rgb { return p.paper.mix(p.inks[black], eighths/8) }

// stretch is where a decision lies on the plot. Its cost runs from the first
// point to the second, and the luck that follows from there to the third.
type stretch struct {
	ChartDecision
	x, y [3]float64
}

func (p plot) stretches() (list []stretch) {
	from := 0.0
	for i, d := range p.Decisions {
		s, to := stretch{ChartDecision: d}, from+float64(d.Actions)
		if i == len(p.Decisions)-1 {
			s.x = [3]float64{p.x(from), plotRight, plotRight}
			s.y = [3]float64{p.y(d.Before), p.y(d.After), p.y(d.After)}
		} else {
			s.x = [3]float64{p.x(from), p.x(to - 0.5), p.x(to)}
			s.y = [3]float64{p.y(d.Before), p.y(d.After), p.y(p.Decisions[i+1].Before)}
		}
		list, from = append(list, s), to
	}
	return list
}

func (p plot) paint() {
	p.paintBlank(p.pen, sheetWidth, sheetHeight, 16)
	stretches := p.stretches()
	trace := func() {
		for _, s := range stretches {
			for i := range s.x {
				p.LineTo(s.x[i], s.y[i])
			}
		}
	}
	p.MoveTo(plotLeft, plotBottom)
	trace()
	p.LineTo(plotRight, plotBottom)
	p.fill(p.toned(p.paper, cool))
	p.axes()
	free := 0.0 // where there is room for the next deal's number
	for _, s := range stretches {
		if s.Deal > 0 {
			p.dealMark(s.x[1], plotTop, plotBottom-plotTop)
		}
		if s.Deal > 0 && s.x[1] >= free {
			p.text(strconv.Itoa(s.Deal), s.x[1], plotTop-12, 18, centred, p.grey(5))
			free = s.x[1] + 20
		}
	}
	trace()
	p.stroke(p.inks[blue], 6)
	p.marks(stretches)
	p.key()
}

func (p plot) axes() {
	for percent := 0; percent <= 100; percent += 50 {
		y := p.y(float64(percent) / 100)
		p.box(plotLeft, y-1, plotRight-plotLeft, 2, 0, p.grey(2))
		p.text(p.Words.Percent(percent), plotLeft-20, y+plotText/2, plotText, fromRight, p.grey(6))
	}
	step := 1000
	for _, finer := range []int{500, 200, 100, 50, 20, 10, 5, 2, 1} {
		if p.Moves[len(p.Moves)-1]/finer <= 8 {
			step = finer
		}
	}
	// Undos count as moves and take no room, so round numbers may crowd.
	next, free := 0, 0.0
	for at, moves := range p.Moves {
		if x := p.x(float64(at)); moves >= next && x >= free {
			p.text(strconv.Itoa(moves), x, plotBottom+46, plotText, centred, p.grey(6))
			next, free = (moves/step+1)*step, x+90
		}
	}
	p.text(p.Words.Moves, (plotLeft+plotRight)/2, plotBottom+82, plotText, centred, p.grey(6))
}

// marks colours the falls that were mistakes and the swings of luck, and labels them.
func (p plot) marks(stretches []stretch) {
	for _, s := range stretches {
		if s.Mistake {
			p.lines(s.x[0], s.y[0], s.x[1], s.y[1])
			p.stroke(orange, 12)
		}
	}
	var taken [][2]float64
	// place finds room for a mark at its point, or straight above or below it.
	place := func(x, y float64) (float64, float64) {
		const apart = 2*markRadius + 4
		at := y
		for _, steps := range []float64{0, 1, -1, 2, -2, 3, -3} {
			crowded := func(t [2]float64) bool { return math.Hypot(x-t[0], y+steps*apart-t[1]) < apart }
			if level := y + steps*apart; level >= plotTop && level <= plotBottom && !slices.ContainsFunc(taken, crowded) {
				at = level
				break
			}
		}
		taken = append(taken, [2]float64{x, at})
		return x, at
	}
	for _, s := range stretches {
		if s.Number > 0 {
			x, y := place((s.x[0]+s.x[1])/2, (s.y[0]+s.y[1])/2)
			p.mistakeMark(x, y, markRadius)
			p.text(strconv.Itoa(s.Number), x, y+14, 28, centred, p.inks[black])
		}
	}
	for _, s := range stretches {
		if s.Swing {
			x, y := place((s.x[1]+s.x[2])/2, (s.y[1]+s.y[2])/2)
			p.luckMark(x, y, s.y[2] < s.y[1])
			p.nameCard(s.Turned, x, y)
		}
	}
}

// nameCard writes a card, if there is one, beside its mark.
func (p plot) nameCard(card engine.Card, x, y float64) {
	if card == 0 {
		return
	}
	rank := card.Rank().String()
	wide := textWidth(rank, plotText) + 40
	if x += markRadius + 2; x+wide > plotRight {
		x -= 2*(markRadius+2) + wide
	}
	p.box(x, y-20, wide, 40, 8, p.paper)
	ink := p.inks[p.suitInks[card.Suit()]]
	p.text(rank, x+5, y+plotText/2, plotText, fromLeft, ink)
	p.pip(card.Suit(), x+wide-18, y, 26, ink)
}

func (p plot) mistakeMark(x, y, radius float64) {
	p.disc(x, y, radius+2, p.inks[black])
	p.disc(x, y, radius, orange)
}

func (p plot) luckMark(x, y float64, good bool) {
	up, c := 1.0, p.inks[teal]
	if !good {
		up, c = -1, p.inks[red]
	}
	triangle := func(size float64, c rgb) {
		p.lines(x, y-up*size, x+size*0.92, y+up*size*0.6, x-size*0.92, y+up*size*0.6)
		p.fill(c)
	}
	triangle(markRadius+6, p.paper)
	triangle(markRadius, c)
}

func (p plot) dealMark(x, top, height float64) {
	for y := 0.0; y < height; y += 16 {
		p.box(x-2, top+y, 4, min(9, height-y), 0, p.grey(3))
	}
}

// key names the marks in one line, whose text shrinks if a language needs more room.
func (p plot) key() {
	const y, left, markWidth, gap = 48, 44, 54, 30
	entries := []struct {
		name string
		mark func(x float64)
	}{
		{p.Words.Mistake, func(x float64) { p.mistakeMark(x+22, y, 16) }},
		{p.Words.Lucky, func(x float64) { p.luckMark(x+22, y+4, true) }},
		{p.Words.Unlucky, func(x float64) { p.luckMark(x+22, y-4, false) }},
		{p.Words.Deal, func(x float64) { p.dealMark(x+34, y-20, 41) }},
	}
	letters := 0.0
	for _, e := range entries {
		letters += textWidth(e.name, 1)
	}
	x, size := float64(left), min(26, float64(plotRight-left-len(entries)*(markWidth+gap))/letters)
	for _, e := range entries {
		e.mark(x)
		p.text(e.name, x+markWidth, y+size/2, size, fromLeft, p.inks[black])
		x += markWidth + textWidth(e.name, size) + gap
	}
}

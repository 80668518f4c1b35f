package render

import (
	"errors"
	"image"
	"strconv"
)

// Chart is the course of a game: how far from a win it stood, move by move.
type Chart struct {
	Own, Par []ChartPoint // Par may be empty
	Lost     bool         // no win was found after the move LostFrom
	LostFrom int
	Words    ChartWords
}

// ChartPoint is how a game stood after one action.
type ChartPoint struct {
	Moves, Distance int
	Dealt, Ran      bool // the action was a deal, or finished a run
}

// ChartWords are a chart's title, the name of its lower axis, and its key.
type ChartWords struct{ Title, Moves, Own, Par, Deal, Run, NoWin string }

// The measures of the chart's paper, and of the plot on it.
const (
	sheetWidth, sheetHeight = width - 2*panelGap, usualHeight - panelTop - panelGap
	plotLeft, plotRight     = 92, sheetWidth - 40
	plotTop, plotBottom     = 84, sheetHeight - 84
	plotText                = 22
	farthest                = 150 // no game is farther from a win than 140
)

// ChartPNG draws a chart, 1100×700.
func ChartPNG(c Chart, style Style) ([]byte, error) {
	if len(c.Own) == 0 {
		return nil, errors.New("a chart needs at least one point")
	}
	moves := max(c.Own[len(c.Own)-1].Moves, 10)
	if len(c.Par) > 0 {
		moves = max(moves, c.Par[len(c.Par)-1].Moves)
	}
	return sheetPNG(c.Words.Title, usualHeight, style, func(p pen, t *theme) { plot{p, t, c, moves}.paint() })
}

// sheetPNG draws a title on the felt, and has paint fill the sheet below it.
func sheetPNG(title string, height int, style Style, paint func(pen, *theme)) ([]byte, error) {
	k := kitFor(style.Felt)
	canvas := newCanvas(k.colours, height)
	defer canvas.release()
	p := picture{surface: canvas, kit: k, height: height}
	p.felt()
	p.heading(title, 52)
	p.place(newSprite(image.Rect(0, 0, sheetWidth, height-panelTop-panelGap), func(p pen) { paint(p, k.theme) }), panelGap, panelTop)
	return canvas.png(true)
}

// heading writes a line across the picture.
func (p picture) heading(text string, baseline int) {
	p.write(p.figure, clipText(text, p.figure.size, width-2*textLeft), textLeft, baseline, fromLeft)
}

type plot struct {
	pen
	*theme
	Chart
	moves int // at the right edge
}

func (p plot) x(moves int) float64 {
	return plotLeft + (plotRight-plotLeft)*float64(moves)/float64(p.moves)
}

func (plot) y(distance int) float64 {
	return plotBottom - (plotBottom-plotTop)*float64(distance)/farthest
}

func (p plot) grey(eighths float64) rgb { return p.paper.mix(p.inks[black], eighths/8) }

func (p plot) lostShade() rgb { return p.paper.mix(p.inks[red], 0.25) }

func (p plot) paint() {
	p.paintBlank(p.pen, sheetWidth, sheetHeight, 16)
	if p.Lost {
		left := min(p.x(p.LostFrom), plotRight)
		p.box(left, plotTop, plotRight-left+12, plotBottom-plotTop, 0, p.lostShade())
	}
	p.axes()
	for _, point := range p.Own {
		if point.Dealt {
			p.dealMark(p.x(point.Moves), plotTop, plotBottom-plotTop)
		}
	}
	p.curve(p.Par, p.grey(4), 4)
	p.curve(p.Own, p.inks[blue], 7)
	for _, point := range p.Own {
		if point.Ran {
			p.runMark(p.x(point.Moves), p.y(point.Distance))
		}
	}
	p.key()
}

func (p plot) axes() {
	for distance := 0; distance <= farthest; distance += 50 {
		p.box(plotLeft, p.y(distance)-1, plotRight-plotLeft, 2, 0, p.grey(2))
		p.text(strconv.Itoa(distance), plotLeft-14, p.y(distance)+plotText/2, plotText, fromRight, p.grey(6))
	}
	step := 1000
	for _, finer := range []int{500, 200, 100, 50, 20, 10, 5} {
		if p.moves/finer <= 8 {
			step = finer
		}
	}
	for moves := 0; moves <= p.moves; moves += step {
		p.text(strconv.Itoa(moves), p.x(moves), plotBottom+38, plotText, centred, p.grey(6))
	}
	p.text(p.Words.Moves, (plotLeft+plotRight)/2, plotBottom+72, plotText, centred, p.grey(6))
}

func (p plot) curve(points []ChartPoint, c rgb, thickness float64) {
	for _, point := range points {
		p.LineTo(p.x(point.Moves), p.y(point.Distance))
	}
	p.stroke(c, thickness)
}

func (p plot) dealMark(x, top, height float64) {
	for y := 0.0; y < height; y += 16 {
		p.box(x-2, top+y, 4, min(9, height-y), 0, p.inks[teal])
	}
}

func (p plot) runMark(x, y float64) {
	p.disc(x, y, 14, p.inks[black])
	p.disc(x, y, 11, gold)
}

// key names the marks in one line, whose text shrinks if a language needs more room.
func (p plot) key() {
	const y, markWidth, gap = 42, 46, 28
	type entry struct {
		name string
		mark func(x float64)
	}
	entries := []entry{
		{p.Words.Own, func(x float64) { p.box(x, y-4, 34, 7, 0, p.inks[blue]) }},
		{p.Words.Deal, func(x float64) { p.dealMark(x+24, y-20, 41) }},
		{p.Words.Run, func(x float64) { p.runMark(x+20, y) }},
	}
	if len(p.Par) > 0 {
		entries = append(entries, entry{p.Words.Par, func(x float64) { p.box(x, y-2, 34, 4, 0, p.grey(4)) }})
	}
	if p.Lost {
		entries = append(entries, entry{p.Words.NoWin, func(x float64) { p.box(x, y-17, 34, 34, 0, p.lostShade()) }})
	}
	letters := 0.0
	for _, e := range entries {
		letters += textWidth(e.name, 1)
	}
	x, size := float64(plotLeft), min(24, float64(plotRight-plotLeft-len(entries)*(markWidth+gap))/letters)
	for _, e := range entries {
		e.mark(x)
		p.text(e.name, x+markWidth, y+size/2, size, fromLeft, p.inks[black])
		x += markWidth + textWidth(e.name, size) + gap
	}
}

package render

import (
	"errors"
	"math"
)

// Activity is how many played on each of some days.
type Activity struct {
	Days  []ActivityDay // the oldest first
	Words ActivityWords
}

// ActivityDay is one bar.
type ActivityDay struct {
	Players, Returned int    // those who returned are among the players
	Label             string // is written from this bar on, and has the room of seven
}

// ActivityWords are the chart's title and its key.
type ActivityWords struct {
	Title, Returned, New string
	Number               func(int) string
}

// The measures of the chart. Its text can be read at a third of the size, as on a phone.
const (
	activityHeight      = 368
	activitySheet       = activityHeight - panelTop - panelGap
	barsLeft, barsRight = 120, sheetWidth - 24
	barsTop, barsBottom = 72, activitySheet - 52
	activityText        = 28
)

// ActivityPNG draws a bar for each day, 1100×368.
func ActivityPNG(a Activity, style Style) ([]byte, error) {
	switch {
	case a.Words.Number == nil:
		return nil, errNoWords
	case len(a.Days) == 0:
		return nil, errors.New("a chart needs at least one day")
	}
	return sheetPNG(a.Words.Title, activityHeight, style, func(p pen, t *theme) { bars{p, t, a}.paint() })
}

type bars struct {
	pen
	*theme
	Activity
}

func (b bars) grey(eighths float64) rgb { return b.paper.mix(b.inks[black], eighths/8) }

// newShade is lighter than the ink of those who returned, for readers who cannot tell hues apart.
func (b bars) newShade() rgb { return b.paper.mix(b.inks[blue], 0.5) }

// scale returns the top of the axis: a round number whose half is whole.
func (a Activity) scale() int {
	most := 0
	for _, day := range a.Days {
		most = max(most, day.Players)
	}
	for power := 1; ; power *= 10 {
		for _, step := range []int{2, 4, 6, 8, 10} {
			if step*power >= most {
				return step * power
			}
		}
	}
}

func (b bars) paint() {
	b.paintBlank(b.pen, sheetWidth, activitySheet, 16)
	top := b.scale()
	y := func(players int) float64 {
		return barsBottom - math.Ceil((barsBottom-barsTop)*float64(players)/float64(top))
	}
	for _, players := range []int{0, top / 2, top} {
		b.box(barsLeft, y(players), barsRight-barsLeft, 2, 0, b.grey(2))
		b.fitted(b.Words.Number(players), barsLeft-14, y(players)+activityText/2, activityText, barsLeft-24, fromRight, b.grey(6))
	}
	pitch := float64(barsRight-barsLeft) / float64(len(b.Days))
	for i, day := range b.Days {
		left, wide := barsLeft+math.Round(pitch*float64(i)), math.Round(pitch*0.75)
		b.box(left+4, y(day.Players), wide, barsBottom-y(day.Players), 0, b.newShade())
		b.box(left+4, y(day.Returned), wide, barsBottom-y(day.Returned), 0, b.inks[blue])
		if day.Label != "" {
			b.box(left, barsBottom, 2, 42, 0, b.grey(4))
			b.fitted(day.Label, left+10, barsBottom+39, activityText, 7*pitch-44, fromLeft, b.grey(6))
		}
	}
	b.key(barsLeft, b.Words.Returned, b.inks[blue])
	b.key((barsLeft+barsRight)/2, b.Words.New, b.newShade())
}

func (b bars) key(x float64, name string, c rgb) {
	b.box(x, 16, 34, 34, 0, c)
	b.fitted(name, x+48, 47, activityText, (barsRight-barsLeft)/2-68, fromLeft, b.inks[black])
}

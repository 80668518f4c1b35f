package render

import (
	"image"
	"strconv"
	"strings"
)

// DayState is how a player has fared on one date.
type DayState uint8

// The states. Each has a sign as well as a colour.
const (
	NoDaily DayState = iota
	DayOpen
	DayMissed
	DayTried
	DayWonLater
	DayWon
)

// CalendarDay is one date of a month.
type CalendarDay struct {
	State  DayState
	Puzzle bool
}

// puzzleLeads reports whether the solved puzzle is the best of the day, and so gives its square a colour.
func (d CalendarDay) puzzleLeads() bool { return d.Puzzle && d.State < DayWonLater }

// Calendar is what the picture of a player's month shows.
type Calendar struct {
	Title string
	Skip  int           // the weekdays, from Monday, that come before the month's first
	Days  []CalendarDay // one for each date
	Medal int           // 1 for bronze, 2 for silver, 3 for gold, or zero
	Words CalendarWords
}

// CalendarWords are the labels of a calendar, in one language.
type CalendarWords struct {
	Weekdays                             [7]string // from Monday
	Won, WonLater, Tried, Missed, Puzzle string
	Tally                                string // the month's wins and puzzles
	Trophy                               string // under the cup
}

// The measures of the calendar, which has its squares on the left and their key on the right.
const (
	squareWidth, squareGap = 104, 8
	squaresTop             = 62
	keyLeft                = panelGap + 7*(squareWidth+squareGap) + 10
	keyWidth               = width - keyLeft - panelGap
	calendarHeight         = usualHeight - railHeight
)

// CalendarCard draws a month, 1100×700.
func CalendarCard(month Calendar, style Style) ([]byte, error) {
	k := kitFor(style.Felt)
	c := newCanvas(k.colours, usualHeight)
	defer c.release()
	p := picture{c, k, usualHeight}
	p.felt()
	p.place(newSprite(image.Rect(0, 0, width, railHeight), func(p pen) {
		p.spider(44, 39, 52, gold)
		p.fitted(month.Title, 84, 54, 32, 440, fromLeft, white)
		p.fitted(month.Words.Tally, width-panelGap-6, 54, 32, 530, fromRight, gold)
	}), 0, 0)
	p.place(newSprite(image.Rect(0, 0, width, calendarHeight), func(p pen) {
		sheet := calendarSheet{p, k.theme, month}
		sheet.paintDays()
		sheet.paintKey()
	}), 0, railHeight)
	return c.png(true)
}

// calendarSheet paints all that is under the heading.
type calendarSheet struct {
	pen
	*theme
	month Calendar
}

func (p calendarSheet) paintDays() {
	left := func(weekday int) float64 { return float64(panelGap + weekday*(squareWidth+squareGap)) }
	for i, name := range p.month.Words.Weekdays {
		p.fitted(name, left(i)+squareWidth/2, 44, 25, squareWidth, centred, white)
	}
	weeks := max((p.month.Skip+len(p.month.Days)+6)/7, 5)
	pitch := (calendarHeight - squaresTop - panelGap + squareGap) / weeks
	for i, day := range p.month.Days {
		at := p.month.Skip + i
		x, y, height := left(at%7), float64(squaresTop+at/7*pitch), float64(pitch-squareGap)
		ink := p.paintSquare(day, x, y, squareWidth, height)
		p.text(strconv.Itoa(i+1), x+8, y+34, 26, fromLeft, ink)
		if day.puzzleLeads() {
			p.at(x+squareWidth-35, y+height-26, 1.6, func() { p.jigsawPiece(ink) })
			if day.State == DayTried {
				p.at(x+22, y+height-21, 0.75, func() { p.paintSign(day.State, ink) })
			}
			continue
		}
		p.at(x+squareWidth-28, y+height-27, 1, func() { p.paintSign(day.State, ink) })
		if day.Puzzle {
			p.at(x+23, y+height-20, 1, func() { p.jigsawPiece(ink) })
		}
	}
}

// paintSquare paints a day's ground, and returns the ink that shows on it.
func (p calendarSheet) paintSquare(day CalendarDay, x, y, w, h float64) rgb {
	const radius = 12
	if day.puzzleLeads() {
		p.box(x, y, w, h, radius, pink)
		return p.inks[black]
	}
	switch day.State {
	case NoDaily:
		return p.soft()
	case DayOpen, DayMissed:
		p.box(x, y, w, h, radius, p.rail())
		if day.State == DayOpen {
			p.frame(x, y, w, h, radius, 5, gold)
		}
		return white
	case DayTried:
		p.box(x, y, w, h, radius, p.paper)
	case DayWonLater:
		p.box(x, y, w, h, radius, skyBlue)
	case DayWon:
		p.box(x, y, w, h, radius, gold)
	}
	return p.inks[black]
}

// paintSign paints a state's sign around the origin.
func (p calendarSheet) paintSign(state DayState, ink rgb) {
	switch state {
	case NoDaily, DayOpen:
	case DayMissed:
		p.box(-14, 0, 28, 6, 3, ink)
	case DayTried:
		p.frame(-17, -17, 34, 34, 17, 6, ink)
	case DayWonLater:
		p.lines(-16, 1, -5, 13, 17, -14)
		p.stroke(ink, 8)
	case DayWon:
		p.star(5, 24, 10, ink)
	}
}

// jigsawPiece paints the sign of a puzzle around the origin.
func (p pen) jigsawPiece(ink rgb) {
	p.box(-13, -9, 21, 21, 2, ink)
	p.disc(-2.5, -13, 5.5, ink)
	p.disc(12, 1.5, 5.5, ink)
}

func (p calendarSheet) paintKey() {
	const top, size, pitch, margin = 16, 54, 68, 12
	w := p.month.Words
	p.box(keyLeft, top, keyWidth, calendarHeight-top-panelGap, 16, p.rail())
	for i, key := range []struct {
		day   CalendarDay
		label string
	}{
		{CalendarDay{State: DayWon}, w.Won}, {CalendarDay{State: DayWonLater}, w.WonLater}, {CalendarDay{Puzzle: true}, w.Puzzle},
		{CalendarDay{State: DayTried}, w.Tried}, {CalendarDay{State: DayMissed}, w.Missed},
	} {
		x, y := float64(keyLeft+margin), float64(top+margin+i*pitch)
		ink := p.paintSquare(key.day, x, y, size, size)
		p.at(x+size/2, y+size/2, 0.9, func() {
			if p.paintSign(key.day.State, ink); key.day.Puzzle {
				p.at(-2, 3, 1.3, func() { p.jigsawPiece(ink) })
			}
		})
		p.paintLabel(key.label, x+size+12, y+size/2, keyWidth-2*margin-size-12)
	}
	metal := [...]rgb{p.shade(0.5), bronze, p.edge(), gold}[p.month.Medal]
	p.at(keyLeft+keyWidth/2, 452, 1, func() {
		p.mirrored(func() { p.frame(28, -58, 52, 56, 22, 9, metal) })
		p.symmetric(metal, 0, -72, 20, -72, 40, -72, 54, -72, 56, -10, 40, 16, 10, 26, 8, 40, 10, 52, 22, 58, 14, 58, 6, 58, 0, 58)
		p.box(-42, 56, 84, 20, 5, metal)
	})
	p.fitted(w.Trophy, keyLeft+keyWidth/2, 578, 25, keyWidth-2*margin, centred, white)
}

// paintLabel writes a label around the height y. One that is too long breaks at its first space.
func (p calendarSheet) paintLabel(label string, x, y, room float64) {
	const size = 22
	first, second, breaks := strings.Cut(label, " ")
	if !breaks || textWidth(label, size) <= room {
		p.fitted(label, x, y+size/2, size, room, fromLeft, white)
		return
	}
	p.fitted(first, x, y-4, size, room, fromLeft, white)
	p.fitted(second, x, y+size+3, size, room, fromLeft, white)
}

package render

import (
	"image"
	"math"

	"spiderbot/engine"
)

const (
	// ringReach is how far a ring stands out from its cards. It fills half of
	// the gap between two columns.
	ringReach = 5
	// ringBody is the height of a ring's sprite, which is stretched to fit.
	ringBody       = 64
	letterBaseline = columnTop - 12
	targetHeight   = 50
)

type markArt struct {
	ring, tokenRing      *sprite // gold: what just happened
	turned, undone       *sprite
	pickedTab, targetTab *sprite
	target               *sprite // a short arrow, for a pick's destination
}

func newMarkArt(t *theme) markArt {
	dark := t.inks[black]
	tab := image.Rect(-34, -33, 34, 10)
	return markArt{
		ring:      newRing(t, gold),
		tokenRing: newTokenRing(gold),
		turned: newSprite(square(18), func(p pen) {
			t.paintBadge(p, 17, gold)
			p.star(4, 13, 4.2, dark)
		}),
		undone: newSprite(square(18), func(p pen) {
			t.paintBadge(p, 17, gold)
			p.MoveTo(-3, -5)
			p.DrawArc(2, 1.5, 6.5, -math.Pi/2, math.Pi/2)
			p.LineTo(-4, 8)
			p.stroke(dark, 3.4)
			p.lines(-11, -5, -2, -11.5, -2, 1.5)
			p.fill(dark)
		}),
		target: newSprite(image.Rect(-28, 0, 28, targetHeight), func(p pen) {
			p.lines(0, 0, 27, 31, 11, 31, 11, targetHeight, -11, targetHeight, -11, 31, -27, 31)
			p.fill(dark)
			p.lines(0, 3, 22.5, 29, 9, 29, 9, targetHeight-2, -9, targetHeight-2, -9, 29, -22.5, 29)
			p.fill(skyBlue)
		}),
		pickedTab: newSprite(tab, func(p pen) { p.box(-34, -33, 68, 43, 12, skyBlue) }),
		targetTab: newSprite(tab, func(p pen) {
			p.box(-34, -33, 68, 43, 12, dark)
			p.frame(-34, -33, 68, 43, 12, 3, skyBlue)
		}),
	}
}

// paintBadge paints a disc with the dark rim that sets a mark off from both
// paper and felt.
func (t *theme) paintBadge(p pen, radius float64, c rgb) {
	p.disc(0, 0, radius, t.inks[black])
	p.disc(0, 0, radius-2, c)
}

func newRing(t *theme, c rgb) *sprite {
	return newSprite(cardBounds(ringBody).Inset(-ringReach), func(p pen) {
		p.frame(-1, 0, cardWidth+2, ringBody+1, cardRadius+1, 2, t.inks[black])
		p.frame(-ringReach, 1-ringReach, cardWidth+2*ringReach, ringBody+2*ringReach-1, cardRadius+ringReach, ringReach, c)
	})
}

func newTokenRing(c rgb) *sprite {
	return newSprite(tokenBounds.Inset(-4), func(p pen) {
		p.frame(-4, -4, tokenWidth+8, tokenHeight+8, tokenRadius+4, 5, c)
	})
}

// encircle draws a ring around a column's last n cards.
func (p picture) encircle(ring *sprite, c *column, n int) {
	const corner = ringBody / 4
	top, bottom := c.tail(n), c.exposed().bottom
	band := func(y, from, to int) { p.put(ring, image.Pt(c.left, y), image.Rect(0, from, width, to), bright) }
	band(top, top-ringReach, top+corner)
	for y := top + corner; y < bottom-corner; y += 2 * corner {
		band(y-corner, y, min(y+2*corner, bottom-corner))
	}
	band(bottom-ringBody, bottom-corner, bottom+ringReach)
}

// lastMove returns the way that cards went in the last step, if it moved any
// from column to column.
func lastMove(last engine.Step) (from, to engine.Column, ok bool) {
	switch {
	case last.Action.Kind == engine.Move:
		from, to, ok = last.Action.From, last.Action.To, true
	case last.Action.Kind == engine.Undo && last.Undid.Kind == engine.Move:
		from, to, ok = last.Undid.To, last.Undid.From, true
	}
	return from, to, ok && from < engine.Columns && to < engine.Columns
}

// freshCards returns how many cards at the end of each column the last step
// brought there or turned up.
func freshCards(last engine.Step) [engine.Columns]int {
	var fresh [engine.Columns]int
	if _, to, ok := lastMove(last); ok {
		fresh[to] = last.Count
	}
	for c := range engine.Column(engine.Columns) {
		switch {
		case last.Turned.Has(c):
			fresh[c] = 1
		case last.Completed.Has(c):
			fresh[c] = 0 // They left with the run.
		case last.Action.Kind == engine.DealRow:
			fresh[c] = 1
		}
	}
	return fresh
}

// spotlight is a light on the last cards of a column.
type spotlight struct {
	cards int
	tone  tone
}

// spotlights lights what has just moved, and what is about to: the picked run,
// or the cards of the plan's first move.
func spotlights(s *Scene) [engine.Columns]spotlight {
	var lights [engine.Columns]spotlight
	for c, fresh := range freshCards(s.Last) {
		lights[c] = spotlight{fresh, warm}
		if s.Picked.Has(engine.Column(c)) {
			lights[c] = spotlight{len(s.View.Columns[c].Run()), cool}
		}
	}
	if cards := s.View.Moving(s.next()); cards != nil {
		lights[s.next().From] = spotlight{len(cards), cool}
	}
	return lights
}

func (p picture) letters(s *Scene) {
	from, to, moved := lastMove(s.Last)
	for c := range engine.Column(engine.Columns) {
		x, face := columnLeft(c)+cardWidth/2, p.letter
		switch {
		case s.Picked.Has(c):
			p.place(p.marks.pickedTab, x, letterBaseline)
			face = p.darkLetter
		case s.Targets.Has(c):
			p.place(p.marks.targetTab, x, letterBaseline)
		case moved && (c == from || c == to):
			face = p.goldLetter
		}
		p.write(face, c.String(), x, letterBaseline, centred)
	}
}

// markLast adds to the warm light that fresh cards are drawn in.
func (p picture) markLast(s *Scene, columns *[engine.Columns]column) {
	runs := len(s.View.Runs)
	for i := max(runs-s.Last.Completed.Len(), 0); i < runs; i++ {
		p.place(p.marks.tokenRing, runsLeft+i*runPitch, tokenTop)
	}
	if s.Last.Action.Kind == engine.Undo && s.Last.Undid.Kind == engine.DealRow {
		p.place(p.marks.tokenRing, nextDealLeft(s.View.DealsLeft), tokenTop)
	}
	// Rings and badges give way to those that say what to do next.
	if s.Picked != 0 || len(s.Plan) > 0 || s.Instead != (engine.Action{}) {
		return
	}
	for c, fresh := range freshCards(s.Last) {
		column := &columns[c]
		if fresh <= 0 || len(column.slots) == 0 {
			continue
		}
		x, y := column.left+cardWidth-16, column.exposed().bottom-13
		switch {
		case s.Last.Turned.Has(engine.Column(c)):
			p.place(p.marks.turned, x, y)
		case s.Last.Action.Kind == engine.Move:
			p.encircle(p.marks.ring, column, fresh)
		case s.Last.Action.Kind == engine.Undo:
			p.encircle(p.marks.ring, column, fresh)
			p.place(p.marks.undone, x, y)
		}
	}
}

func (p picture) markPick(s *Scene, columns *[engine.Columns]column) {
	for c := range engine.Column(engine.Columns) {
		column := &columns[c]
		switch {
		case s.Picked.Has(c):
			p.encircle(p.planArrow.ring, column, len(s.View.Columns[c].Run()))
		case s.Targets.Has(c):
			p.place(p.marks.target, column.left+cardWidth/2, min(column.exposed().bottom-14, p.height-targetHeight))
		}
	}
}

package render

import (
	"strconv"

	"spiderbot/engine"
)

// A plan's steps are tags such as "2→h". Each stands at the foot of the column
// that it moves from, and not on a card, since by then another may be exposed.
// A deal's tag shows the stock, and stands on the stock's side of the table.
const (
	mostSteps = 12

	stepHeight  = 44
	stepPitch   = stepHeight + 4
	stepSize    = 27 // of the number
	numberWidth = 44
)

// stepArt is a step's tag as a move, which still lacks its letter, and as a deal.
type stepArt struct{ move, deal *sprite }

// newStepArt paints the tags of step i, counted from 0. The first has the colour
// of its arrow.
func newStepArt(t *theme, i int) stepArt {
	dark, c := t.inks[black], t.paper
	if i == 0 {
		c = skyBlue
	}
	tag := func(symbol func(pen)) *sprite {
		art := newSprite(cardBounds(stepHeight), func(p pen) {
			p.box(0, 0, cardWidth, stepHeight, 12, c)
			p.box(numberWidth, 2, cardWidth-numberWidth-2, stepHeight-4, 10, dark)
			p.box(numberWidth, 2, 10, stepHeight-4, 0, dark)
			p.fitted(strconv.Itoa(i+1), numberWidth/2+1, (stepHeight+stepSize)/2, stepSize, numberWidth-6, centred, dark)
			p.at(numberWidth, stepHeight/2, 1, func() { symbol(p) })
		})
		// Tags have coarse edges for the same reason as a note.
		art.steps = noteEdgeSteps
		return art.within(gamut{t.paper, t.back}.with(c, dark, noteEdgeSteps))
	}
	return stepArt{
		move: tag(func(p pen) {
			p.lines(0, -3, 10, -3, 10, -10, 22, 0, 10, 10, 10, 3, 0, 3)
			p.fill(c)
		}),
		deal: tag(func(p pen) {
			for _, x := range []float64{25, 15, 5} {
				p.box(x, -16, 24, 32, 4, t.paper)
				p.box(x+2, -14, 20, 28, 2, t.back)
			}
		}),
	}
}

// numbered returns the steps that get a number. A lone move needs none.
func numbered(plan engine.Line) engine.Line {
	if len(plan) < 2 {
		return nil
	}
	return plan[:min(len(plan), mostSteps)]
}

// tagColumn returns the column under which a step's tag stands, if it has one.
func tagColumn(a engine.Action) (c engine.Column, ok bool) {
	if a.Kind == engine.DealRow {
		return engine.Columns - 1, true
	}
	return a.From, a.Kind == engine.Move && a.From < engine.Columns && a.To < engine.Columns
}

// countTags counts the tags under each column.
func countTags(plan engine.Line) (tags [engine.Columns]int) {
	for _, a := range numbered(plan) {
		if c, ok := tagColumn(a); ok {
			tags[c]++
		}
	}
	return tags
}

// markSteps stacks each column's tags on its foot letter, the earliest on top.
func (p picture) markSteps(s *Scene) {
	stacked := countTags(s.Plan)
	for i, a := range numbered(s.Plan) {
		c, ok := tagColumn(a)
		if !ok {
			continue
		}
		x, y := columnLeft(c), p.height-footHeight-stacked[c]*stepPitch
		stacked[c]--
		if a.Kind == engine.DealRow {
			p.place(p.steps[i].deal, x, y)
			continue
		}
		p.place(p.steps[i].move, x, y)
		p.write(p.noteFace, a.To.String(), x+81, y+32, centred)
	}
}

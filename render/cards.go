package render

import (
	"image"
	"image/color"

	"spiderbot/engine"
)

// cut is a way of printing a card's face.
type cut uint8

const (
	whole  cut = iota
	short      // an exposed card with less below its index
	medium     // a covered card with a smaller index
	small      // a covered card with the smallest index that a phone can show
	cuts
)

// printing is the measures of a cut. The index is the rank and the small pip.
type printing struct {
	height          int
	indexTop, index int // where the index starts, and how high it is
}

var printings = [cuts]printing{
	whole:  {height: 130, indexTop: 6, index: 30},
	short:  {height: 100, indexTop: 6, index: 30},
	medium: {height: 56, indexTop: 4, index: 26},
	small:  {height: 50, indexTop: 3, index: 22},
}

// bodyTop is where an exposed card's index has ended, so that marks may start.
const bodyTop = 42

func cardBounds(height int) image.Rectangle { return image.Rect(0, 0, cardWidth, height) }

func (t *theme) paintBlank(p pen, w, h, radius float64) {
	p.box(0, 0, w, h, radius, t.edge())
	p.box(1, 1, w-2, h-2, radius-1, t.paper)
}

func (t *theme) paintFace(p pen, card engine.Card, colour rgb, cut cut) {
	measures := printings[cut]
	t.paintBlank(p, cardWidth, float64(measures.height), cardRadius)
	paintIndex(p, card, colour, measures)
	if cut == whole || cut == short {
		t.paintBody(p, card, colour, float64(measures.height))
	}
}

func paintIndex(p pen, card engine.Card, colour rgb, measures printing) {
	size := float64(measures.index)
	baseline := float64(measures.indexTop) + size
	if card.Rank() == 10 {
		// Set close, the two figures keep their full height.
		p.text("1", 5, baseline, size, fromLeft, colour)
		p.text("0", 5+size*0.6, baseline, size, fromLeft, colour)
	} else {
		p.text(card.Rank().String(), 7, baseline, size, fromLeft, colour)
	}
	p.pip(card.Suit(), cardWidth-22, baseline-size/2, size+1, colour)
}

// paintBody paints what is below the index of a card that high.
func (t *theme) paintBody(p pen, card engine.Card, colour rgb, height float64) {
	// The body is designed 88 high, standing on the card's lower edge.
	p.at(cardWidth/2, height-1, (height-bodyTop)/88, func() {
		switch {
		case card.Rank() >= engine.Jack:
			t.paintCourt(p, card, colour)
		case card.Rank() == engine.Ace:
			p.at(0, -44, 1, func() {
				p.star(16, 40, 32, gold)
				p.disc(0, 0, 30, t.paper)
				p.pip(card.Suit(), 0, 0, 43, colour)
			})
		default:
			p.pip(card.Suit(), 0, -43, 58, colour)
		}
	})
}

// paintFold paints the strip that stands for the middle of a run: the edges of
// cards pushed together, and an ellipsis.
func (t *theme) paintFold(p pen, colour rgb, height float64) {
	for i := range 3 {
		p.at(0, float64(i*int(height/3)), 1, func() { t.paintBlank(p, cardWidth, 40, cardRadius) })
	}
	p.box(22, 2, cardWidth-44, height-2, height/2-1, t.paper)
	for i := -1.0; i <= 1; i++ {
		p.disc(cardWidth/2+15*i, height/2+0.5, 4.2, colour)
	}
}

// paintSeam paints the dark that shows above a card which does not continue the
// run it lies on.
func (t *theme) paintSeam(p pen, thickness float64) {
	p.box(0, -thickness, cardWidth, 40, cardRadius, t.inks[black])
}

// paintCardShadow paints the shadow under a column. The origin is its lower
// left corner.
func (t *theme) paintCardShadow(p pen) {
	for drop := 3.0; drop <= 6; drop += 3 {
		p.box(0, drop-40, cardWidth, 40, cardRadius+drop/2, t.deep.alpha(0.27))
	}
}

// paintVacancy paints an empty column.
func (t *theme) paintVacancy(p pen) {
	height := float64(printings[whole].height)
	p.box(0, 0, cardWidth, height, cardRadius, t.deep.alpha(0.25))
	line := t.shade(0.5).mix(white, 0.25)
	if t.plain {
		line = white
	}
	p.frame(0, 0, cardWidth, height, cardRadius, 3, line)
}

// paintFinishedRun paints the small King that stands for a finished run.
func (t *theme) paintFinishedRun(p pen, suit engine.Suit, colour rgb) {
	t.paintBlank(p, tokenWidth, tokenHeight, tokenRadius)
	p.at(tokenWidth/2, 21, 0.62, func() { paintCrown(p, colour) })
	p.pip(suit, tokenWidth/2, 41, 31, colour)
}

// pip paints a suit's symbol, size high, around a point. The outlines alone
// tell the suits apart: the spade is one pointed mass, and the club is three
// balls with paper between them.
func (p pen) pip(suit engine.Suit, x, y, size float64, c color.Color) {
	p.at(x, y, size/100, func() {
		switch suit {
		case engine.Spades:
			p.symmetric(c, 0, -52, 10, -32, 44, -14, 44, 12, 44, 36, 14, 40, 4, 22, 5, 36, 10, 44, 19, 50, 12, 50, 6, 50, 0, 50)
		case engine.Hearts:
			p.symmetric(c, 0, -24, 8, -54, 49, -54, 49, -18, 49, 8, 14, 26, 0, 50)
		case engine.Diamonds:
			p.symmetric(c, 0, -53, 12, -33, 26, -15, 42, 0, 26, 15, 12, 33, 0, 53)
		case engine.Clubs:
			p.disc(0, -29, 22, c)
			p.disc(-29, 12, 22, c)
			p.disc(29, 12, 22, c)
			p.symmetric(c, 0, -20, 5, -10, 5, 0, 16, 4, 16, 10, 10, 12, 4, 13, 4, 32, 8, 43, 17, 50, 12, 50, 6, 50, 0, 50)
		}
	})
}

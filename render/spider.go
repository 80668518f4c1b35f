package render

import (
	"image/color"
	"math"
)

// spider paints a spider, size across, around a point. It hangs head down.
func (p pen) spider(x, y, size float64, c color.Color) {
	p.at(x, y, size/100, func() {
		// A small spider needs stouter legs to have any at all.
		leg := max(3.2, 150/size)
		p.mirrored(func() {
			p.lines(5, 4, 24, -16, 22, -44)
			p.lines(6, 8, 34, -4, 47, -26)
			p.lines(6, 12, 33, 14, 47, 32)
			p.lines(5, 15, 22, 27, 19, 48)
			p.stroke(c, leg)
		})
		p.oval(-14, 15, 20, c)
		p.oval(13, 10, 11, c)
	})
}

// web paints a web around the origin, between two angles. Its threads sag
// towards the hub.
func (p pen) web(from, to float64, sectors, rings int, radius, thickness float64, c color.Color) {
	point := func(sector, distance float64) (x, y float64) {
		sin, cos := math.Sincos(from + (to-from)*sector/float64(sectors))
		return distance * cos, distance * sin
	}
	sag := 1 - 0.42*math.Abs(to-from)/float64(sectors)
	for spoke := range sectors + 1 {
		p.MoveTo(0, 0)
		p.LineTo(point(float64(spoke), radius))
	}
	for ring := range rings {
		distance := 0.92 * radius * math.Pow(float64(ring+1)/float64(rings), 1.15)
		for sector := range sectors {
			p.MoveTo(point(float64(sector), distance))
			cx, cy := point(float64(sector)+0.5, distance*sag)
			x, y := point(float64(sector+1), distance)
			p.QuadraticTo(cx, cy, x, y)
		}
	}
	p.stroke(c, thickness)
}

func (t *theme) paintBlankBack(p pen, w, h, radius float64) {
	p.box(0, 0, w, h, radius, t.back.mix(t.paper, 6.0/8))
	p.box(2, 2, w-4, h-4, radius-2, t.back)
}

// paintBack paints the strip that shows of the uppermost hidden card. Room is
// left beside the spider for the number of hidden cards.
func (t *theme) paintBack(p pen) {
	t.paintBlankBack(p, cardWidth, 60, cardRadius)
	p.at(cardWidth/2, 0, 1, func() {
		p.mirrored(func() {
			p.at(4-cardWidth/2, 4, 1, func() { p.web(0, math.Pi/2, 3, 2, 22, 1, t.back.mix(t.paper, 3.0/8)) })
		})
	})
	p.spider(38, 15, 22, gold)
}

// paintStockPile paints one of the deals that are still to come.
func (t *theme) paintStockPile(p pen) {
	p.box(-2, 0, tokenWidth, tokenHeight, tokenRadius, t.rail())
	t.paintBlankBack(p, tokenWidth, tokenHeight, tokenRadius)
	thread := t.back.mix(t.paper, 2.0/8)
	p.at(tokenWidth/2, tokenHeight/2, 1, func() {
		p.DrawRoundedRectangle(2-tokenWidth/2, 2-tokenHeight/2, tokenWidth-4, tokenHeight-4, tokenRadius-2)
		p.Clip()
		p.web(0, 2*math.Pi, 8, 4, 42, 1, thread)
		p.ResetClip()
		p.spider(0, 0, 34, gold)
	})
}

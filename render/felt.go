package render

import (
	"image"
	"math"
)

// paintFelt paints the bare table with its rail.
func (t *theme) paintFelt(p pen) {
	if t.plain {
		p.box(0, 0, width, usualHeight, 0, t.deep)
		p.box(0, 0, width, railHeight, 0, t.rail())
		p.box(0, railHeight-2, width, 2, 0, white)
		return
	}
	// The light falls from top to bottom only. Rows of one colour compress to
	// almost nothing, where a round pool of light would not.
	for y := float64(railHeight); y < usualHeight; y++ {
		p.box(0, y, width, 1, 0, t.shade(feltTop+(feltBottom-feltTop)*(y-railHeight)/(usualHeight-railHeight)))
	}
	thread := t.light.alpha(0.3)
	p.at(width, usualHeight, 1, func() { p.web(math.Pi, 1.5*math.Pi, 5, 6, 370, 2, thread) })
	p.at(0, usualHeight, 1, func() { p.web(1.5*math.Pi, 2*math.Pi, 4, 3, 190, 2, thread) })
	p.at(width-196, usualHeight-142, 1, func() {
		p.Rotate(-0.9)
		p.spider(0, 0, 78, t.shade(0.72))
	})

	p.box(0, 0, width, railHeight, 0, t.rail())
	p.box(0, railHeight-2, width, 2, 0, t.rail().mix(gold, 4.0/6))
	for drop := 2.0; drop <= 6; drop += 2 {
		p.box(0, railHeight, width, drop, 0, t.deep.alpha(0.16))
	}
}

// felt covers the whole picture. A tall one is stretched where the felt is
// plain, so that the webs stay in their corners.
func (p picture) felt() {
	extra := p.height - usualHeight
	p.put(p.cloth, image.Point{}, image.Rect(0, 0, width, columnTop), bright)
	for y := columnTop; y < columnTop+extra; y++ {
		p.put(p.cloth, image.Pt(0, y-columnTop), image.Rect(0, y, width, y+1), bright)
	}
	p.put(p.cloth, image.Pt(0, extra), image.Rect(0, columnTop+extra, width, p.height), bright)
}

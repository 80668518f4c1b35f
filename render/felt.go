package render

import (
	"image"
	"math"
	"strings"
)

const cobwebReach = 250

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
	p.box(0, 0, width, railHeight, 0, t.rail())
	p.box(0, railHeight-2, width, 2, 0, t.rail().mix(gold, 4.0/6))
	p.box(0, railHeight, width, 2, 0, t.shade(0.3))
	p.box(0, railHeight+2, width, 2, 0, t.shade(0.5))
}

// paintCobweb paints the web in the table's lower right corner, which is the
// origin. It is kept small because thin slanting lines compress badly.
func (t *theme) paintCobweb(p pen) {
	if t.plain {
		return
	}
	p.web(math.Pi, 1.5*math.Pi, 4, 4, cobwebReach, 2, t.shade(0.78).alpha(0.5))
	p.at(-116, -76, 1, func() {
		p.Rotate(1)
		p.spider(0, 0, 74, t.shade(0.75))
	})
}

var titleBounds = image.Rect(300, 366, 800, 690)

// paintTitle paints the emblem that fills the bare felt of a new deal.
func (t *theme) paintTitle(p pen) {
	p.at(width/2, 478, 1, func() {
		p.web(-math.Pi/2, 1.5*math.Pi, 10, 4, 110, 2, t.light)
		p.spider(0, 0, 112, gold)
	})
}

// name is the game's name, which goes under the title's web.
func (k *kit) name(w *Words) *sprite {
	const room = 400
	return letteredSprite(lettering{kit: k, title: w.Title, subtitle: w.Subtitle}, func() *sprite {
		return newSprite(image.Rect(width/2-room/2-4, 580, width/2+room/2+4, 680), func(p pen) {
			p.fitted(w.Title, width/2, 640, 42, room, centred, gold)
			p.fitted(strings.Join(strings.Split(w.Subtitle, ""), " "), width/2, 671, 18, room, centred, k.theme.soft())
		})
	})
}

// felt covers the whole picture. A tall one repeats a row of the cloth.
func (p picture) felt() {
	extra := p.height - usualHeight
	p.put(p.cloth, image.Point{}, image.Rect(0, 0, width, columnTop), bright)
	for y := columnTop; y < columnTop+extra; y++ {
		p.put(p.cloth, image.Pt(0, y-columnTop), image.Rect(0, y, width, y+1), bright)
	}
	p.put(p.cloth, image.Pt(0, extra), image.Rect(0, columnTop+extra, width, p.height), bright)
	p.place(p.cobweb, width, p.height)
}

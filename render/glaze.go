package render

import (
	"image/color"
	"sync/atomic"
)

// glaze is a translucent colour. It remembers what it makes of each of its
// palette's colours, since a picture has thousands of edge pixels to blend.
type glaze struct {
	colour color.RGBA
	// blends has a byte for each index, four to a word so that it needs no lock.
	// The byte is the result's index plus one, or zero until that is known.
	blends [256 / 4]atomic.Uint32
}

func (p *palette) glaze(c color.RGBA) *glaze {
	g, known := p.glazes.Load(c)
	if !known {
		g, _ = p.glazes.LoadOrStore(c, &glaze{colour: c})
	}
	return g.(*glaze)
}

func (g *glaze) over(under uint8) (index uint8, known bool) {
	stored := uint8(g.blends[under/4].Load() >> (under % 4 * 8))
	return stored - 1, stored != 0
}

func (g *glaze) learn(p *palette, under uint8) uint8 {
	index := p.blend(under, g.colour)
	g.blends[under/4].Or(uint32(index+1) << (under % 4 * 8))
	return index
}

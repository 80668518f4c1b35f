package render

import (
	"image/color"
	"math"
	"slices"
	"sync/atomic"
)

// unchanged is the one index that no palette uses. A GIF frame is transparent
// there.
const unchanged = 255

const memoBits = 15

// palette is the colours that one table's pictures are made of.
type palette struct {
	colours []rgb
	toned   [tones][256]uint8
	// memo remembers answers of nearest, each a colour above its index in one
	// word, so that it needs no lock. An unused word says that black is index
	// 0, which is true.
	memo [1 << memoBits]atomic.Uint32
}

// newPalette lists a ramp for each two colours that meet in the art. The steps
// of the ramps are what keeps edges smooth.
func newPalette(t *theme) *palette {
	p := &palette{colours: []rgb{{}}}
	dark, felt := t.inks[black], t.shade(0.5)

	p.ramp(t.deep, t.shade(feltBottom), 7)
	p.ramp(t.shade(feltBottom), t.shade(feltTop), 32)
	p.ramp(t.shade(feltTop), t.light, 8)
	p.ramp(t.rail(), white, 8)
	p.ramp(t.rail(), t.soft(), 5)
	p.ramp(t.rail(), gold, 6)
	p.ramp(felt, white, 7)
	p.ramp(felt, gold, 6)
	for light := range tones {
		for _, c := range t.inks {
			p.ramp(t.toned(t.paper, light), t.toned(c, light), 7)
		}
	}
	for _, light := range []tone{bright, warm} {
		p.ramp(t.toned(t.paper, light), t.toned(gold, light), 3)
		p.ramp(t.toned(skin, light), dark, 4)
		p.ramp(t.toned(gold, light), t.toned(bronze, light), 2)
	}
	for _, c := range t.inks {
		p.ramp(gold, c, 3)
	}
	p.ramp(t.back, t.paper, 8)
	p.ramp(t.back, gold, 5)
	p.ramp(t.back, dark, 3)
	for _, c := range hintColours {
		p.ramp(c, dark, 5)
	}

	for light := range tones {
		for i, c := range p.colours {
			p.toned[light][i] = p.nearest(t.toned(c, light))
		}
	}
	return p
}

func (p *palette) ramp(from, to rgb, steps int) {
	for i := range steps + 1 {
		if c := from.mix(to, float64(i)/float64(steps)); !slices.Contains(p.colours, c) {
			p.colours = append(p.colours, c)
		}
	}
}

// nearest returns the index of the colour that looks most like c.
func (p *palette) nearest(c rgb) uint8 {
	key := uint32(c.r)<<16 | uint32(c.g)<<8 | uint32(c.b)
	memo := &p.memo[key*0x9e3779b1>>(32-memoBits)]
	if known := memo.Load(); known>>8 == key {
		return uint8(known)
	}
	best, least := 0, math.MaxInt
	for i, other := range p.colours {
		r, g, b := int(c.r)-int(other.r), int(c.g)-int(other.g), int(c.b)-int(other.b)
		if distance := 3*r*r + 4*g*g + 2*b*b; distance < least {
			best, least = i, distance
		}
	}
	memo.Store(key<<8 | uint32(best))
	return uint8(best)
}

// blend returns the index for a translucent colour laid over another index.
func (p *palette) blend(under uint8, over color.RGBA) uint8 {
	c, rest := p.colours[under], uint32(255-over.A)
	part := func(over, under uint8) uint8 { return uint8(min(uint32(over)+(uint32(under)*rest+127)/255, 255)) }
	return p.nearest(rgb{part(over.R, c.r), part(over.G, c.g), part(over.B, c.b)})
}

// appendTo appends the colours as both PNG and GIF store them.
func (p *palette) appendTo(b []byte) []byte {
	for _, c := range p.colours {
		b = append(b, c.r, c.g, c.b)
	}
	return b
}

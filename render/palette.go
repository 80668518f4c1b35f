package render

import (
	"image/color"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// unchanged is the one index that no palette uses. A GIF frame is transparent
// there.
const unchanged = 255

const memoBits = 15

// palette is the colours of the pictures on one felt.
type palette struct {
	colours gamut
	toned   [tones][256]uint8
	// memo remembers answers of nearest, each a colour above its index in one
	// word, so that it needs no lock. An unused word says that black is index
	// 0, which is true.
	memo   [1 << memoBits]atomic.Uint32
	glazes sync.Map // a *glaze for each color.RGBA in the sprites' fringes
}

// edgeSteps is how many steps an edge takes from one colour to another. Edges
// are most of a PNG's bytes, and more steps than this cannot be seen.
const edgeSteps = 4

// gamut is a list of colours.
type gamut []rgb

// with adds a ramp from one colour to another.
func (g gamut) with(from, to rgb, steps int) gamut {
	for i := range steps + 1 {
		g = g.plus(from.mix(to, float64(i)/float64(steps)))
	}
	return g
}

func (g gamut) plus(colours ...rgb) gamut {
	for _, c := range colours {
		if !slices.Contains(g, c) {
			g = append(g, c)
		}
	}
	return g
}

// closest returns the index of the colour that looks most like c.
func (g gamut) closest(c rgb) int {
	best, least := 0, math.MaxInt
	for i, other := range g {
		r, g, b := int(c.r)-int(other.r), int(c.g)-int(other.g), int(c.b)-int(other.b)
		if distance := 3*r*r + 4*g*g + 2*b*b; distance < least {
			best, least = i, distance
		}
	}
	return best
}

// pipGamut is the colours of a number card in that ink.
func (t *theme) pipGamut(colour rgb) gamut {
	return gamut{t.edge()}.with(t.paper, colour, edgeSteps)
}

// courtGamut is the colours of a card with gold on it.
func (t *theme) courtGamut(colour rgb) gamut {
	dark := t.inks[black]
	return t.pipGamut(colour).with(t.paper, dark, edgeSteps).with(t.paper, gold, 2).with(gold, colour, 2).
		with(skin, bronze, 2).with(gold, bronze, 2).plus(t.inks[red])
}

func (t *theme) backGamut() gamut {
	return gamut{t.rail()}.with(t.back, t.paper, edgeSteps).with(t.back, gold, 3)
}

// newPalette lists a ramp for each two colours that meet in the art.
func newPalette(t *theme) *palette {
	dark, felt := t.inks[black], t.shade(0.5)
	g := gamut{{}}.
		with(t.deep, t.shade(feltBottom), 5).
		with(t.shade(feltBottom), t.shade(feltTop), 32).
		with(t.shade(feltTop), t.light, 6).
		with(t.rail(), white, edgeSteps).
		with(t.rail(), t.soft(), edgeSteps).
		with(t.rail(), gold, edgeSteps).
		with(felt, white, edgeSteps).
		with(felt, gold, edgeSteps).
		with(felt, t.soft(), 2).
		with(gold, dark, edgeSteps).
		with(t.paper, dark, 2*edgeSteps).
		plus(t.backGamut()...)
	for _, c := range []rgb{skyBlue, orange, pink, lime} {
		g = g.with(c, dark, edgeSteps)
	}
	for _, colour := range t.inks {
		for _, c := range t.pipGamut(colour) {
			g = g.plus(t.toned(c, dim))
		}
		for _, c := range t.courtGamut(colour) {
			g = g.plus(c, t.toned(c, warm), t.toned(c, cool))
		}
	}

	p := &palette{colours: g}
	for light := range tones {
		for i, c := range g {
			p.toned[light][i] = p.nearest(t.toned(c, light))
		}
	}
	return p
}

// nearest is closest, remembered.
func (p *palette) nearest(c rgb) uint8 {
	key := uint32(c.r)<<16 | uint32(c.g)<<8 | uint32(c.b)
	memo := &p.memo[key*0x9e3779b1>>(32-memoBits)]
	if known := memo.Load(); known>>8 == key {
		return uint8(known)
	}
	best := p.colours.closest(c)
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

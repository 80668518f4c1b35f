package render

import (
	_ "embed" // for the font
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

//go:embed fonts/Inter-Bold.otf
var fontFile []byte

// The alphabet is printable ASCII, then "·" and "…".
const (
	middleDot = '~' - ' ' + 1 + iota
	ellipsis
	alphabet
)

// glyph is a character's outline. Every size of lettering in this package is
// the height of a capital, which is what decides whether it can be read.
type glyph struct {
	outline sfnt.Segments
	unit    float64 // the outline's unit at size 1
	advance float64 // at size 1
}

// glyphs holds outlines, which gg fills like any other path. Unlike a
// font.Face they can be shared between goroutines, turned and narrowed.
var glyphs = sync.OnceValue(func() *[alphabet]glyph {
	face := must(sfnt.Parse(fontFile))
	em := fixed.I(int(face.UnitsPerEm()))
	capital := must(face.LoadGlyph(nil, must(face.GlyphIndex(nil, 'H')), em, nil))
	unit := -1 / float64(capital.Bounds().Min.Y)

	var all [alphabet]glyph
	load := func(r rune) {
		index := must(face.GlyphIndex(nil, r))
		advance := must(face.GlyphAdvance(nil, index, em, font.HintingNone))
		all[letter(r)] = glyph{must(face.LoadGlyph(nil, index, em, nil)), unit, float64(advance) * unit}
	}
	for r := ' '; r <= '~'; r++ {
		load(r)
	}
	load('·')
	load('…')
	all[letter(' ')].advance *= 1.3 // Words run together on a phone otherwise.
	return &all
})

// must is for reading the embedded font, which only a broken build can fail at.
func must[T any](value T, err error) T {
	if err != nil {
		panic("render: embedded font: " + err.Error())
	}
	return value
}

// letter returns a character's place in the alphabet, or that of "?".
func letter(r rune) int {
	switch {
	case r >= ' ' && r <= '~':
		return int(r - ' ')
	case r == '·':
		return middleDot
	case r == '…':
		return ellipsis
	}
	return '?' - ' '
}

func (g *glyph) trace(p pen, x, y, size float64) {
	for _, segment := range g.outline {
		var xs, ys [3]float64
		for i, point := range segment.Args {
			xs[i], ys[i] = x+float64(point.X)*g.unit*size, y+float64(point.Y)*g.unit*size
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			p.MoveTo(xs[0], ys[0])
		case sfnt.SegmentOpLineTo:
			p.LineTo(xs[0], ys[0])
		case sfnt.SegmentOpQuadTo:
			p.QuadraticTo(xs[0], ys[0], xs[1], ys[1])
		case sfnt.SegmentOpCubeTo:
			p.CubicTo(xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])
		}
	}
}

// anchor says which point of a line of text is placed.
type anchor float64

const (
	fromLeft  anchor = 0
	centred   anchor = 0.5
	fromRight anchor = 1
)

func textWidth(text string, size float64) float64 {
	total := 0.0
	for _, r := range text {
		total += glyphs()[letter(r)].advance * size
	}
	return total
}

// text paints a line with its baseline at y.
func (p pen) text(text string, x, y, size float64, a anchor, c color.Color) {
	x -= float64(a) * textWidth(text, size)
	for _, r := range text {
		g := &glyphs()[letter(r)]
		g.trace(p, x, y, size)
		x += g.advance * size
	}
	p.fill(c)
}

// clipText shortens text, if it must, to fit that room.
func clipText(text string, size, room float64) string {
	if textWidth(text, size) <= room {
		return text
	}
	room -= textWidth("…", size)
	for i, r := range text {
		if room -= glyphs()[letter(r)].advance * size; room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// typeface is the alphabet as sprites of one size and colour, for text that
// changes from one picture to the next.
type typeface struct {
	size    float64
	letters [alphabet]*sprite
}

func newTypeface(size float64, c rgb) *typeface {
	t := &typeface{size: size}
	reach := int(size*1.5) + 2
	for i := range t.letters {
		t.letters[i] = newSprite(image.Rect(-reach/4, -reach, reach, reach/3), func(p pen) {
			glyphs()[i].trace(p, 0, 0, size)
			p.fill(c)
		})
	}
	return t
}

// write sets a line with its baseline at y, and returns where it ends.
func (p picture) write(t *typeface, text string, x, y int, a anchor) int {
	left := float64(x) - float64(a)*textWidth(text, t.size)
	for _, r := range text {
		p.place(t.letters[letter(r)], int(math.Round(left)), y)
		left += glyphs()[letter(r)].advance * t.size
	}
	return int(math.Round(left))
}

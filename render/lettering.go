package render

import (
	_ "embed" // for the font
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"spiderbot/engine"
)

//go:embed fonts/Inter-Bold.otf
var fontFile []byte

// glyph is a character's outline. Every size of lettering in this package is
// the height of a capital, which is what decides whether it can be read.
type glyph struct {
	outline sfnt.Segments
	unit    float64 // the outline's unit at size 1
	advance float64 // at size 1
	pip     bool    // it is a suit, drawn as on the cards
	suit    engine.Suit
}

var parsedFont = sync.OnceValue(func() *sfnt.Font { return must(sfnt.Parse(fontFile)) })

// glyphs holds a *glyph for each rune that has been used. They are outlines,
// which gg fills like any other path. Unlike a font.Face they can be shared
// between goroutines, turned and narrowed.
var glyphs sync.Map

// glyphOf returns a character's glyph, or that of "?" if the font has none. So
// no text can make the set of glyphs larger than the font.
func glyphOf(r rune) *glyph {
	if known, ok := glyphs.Load(r); ok {
		return known.(*glyph)
	}
	g, ok := loadGlyph(r)
	if !ok {
		return glyphOf('?')
	}
	known, _ := glyphs.LoadOrStore(r, g)
	return known.(*glyph)
}

func loadGlyph(r rune) (*glyph, bool) {
	if suit := slices.Index([]rune("♠♥♦♣"), r); suit >= 0 {
		return &glyph{advance: 1.2, pip: true, suit: engine.Suit(suit)}, true
	}
	face := parsedFont()
	index := must(face.GlyphIndex(nil, r))
	if index == 0 {
		return nil, false
	}
	em := fixed.I(int(face.UnitsPerEm()))
	capital := must(face.LoadGlyph(nil, must(face.GlyphIndex(nil, 'H')), em, nil))
	g := &glyph{outline: must(face.LoadGlyph(nil, index, em, nil)), unit: -1 / float64(capital.Bounds().Min.Y)}
	g.advance = float64(must(face.GlyphAdvance(nil, index, em, font.HintingNone))) * g.unit
	if r == ' ' {
		g.advance *= 1.3 // Words run together on a phone otherwise.
	}
	return g, true
}

// must is for reading the embedded font, which only a broken build can fail at.
func must[T any](value T, err error) T {
	if err != nil {
		panic("render: embedded font: " + err.Error())
	}
	return value
}

// bounds holds all of a glyph at that size, accents and tails included.
func (g *glyph) bounds(size float64) image.Rectangle {
	if g.pip {
		return image.Rect(0, -int(size), int(g.advance*size), 0).Inset(-3)
	}
	b := g.outline.Bounds()
	at := func(v fixed.Int26_6) int { return int(float64(v) * g.unit * size) }
	return image.Rect(at(b.Min.X), at(b.Min.Y), at(b.Max.X), at(b.Max.Y)).Inset(-2)
}

func (g *glyph) paint(p pen, x, y, size float64, c color.Color) {
	if g.pip {
		p.pip(g.suit, x+g.advance*size/2, y-size/2, size*1.05, c)
		return
	}
	g.trace(p, x, y, size)
	p.fill(c)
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
		total += glyphOf(r).advance * size
	}
	return total
}

// text paints a line with its baseline at y.
func (p pen) text(text string, x, y, size float64, a anchor, c color.Color) {
	x -= float64(a) * textWidth(text, size)
	for _, r := range text {
		g := glyphOf(r)
		g.paint(p, x, y, size, c)
		x += g.advance * size
	}
}

// fitted paints a line as text does, but smaller if it would be wider than room.
func (p pen) fitted(text string, x, y, size, room float64, a anchor, c color.Color) {
	p.text(text, x, y, fittedSize(text, size, room), a, c)
}

func fittedSize(text string, size, room float64) float64 { return min(size, room/textWidth(text, 1)) }

// clipText shortens text, if it must, to fit that room.
func clipText(text string, size, room float64) string {
	if textWidth(text, size) <= room {
		return text
	}
	room -= textWidth("…", size)
	for i, r := range text {
		if room -= glyphOf(r).advance * size; room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// typeface is the glyphs as sprites of one size and colour, for text that
// changes from one picture to the next.
type typeface struct {
	size    float64
	colour  rgb
	steps   int      // of its edges' smoothing
	sprites sync.Map // a *sprite for each *glyph
}

func newTypeface(size float64, c rgb) *typeface {
	return &typeface{size: size, colour: c, steps: edgeSteps}
}

func (t *typeface) sprite(g *glyph) *sprite {
	known, ok := t.sprites.Load(g)
	if !ok {
		made := newSprite(g.bounds(t.size), func(p pen) { g.paint(p, 0, 0, t.size, t.colour) })
		made.steps = t.steps
		known, _ = t.sprites.LoadOrStore(g, made)
	}
	return known.(*sprite)
}

// write sets a line with its baseline at y, and returns where it ends.
func (p picture) write(t *typeface, text string, x, y int, a anchor) int {
	left := float64(x) - float64(a)*textWidth(text, t.size)
	for _, r := range text {
		g := glyphOf(r)
		p.place(t.sprite(g), int(math.Round(left)), y)
		left += g.advance * t.size
	}
	return int(math.Round(left))
}

// Large words are painted whole, since sprites of their glyphs would be big, and
// each language would add its own. Only the latest few are kept, over all tables
// and languages, so that memory does not depend on how many are in use.
const mostLettered = 16

// lettering identifies a piece of art with large words on it.
type lettering struct {
	kit                      *kit
	title, subtitle, victory string
}

var lettered, _ = lru.New[lettering, *sprite](mostLettered) // It fails only for a size below one.

func letteredSprite(key lettering, create func() *sprite) *sprite {
	s, kept := lettered.Get(key)
	if !kept {
		s = create()
		lettered.Add(key, s)
	}
	return s
}

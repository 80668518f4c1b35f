package render

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/fogleman/gg"
)

// sprite is a piece of art. It is painted with gg when first used, and kept as
// palette indexes. A sprite belongs to one kit, and so to one palette.
type sprite struct {
	bounds image.Rectangle // around the point that it is placed by
	paint  func(pen)
	gamut  gamut // if set, the only colours that it may use
	steps  int   // of its edges' smoothing

	once   sync.Once
	solid  []span   // from the top down
	pixels []uint8  // of the spans. One that is like the one before shares its pixels
	fringe []span   // from the top down
	glazes []*glaze // the colours of the fringe

	dimming sync.Once
	dimmed  []uint8 // the first of the pixels, in the dim tone
}

// span is a row of pixels: opaque ones, which can simply be copied, or translucent
// ones of one colour, which must be blended with what they land on.
type span struct {
	x, y, length int16
	source       int32 // where it starts in the sprite's pixels, or which of its glazes it is
}

func newSprite(bounds image.Rectangle, paint func(pen)) *sprite {
	return &sprite{bounds: bounds, paint: paint, steps: edgeSteps}
}

// within keeps a sprite to a few colours. Left to the whole palette, its edges
// would borrow from other ramps, which looks no better and compresses worse.
func (s *sprite) within(g gamut) *sprite {
	s.gamut = g
	return s
}

// square returns the bounds that reach that far from the origin.
func square(reach int) image.Rectangle { return image.Rect(-reach, -reach, reach, reach) }

// coarsen rounds a pixel's opacity to the steps of an edge.
func coarsen(c color.RGBA, steps int) color.RGBA {
	if c.A == 0 || c.A == 255 {
		return c
	}
	alpha := (int(c.A)*steps + 127) / 255 * 255 / steps
	part := func(v uint8) uint8 { return uint8(int(v) * alpha / int(c.A)) }
	return color.RGBA{part(c.R), part(c.G), part(c.B), uint8(alpha)}
}

func (s *sprite) index(colours *palette, c rgb) uint8 {
	if s.gamut != nil {
		c = s.gamut[s.gamut.closest(c)]
	}
	return colours.nearest(c)
}

func (s *sprite) prepare(colours *palette) {
	art := image.NewRGBA(image.Rectangle{Max: s.bounds.Size()})
	dc := gg.NewContextForRGBA(art)
	dc.Translate(float64(-s.bounds.Min.X), float64(-s.bounds.Min.Y))
	s.paint(pen{dc})

	for row := range art.Rect.Dy() {
		y := int16(row + s.bounds.Min.Y)
		// Most of the art is stretches of one colour, so it is read by stretches.
		for line, inSpan := art.Pix[row*art.Stride:][:art.Stride], false; len(line) > 0; {
			x, n := int16(s.bounds.Max.X-len(line)/4), 1+commonPrefix(line, line[4:])/4
			c := coarsen(color.RGBA{line[0], line[1], line[2], line[3]}, s.steps)
			switch {
			case c.A == 255:
				if !inSpan {
					s.solid = append(s.solid, span{x: x, y: y, source: int32(len(s.pixels))})
				}
				s.solid[len(s.solid)-1].length += int16(n)
				s.pixels = append(s.pixels, bytes.Repeat([]byte{s.index(colours, rgb{c.R, c.G, c.B})}, n)...)
			case c.A > 0:
				g := colours.glaze(c)
				index := slices.Index(s.glazes, g)
				if index < 0 {
					index, s.glazes = len(s.glazes), append(s.glazes, g)
				}
				if last := len(s.fringe) - 1; last >= 0 && s.fringe[last] == (span{x - s.fringe[last].length, y, s.fringe[last].length, int32(index)}) {
					s.fringe[last].length += int16(n)
				} else {
					s.fringe = append(s.fringe, span{x, y, int16(n), int32(index)})
				}
			}
			line, inSpan = line[4*n:], c.A == 255
		}
	}
	s.shareRows()
	// They are kept for good, so shed the room that append left.
	s.solid, s.pixels, s.fringe = slices.Clone(s.solid), slices.Clone(s.pixels), slices.Clone(s.fringe)
}

// shareRows keeps one copy of a row that repeats, so that far less is read to draw it.
func (s *sprite) shareRows() {
	var kept, last []uint8
	for i, span := range s.solid {
		if row := s.pixels[span.source:][:span.length]; !bytes.Equal(row, last) {
			kept, last = append(kept, row...), row
		}
		s.solid[i].source = int32(len(kept) - len(last))
	}
	s.pixels = kept
}

// dimTop returns as many of the pixels as show of a covered card, in the dim
// tone. Many cards on a table are drawn so.
func (s *sprite) dimTop(colours *palette) []uint8 {
	s.dimming.Do(func() {
		s.dimmed = make([]uint8, min(len(s.pixels), (spacings[0].strip+cardRadius)*cardWidth))
		for i := range s.dimmed {
			s.dimmed[i] = colours.toned[dim][s.pixels[i]]
		}
	})
	return s.dimmed
}

package render

import (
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

	once   sync.Once
	solid  []span  // from the top down
	pixels []uint8 // of the spans, end to end
	fringe []speck // from the top down
}

// span is a row of opaque pixels, which can simply be copied.
type span struct{ x, y, length int16 }

// speck is a translucent pixel, which must be blended with what it lands on.
type speck struct {
	x, y   int16
	colour color.RGBA
}

func newSprite(bounds image.Rectangle, paint func(pen)) *sprite {
	return &sprite{bounds: bounds, paint: paint}
}

// square returns the bounds that reach that far from the origin.
func square(reach int) image.Rectangle { return image.Rect(-reach, -reach, reach, reach) }

// Opacities so near to nothing or to full are not worth blending.
const faintest, fullest = 3, 253

func (s *sprite) prepare(colours *palette) {
	art := image.NewRGBA(image.Rectangle{Max: s.bounds.Size()})
	dc := gg.NewContextForRGBA(art)
	dc.Translate(float64(-s.bounds.Min.X), float64(-s.bounds.Min.Y))
	s.paint(pen{dc})

	for row := range art.Rect.Dy() {
		inSpan := false
		for column := range art.Rect.Dx() {
			c := art.RGBAAt(column, row)
			x, y := int16(column+s.bounds.Min.X), int16(row+s.bounds.Min.Y)
			switch {
			case c.A >= fullest:
				if !inSpan {
					s.solid = append(s.solid, span{x: x, y: y})
				}
				s.solid[len(s.solid)-1].length++
				s.pixels = append(s.pixels, colours.nearest(rgb{c.R, c.G, c.B}))
			case c.A > faintest:
				s.fringe = append(s.fringe, speck{x, y, c})
			}
			inSpan = c.A >= fullest
		}
	}
	// They are kept for good, so shed the room that append left.
	s.solid, s.pixels, s.fringe = slices.Clone(s.solid), slices.Clone(s.pixels), slices.Clone(s.fringe)
}

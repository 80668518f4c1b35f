package render

import (
	"image/color"
	"math"

	"github.com/fogleman/gg"
)

// pen is a gg context with the few strokes that the art is made of.
type pen struct{ *gg.Context }

// at draws with the origin moved, and a unit that many times as long.
func (p pen) at(x, y, scale float64, draw func()) {
	p.Push()
	p.Translate(x, y)
	p.Scale(scale, scale)
	draw()
	p.Pop()
}

// mirrored draws twice: as given, and flipped from left to right.
func (p pen) mirrored(draw func()) {
	draw()
	p.Push()
	p.Scale(-1, 1)
	draw()
	p.Pop()
}

func (p pen) fill(c color.Color) {
	p.SetColor(c)
	p.Fill()
}

func (p pen) stroke(c color.Color, thickness float64) {
	// gg does not scale a line's width with the rest of the drawing.
	x0, y0 := p.TransformPoint(0, 0)
	x1, y1 := p.TransformPoint(1, 0)
	p.SetLineWidth(thickness * math.Hypot(x1-x0, y1-y0))
	p.SetColor(c)
	p.Stroke()
}

func (p pen) box(x, y, w, h, radius float64, c color.Color) {
	if radius == 0 {
		p.DrawRectangle(x, y, w, h)
	} else {
		p.DrawRoundedRectangle(x, y, w, h, radius)
	}
	p.fill(c)
}

// frame draws a border just inside a box. It is a fill, because gg's strokes
// wobble on tight curves.
func (p pen) frame(x, y, w, h, radius, thickness float64, c color.Color) {
	p.DrawRoundedRectangle(x, y, w, h, radius)
	p.DrawRoundedRectangle(x+thickness, y+thickness, w-2*thickness, h-2*thickness, max(radius-thickness, 1))
	p.SetFillRuleEvenOdd()
	p.fill(c)
	p.SetFillRuleWinding()
}

func (p pen) disc(x, y, radius float64, c color.Color) {
	p.DrawCircle(x, y, radius)
	p.fill(c)
}

// oval fills an ellipse on the upright axis.
func (p pen) oval(y, rx, ry float64, c color.Color) {
	p.DrawEllipse(0, y, rx, ry)
	p.fill(c)
}

// lines adds a path through points given as x, y, x, y.
func (p pen) lines(xy ...float64) {
	p.MoveTo(xy[0], xy[1])
	for i := 2; i < len(xy); i += 2 {
		p.LineTo(xy[i], xy[i+1])
	}
}

// curves adds a path of cubic curves: a start, then two control points and an
// end for each.
func (p pen) curves(xy ...float64) {
	p.MoveTo(xy[0], xy[1])
	for i := 2; i < len(xy); i += 6 {
		p.CubicTo(xy[i], xy[i+1], xy[i+2], xy[i+3], xy[i+4], xy[i+5])
	}
}

// symmetric fills the shape whose right half is those curves, which start and
// end on the upright axis.
func (p pen) symmetric(c color.Color, xy ...float64) {
	p.curves(xy...)
	for i := len(xy) - 4; i >= 4; i -= 6 {
		p.CubicTo(-xy[i], xy[i+1], -xy[i-2], xy[i-1], -xy[i-4], xy[i-3])
	}
	p.fill(c)
}

// star fills a star around the origin, one point upwards.
func (p pen) star(points int, outer, inner float64, c color.Color) {
	p.NewSubPath()
	for i := range 2 * points {
		radius := outer
		if i%2 == 1 {
			radius = inner
		}
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		p.LineTo(radius*sin, -radius*cos)
	}
	p.fill(c)
}

package render

import (
	"image"
	"slices"
	"sync"
)

// surface is what a picture is put together on. Besides the canvas, tests have
// one that paints everything afresh in full colour.
type surface interface {
	// put draws the part of a sprite that falls within clip.
	put(s *sprite, at image.Point, clip image.Rectangle, light tone)
}

// stride is the length of a canvas row. Each starts with the zero by which PNG
// says "not filtered", so the canvas can be compressed as it stands.
const stride = 1 + width

// canvas is a picture as palette indexes.
type canvas struct {
	colours *palette
	height  int
	rows    []uint8
}

var canvases = sync.Pool{New: func() any { return new(canvas) }}

// newCanvas returns a canvas that may still hold an earlier picture.
func newCanvas(colours *palette, height int) *canvas {
	c := canvases.Get().(*canvas)
	c.colours, c.height = colours, height
	c.rows = slices.Grow(c.rows[:0], height*stride)[:height*stride]
	return c
}

func (c *canvas) release() { canvases.Put(c) }

func (c *canvas) row(y int) []uint8 { return c.rows[y*stride+1:][:width] }

func (c *canvas) put(s *sprite, at image.Point, clip image.Rectangle, light tone) {
	s.once.Do(func() { s.prepare(c.colours) })
	clip = clip.Intersect(image.Rect(0, 0, width, c.height)).Sub(at)
	origin := at.Y*stride + 1 + at.X
	c.putSolid(s, origin, clipped(s.solid, s.bounds, clip, 1), light)
	c.putFringe(s, origin, clipped(s.fringe, s.bounds, clip, 0))
}

// clipped returns the parts of a sprite's spans that lie within clip. Cutting a
// pixel off a span's left end adds step to its source.
func clipped(spans []span, bounds, clip image.Rectangle, step int32) []span {
	row := func(s span, y int) int { return int(s.y) - y }
	if clip.Max.Y < bounds.Max.Y {
		end, _ := slices.BinarySearchFunc(spans, clip.Max.Y, row)
		spans = spans[:end]
	}
	if clip.Min.Y > bounds.Min.Y {
		first, _ := slices.BinarySearchFunc(spans, clip.Min.Y, row)
		spans = spans[first:]
	}
	if clip.Min.X <= bounds.Min.X && clip.Max.X >= bounds.Max.X {
		return spans
	}
	var parts []span
	for _, s := range spans {
		if left, right := max(int(s.x), clip.Min.X), min(int(s.x+s.length), clip.Max.X); left < right {
			parts = append(parts, span{int16(left), s.y, int16(right - left), s.source + step*int32(left-int(s.x))})
		}
	}
	return parts
}

// putSolid copies opaque spans. origin is where in the rows the sprite's origin falls.
func (c *canvas) putSolid(s *sprite, origin int, spans []span, light tone) {
	var ready []uint8 // the pixels that are at hand in that tone
	switch light {
	case bright:
		ready = s.pixels
	case dim:
		ready = s.dimTop(c.colours)
	default:
	}
	rows, toned := c.rows, &c.colours.toned[light]
	for _, span := range spans {
		start, to := int(span.source), rows[origin+int(span.y)*stride+int(span.x):][:span.length]
		if start+len(to) <= len(ready) {
			copy(to, ready[start:])
			continue
		}
		for i, index := range s.pixels[start:][:len(to)] {
			to[i] = toned[index]
		}
	}
}

// putFringe blends translucent spans, most of which are one pixel long.
func (c *canvas) putFringe(s *sprite, origin int, spans []span) {
	rows, glazes := c.rows, s.glazes
	for _, span := range spans {
		g, at := glazes[span.source], origin+int(span.y)*stride+int(span.x)
		for end := at + int(span.length); at < end; at++ {
			index, known := g.over(rows[at])
			if !known {
				index = g.learn(c.colours, rows[at])
			}
			rows[at] = index
		}
	}
}

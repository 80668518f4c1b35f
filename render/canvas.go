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
	clip = clip.Intersect(image.Rect(0, 0, width, c.height))
	toned := &c.colours.toned[light]

	rest := s.pixels
	for _, span := range s.solid {
		x, y, pixels := at.X+int(span.x), at.Y+int(span.y), rest[:span.length]
		rest = rest[span.length:]
		if y >= clip.Max.Y {
			break
		}
		left, right := max(x, clip.Min.X), min(x+len(pixels), clip.Max.X)
		if y < clip.Min.Y || left >= right {
			continue
		}
		from, to := pixels[left-x:right-x], c.row(y)[left:right]
		if light == bright {
			copy(to, from)
			continue
		}
		for i, index := range from {
			to[i] = toned[index]
		}
	}
	for _, speck := range s.fringe {
		x, y := at.X+int(speck.x), at.Y+int(speck.y)
		if y >= clip.Max.Y {
			break
		}
		if image.Pt(x, y).In(clip) {
			pixel := &c.rows[y*stride+1+x]
			*pixel = c.colours.blend(*pixel, speck.colour)
		}
	}
}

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
	c.putSolid(s, at, clip, light)
	c.putFringe(s, at, clip)
}

func (c *canvas) putSolid(s *sprite, at image.Point, clip image.Rectangle, light tone) {
	var ready []uint8 // the pixels that are at hand in that tone
	switch light {
	case bright:
		ready = s.pixels
	case dim:
		ready = s.dimTop(c.colours)
	default:
	}
	toned := &c.colours.toned[light]
	first, _ := slices.BinarySearchFunc(s.solid, clip.Min.Y-at.Y, func(s span, y int) int { return int(s.y) - y })
	for _, span := range s.solid[first:] {
		x, y := at.X+int(span.x), at.Y+int(span.y)
		if y >= clip.Max.Y {
			break
		}
		left, right := max(x, clip.Min.X), min(x+int(span.length), clip.Max.X)
		if left >= right {
			continue
		}
		start, to := int(span.start)+left-x, c.rows[y*stride+1+left:][:right-left]
		if start+len(to) <= len(ready) {
			copy(to, ready[start:])
			continue
		}
		for i, index := range s.pixels[start:][:len(to)] {
			to[i] = toned[index]
		}
	}
}

func (c *canvas) putFringe(s *sprite, at image.Point, clip image.Rectangle) {
	rows, glazes := c.rows, s.glazes
	for _, speck := range s.fringe {
		x, y := at.X+int(speck.x), at.Y+int(speck.y)
		if y >= clip.Max.Y {
			break
		}
		left, right := max(x, clip.Min.X), min(x+int(speck.length), clip.Max.X)
		if y < clip.Min.Y || left >= right {
			continue
		}
		pixels, g := rows[y*stride+1+left:][:right-left], glazes[speck.glaze]
		for i := 0; i < len(pixels); {
			under := pixels[i]
			index, known := g.over(under)
			if !known {
				index = g.learn(c.colours, under)
			}
			for ; i < len(pixels) && pixels[i] == under; i++ {
				pixels[i] = index
			}
		}
	}
}

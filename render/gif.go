package render

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
)

const (
	gifLimit   = 3_900_000 // bytes
	usualFrame = 18_000    // bytes, generously
	// mostFrames bounds the work, and the film's length to a few minutes.
	mostFrames = 400

	// How long a frame is shown, in hundredths of a second.
	firstDelay, moveDelay, lastDelay = 150, 50, 400
)

// GIF animates the scenes, one for each action, in a loop. The file is always
// under 4 MB: of a long game it shows the first scene, the last, and as many in
// between as fit, evenly spread.
func GIF(ctx context.Context, scenes []Scene, style Style) ([]byte, error) {
	return animate(ctx, scenes, style, gifLimit)
}

func animate(ctx context.Context, scenes []Scene, style Style, limit int) ([]byte, error) {
	if len(scenes) == 0 {
		return nil, errors.New("there is no scene to animate")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	height := usualHeight
	for i := range scenes {
		if err := scenes[i].check(); err != nil {
			return nil, fmt.Errorf("scene %d: %w", i+1, err)
		}
		height = max(height, sceneHeight(&scenes[i]))
	}

	k := kitFor(style.Felt)
	shown, next := newCanvas(k.colours, height), newCanvas(k.colours, height)
	defer shown.release()
	defer next.release()
	draw := func(c *canvas, i int) { picture{c, k, height}.scene(&scenes[i], style.Deck) }
	var frames frameWriter

	// The last frame is made first, and whole, so that its room is certain.
	last := len(scenes) - 1
	draw(next, last)
	ending := append(frames.append(nil, next, nil, lastDelay), ';')
	file := appendGIFHeader(make([]byte, 0, min(limit, 2*len(ending)+len(scenes)*usualFrame)), k.colours, height)
	if last == 0 {
		return append(file, ending...), nil
	}
	draw(shown, 0)
	file = frames.append(file, shown, nil, firstDelay)

	start, room := len(file), limit-len(file)-len(ending)
	for i, count := 1, 2; i < last; i++ {
		// A scene is skipped while the film is ahead of its share of either limit.
		if count > 2+(mostFrames-3)*i/last || len(file)-start > room/last*i {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		draw(next, i)
		longer := frames.append(file, next, shown, moveDelay)
		if len(longer)-start > room {
			break
		}
		file, shown, next = longer, next, shown
		count++
	}
	return append(file, ending...), nil
}

// appendGIFHeader starts the file by hand, because image/gif needs every frame
// in memory at once.
func appendGIFHeader(b []byte, colours *palette, height int) []byte {
	b = appendWords(append(b, "GIF89a"...), width, height)
	b = append(b, 0xf7, 0, 0) // one palette of 256 colours
	b = append(colours.appendTo(b), make([]byte, 3*(256-len(colours.colours)))...)
	return append(b, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
}

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}

// frameWriter holds what one frame can reuse from the one before.
type frameWriter struct {
	pixels []uint8
	lzw    lzw
}

// append adds a frame that holds what differs from the picture before, or the
// whole picture if there is none.
func (w *frameWriter) append(b []byte, c, before *canvas, delay int) []byte {
	area := w.difference(c, before)
	b = append(b, 0x21, 0xf9, 4, 0b101) // drawn over the frame before, with a transparent index
	b = append(appendWords(b, delay), unchanged, 0)
	b = appendWords(append(b, ','), area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	b = append(b, 0, 8) // no palette of its own; a byte a pixel
	for data := w.lzw.compress(w.pixels); len(data) > 0; {
		n := min(len(data), 255)
		b, data = append(append(b, byte(n)), data[:n]...), data[n:]
	}
	return append(b, 0)
}

// piece is how many pixels are compared at once. Sending a whole piece when any
// of it changed compresses better than a scatter of transparent pixels.
const piece = 20

var unchangedRow = bytes.Repeat([]byte{unchanged}, width)

// difference fills w.pixels with the rows that changed, and returns their area.
func (w *frameWriter) difference(c, before *canvas) image.Rectangle {
	top, bottom := 0, c.height
	for before != nil && bottom > 1 && bytes.Equal(c.row(bottom-1), before.row(bottom-1)) {
		bottom--
	}
	for before != nil && top < bottom-1 && bytes.Equal(c.row(top), before.row(top)) {
		top++
	}
	w.pixels = w.pixels[:0]
	for y := top; y < bottom; y++ {
		if before == nil {
			w.pixels = append(w.pixels, c.row(y)...)
			continue
		}
		w.pixels = append(w.pixels, unchangedRow...)
		row, old, out := c.row(y), before.row(y), w.pixels[len(w.pixels)-width:]
		for x := 0; x < width; x += piece {
			if now := [piece]uint8(row[x:]); now != [piece]uint8(old[x:]) {
				copy(out[x:], now[:])
			}
		}
	}
	return image.Rect(0, top, width, bottom)
}

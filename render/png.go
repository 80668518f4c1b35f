package render

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zlib"

	"spiderbot/render/internal/deflate"
)

// PNG draws the scene, or the win picture once all eight runs are finished. It
// is 1100×700, and taller only when the columns, the plan and the note need more. It fails
// only for a scene without words, or a view that no game can reach.
func PNG(s Scene, style Style) ([]byte, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	k := kitFor(style.Felt)
	c := newCanvas(k.colours, sceneHeight(&s))
	defer c.release()
	picture{c, k, c.height}.scene(&s, style.Deck)
	if s.View.Won() {
		return c.png(true)
	}
	return c.png(false, commonBands(&s, c.height)...)
}

// pngLimit is the size to stay within, in bytes.
const pngLimit = 60_000

// trailer is what follows the pixels: their checksum and the last chunk.
const trailer = 16

// efforts are the zlib levels that are tried in turn on a file that package
// deflate leaves too large. They take many times as long.
var efforts = [...]int{5, 8, 9}

// pngWriter writes the format's four chunks itself, because image/png cannot be
// given a faster compressor.
type pngWriter struct {
	file  bytes.Buffer
	quick deflate.Encoder
	zlib  [len(efforts)]*zlib.Writer
}

var pngWriters = sync.Pool{New: func() any { return new(pngWriter) }}

// png encodes the canvas. A rare picture is worth zlib's time from the start.
func (c *canvas) png(rare bool, common ...deflate.Band) ([]byte, error) {
	w := pngWriters.Get().(*pngWriter)
	defer pngWriters.Put(w)
	w.file.Reset()
	w.file.Grow(2 * pngLimit) // The encoder wants room to spare.
	w.file.WriteString("\x89PNG\r\n\x1a\n")

	start := w.open("IHDR")
	w.number(width)
	w.number(uint32(c.height))
	w.file.Write([]byte{8, 3, 0, 0, 0}) // a byte a pixel, from a palette, not interlaced
	w.seal(start)

	start = w.open("PLTE")
	w.file.Write(c.colours.appendTo(w.file.AvailableBuffer()))
	w.seal(start)

	start = w.open("IDAT")
	before := w.file.Len()
	if !rare {
		w.file.Write(w.quick.Append(w.file.AvailableBuffer(), c.rows, stride, common...))
	}
	for effort := range efforts {
		if w.file.Len() > before && w.file.Len()+trailer <= pngLimit {
			break
		}
		w.file.Truncate(before)
		if err := w.compress(c.rows, effort); err != nil {
			return nil, fmt.Errorf("compress the picture: %w", err)
		}
	}
	w.seal(start)

	w.seal(w.open("IEND"))
	return bytes.Clone(w.file.Bytes()), nil
}

func (w *pngWriter) compress(rows []byte, effort int) (err error) {
	if w.zlib[effort] == nil {
		if w.zlib[effort], err = zlib.NewWriterLevel(&w.file, efforts[effort]); err != nil {
			return err
		}
	}
	z := w.zlib[effort]
	z.Reset(&w.file)
	if _, err := z.Write(rows); err != nil {
		return err
	}
	return z.Close()
}

// open starts a chunk and returns where, for seal to fill in its length.
func (w *pngWriter) open(kind string) int {
	start := w.file.Len()
	w.number(0)
	w.file.WriteString(kind)
	return start
}

func (w *pngWriter) seal(start int) {
	chunk := w.file.Bytes()[start:]
	binary.BigEndian.PutUint32(chunk, uint32(len(chunk)-8))
	w.number(crc32.ChecksumIEEE(chunk[4:]))
}

func (w *pngWriter) number(n uint32) {
	w.file.Write(binary.BigEndian.AppendUint32(w.file.AvailableBuffer(), n))
}

package render

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNG draws the scene, or the win picture once all eight runs are finished. It
// is 1100×700, and taller only when a column cannot be read in less. The only
// error is a view that no game can reach.
func PNG(s Scene, style Style) ([]byte, error) {
	if err := check(s.View); err != nil {
		return nil, err
	}
	k := kitFor(style.Table)
	c := newCanvas(k.colours, pictureHeight(s.View))
	defer c.release()
	picture{c, k, c.height}.scene(&s, style.Deck)
	return c.png()
}

const compression = 5

// pngWriter writes the format's four chunks itself, because image/png cannot be
// given a faster compressor.
type pngWriter struct {
	file bytes.Buffer
	zlib *zlib.Writer
}

var pngWriters = sync.Pool{New: func() any { return new(pngWriter) }}

func (c *canvas) png() ([]byte, error) {
	w := pngWriters.Get().(*pngWriter)
	defer pngWriters.Put(w)
	w.file.Reset()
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
	if err := w.compress(c.rows); err != nil {
		return nil, fmt.Errorf("compress the picture: %w", err)
	}
	w.seal(start)

	w.seal(w.open("IEND"))
	return bytes.Clone(w.file.Bytes()), nil
}

func (w *pngWriter) compress(rows []byte) (err error) {
	if w.zlib == nil {
		if w.zlib, err = zlib.NewWriterLevel(&w.file, compression); err != nil {
			return err
		}
	}
	w.zlib.Reset(&w.file)
	if _, err := w.zlib.Write(rows); err != nil {
		return err
	}
	return w.zlib.Close()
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

package deflate

import (
	"bytes"
	"hash/maphash"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Band is the rows from Top to before Bottom, which many pictures have in common.
// It is compressed by itself and kept. That is found again by its content, so a
// band that differs after all is still right, and only costs its time.
type Band struct{ Top, Bottom int }

const (
	keptBands = 512
	// largestKept bounds their memory at 12 MB. Most take under 2 kB.
	largestKept = 24 << 10
)

// piece is a stretch of rows as whole blocks, which refer to nothing outside it.
type piece struct {
	blocks []byte
	sums   sums
}

// fingerprint stands for a band's content. The seed is random, so nobody can aim
// for a collision, and by chance one lookup in 10^16 has one.
type fingerprint struct {
	hash         uint64
	size, stride int
}

var (
	seed    = maphash.MakeSeed()
	kept, _ = lru.New[fingerprint, piece](keptBands) // It fails only for a size below one.
)

func (e *Encoder) appendBand(out, rows []byte, stride int) ([]byte, sums) {
	key := fingerprint{maphash.Bytes(seed, rows), len(rows), stride}
	if p, ok := kept.Get(key); ok {
		return append(out, p.blocks...), p.sums
	}
	start := len(out)
	out, s := e.appendPiece(out, rows, stride)
	if len(out)-start <= largestKept {
		kept.Add(key, piece{bytes.Clone(out[start:]), s})
	}
	return out, s
}

package render

import (
	"encoding/binary"
	"math/bits"
)

const (
	clearCode = 256
	endCode   = 257
	lastCode  = 4095
	tableBits = 14
)

// lzw is GIF's compression. Most of a frame is long stretches of one index,
// which compress/lzw looks up pixel by pixel. This one keeps a list of the
// codes for such stretches, and so crosses each in one step.
type lzw struct {
	// table holds a code in its low 12 bits, under the code and the pixel that
	// it continues.
	table [1 << tableBits]uint32
	// repeats[p][n] is the code for pixel p, n+1 times over.
	repeats [256][]uint16
	newest  uint32

	out      []byte
	pending  uint64
	waiting  int // bits in pending
	codeBits int
}

// compress returns the codes for pixels, in memory that the next call reuses.
func (z *lzw) compress(pixels []uint8) []byte {
	z.out, z.pending, z.waiting, z.codeBits = z.out[:0], 0, 0, 9
	z.restart()
	for len(pixels) > 0 {
		first := pixels[0]
		known := z.repeats[first]
		repeated := 1 + commonPrefix(pixels, pixels[1:min(len(pixels), len(known))])
		code, n := uint32(known[repeated-1]), repeated

		var place *uint32
		for ; n < len(pixels); n++ {
			if place = z.find(code<<8 | uint32(pixels[n])); *place == 0 {
				break
			}
			code = *place & lastCode
		}
		z.write(code)

		// The reader makes a new code for each one that it reads.
		if z.newest++; z.newest == 1<<z.codeBits {
			z.codeBits++
		}
		switch {
		case z.newest == lastCode:
			z.restart()
		case n < len(pixels):
			*place = (code<<8|uint32(pixels[n]))<<12 | z.newest
			if n == repeated && pixels[n] == first {
				z.repeats[first] = append(known, uint16(z.newest))
			}
		}
		pixels = pixels[n:]
	}
	z.write(endCode)
	if z.waiting > 0 {
		z.out = append(z.out, byte(z.pending))
	}
	return z.out
}

// find returns a key's place in the table, or the empty place for it.
func (z *lzw) find(key uint32) *uint32 {
	for i := key * 0x9e3779b1 >> (32 - tableBits); ; i++ {
		if place := &z.table[i%(1<<tableBits)]; *place == 0 || *place>>12 == key {
			return place
		}
	}
}

func (z *lzw) restart() {
	z.write(clearCode)
	z.newest, z.codeBits = endCode, 9
	clear(z.table[:])
	for p := range z.repeats {
		z.repeats[p] = append(z.repeats[p][:0], uint16(p))
	}
}

func (z *lzw) write(code uint32) {
	z.pending |= uint64(code) << z.waiting
	for z.waiting += z.codeBits; z.waiting >= 8; z.waiting -= 8 {
		z.out, z.pending = append(z.out, byte(z.pending)), z.pending>>8
	}
}

// commonPrefix returns how many bytes at the start of b are the same in a, which
// is no shorter. Given one slice and its tail, it measures a repeat.
func commonPrefix(a, b []byte) int {
	n := 0
	for ; n+8 <= len(b); n += 8 {
		if differs := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differs != 0 {
			return n + bits.TrailingZeros64(differs)/8
		}
	}
	for n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

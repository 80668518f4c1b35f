// Package deflate compresses the rows of a picture into a zlib stream (RFC 1950
// and 1951).
//
// A general compressor has to search for repeats. In flat art nearly all of them
// are in one of three places: the pixel to the left, the row above, or wherever
// the same few pixels were last seen. Trying just those is several times as fast.
package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	window        = 32 << 10 // how far back a match may reach
	shortestMatch = 3
	longestMatch  = 258
	hashBits      = 13
	// blockTokens is how many tokens share one pair of Huffman codes.
	blockTokens = 1 << 13
)

// Encoder holds working memory, to be used for one picture after another. The
// zero value is ready.
type Encoder struct {
	lastSeen [1 << hashBits]uint16 // the low bits of positions, by the hash of the bytes there
	block    block
}

// Append appends the compressed form of rows, each stride bytes long, to out.
// The stride must be from 1 to 32,768, and the bands in order from the top.
func (e *Encoder) Append(out, rows []byte, stride int, common ...Band) []byte {
	out = append(out, 0x78, 0x01)
	var all, next sums
	done := 0
	for _, band := range common {
		top, bottom := band.Top*stride, band.Bottom*stride
		if top < done || bottom <= top || bottom > len(rows) {
			continue
		}
		out, next = e.appendPiece(out, rows[done:top], stride)
		all = all.then(next)
		out, next = e.appendBand(out, rows[top:bottom], stride)
		all, done = all.then(next), bottom
	}
	out, next = e.appendPiece(out, rows[done:], stride)
	out = append(out, 0x03, 0x00) // an empty block that is marked as the last
	return binary.BigEndian.AppendUint32(out, all.then(next).adler32())
}

// appendPiece compresses rows into blocks that can stand anywhere in a stream.
func (e *Encoder) appendPiece(out, rows []byte, stride int) ([]byte, sums) {
	if len(rows) == 0 {
		return out, sums{}
	}
	clear(e.lastSeen[:])
	w := bitWriter{out: out}
	for at := 0; at < len(rows); {
		at = e.match(rows, at, stride)
		e.block.write(&w)
	}
	return w.finish(), sumsOf(rows)
}

func load(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8]) }

func hash(word uint64) uint32 { return uint32(word * 0x9e3779b185ebca87 >> (64 - hashBits)) }

// same counts the bytes at the start of two words that are equal.
func same(a, b uint64) int { return bits.TrailingZeros64(a^b) >> 3 }

// reach is the bytes that finding a match may read, from where it starts. Having
// a fixed size, it needs no bounds checks.
type reach = [longestMatch + 14]byte

// match fills the block with the tokens of data from at, and returns how far it got.
func (e *Encoder) match(data []byte, at, stride int) int {
	b := &e.block
	b.reset()
	if at == 0 {
		b.literal(data[0])
		at++
	}
	for last := len(data) - len(reach{}); b.size < blockTokens && at <= last; {
		here := (*reach)(data[at:])
		word := load(here[:], 0)
		seen := &e.lastSeen[hash(word)]
		above, earlier := max(at-stride, 0), at-1-int(uint16(at-1)-*seen)%window
		*seen = uint16(at)

		// best is the length to beat. A distance of 1 takes the fewest bits, so a run has a start.
		left := (*reach)(data[at-1:])
		length, distance, best := same(word, load(left[:], 0)), 1, shortestMatch
		if length == 8 {
			length = extend(here, left)
		}
		if length >= shortestMatch {
			best = length + 2
		}
		if best < longestMatch {
			up := (*reach)(data[above:])
			n := same(word, load(up[:], 0))
			if n == 8 && mayBeat(here, up, best) {
				n = extend(here, up)
			}
			if n > best {
				length, distance, best = n, at-above, n
			}
			if old := (*reach)(data[earlier:]); word == load(old[:], 0) && best < longestMatch && mayBeat(here, old, best) {
				if n := extend(here, old); n > best {
					length, distance = n, at-earlier
				}
			}
		}
		if length < shortestMatch {
			b.literal(byte(word))
			at++
			continue
		}
		b.repeat(length, distance)
		at += length
	}
	return b.runs(data, at)
}

// mayBeat compares the word that ends just past the best match so far.
func mayBeat(a, b *reach, best int) bool {
	at := uint8(max(best-7, 0))
	return load(a[:], int(at)) == load(b[:], int(at))
}

// extend returns the whole length of a match whose first 8 bytes are equal.
func extend(a, b *reach) int {
	for n := 8; n <= len(a)-24; n += 24 {
		x, y, z := load(a[:], n)^load(b[:], n), load(a[:], n+8)^load(b[:], n+8), load(a[:], n+16)^load(b[:], n+16)
		if x|y|z != 0 {
			// Which word differs is hard to guess, so it is worked out without a branch.
			i, j, k := bits.TrailingZeros64(x), bits.TrailingZeros64(y), bits.TrailingZeros64(z)
			return min(n+(i+(j+k&-(j>>6))&-(i>>6))>>3, longestMatch)
		}
	}
	return longestMatch
}

// runs goes on from at with the plainest matching, for the last few bytes.
func (b *block) runs(data []byte, at int) int {
	for b.size < blockTokens && at < len(data) {
		run := 0
		for run < min(longestMatch, len(data)-at) && data[at+run] == data[at-1] {
			run++
		}
		if run < shortestMatch {
			b.literal(data[at])
			at++
			continue
		}
		b.repeat(run, 1)
		at += run
	}
	return at
}

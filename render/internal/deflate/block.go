package deflate

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The sizes of the format's two alphabets. The first has the 256 bytes, the end
// of a block, and the ranges of a match's length.
const (
	endOfBlock      = 256
	literalSymbols  = 286
	distanceSymbols = 30
	longestCode     = 15
)

// token is a byte or a match, in a form that lets both be written alike.
type token struct {
	value    uint16 // a byte, or 256 and a match's length less 3
	distance uint8  // its symbol, or noDistance
	extra    uint16 // the distance's place in that symbol's range
}

const noDistance = 31

// block is tokens that are yet to be written, and how often each kind occurs.
type block struct {
	tokens    [blockTokens]token
	size      int
	values    [512]uint32
	distances [32]uint32
	tables    tables // kept here, since it would double a goroutine's stack
}

func (b *block) reset() { b.size, b.values, b.distances = 0, [512]uint32{}, [32]uint32{} }

func (b *block) literal(value byte) {
	b.tokens[b.size] = token{value: uint16(value), distance: noDistance}
	b.size++
	b.values[value]++
}

func (b *block) repeat(length, distance int) {
	value, d := uint16(256+length-3)%512, uint32(distance-1)
	// Each symbol beyond the first four covers half of a doubling.
	extraBits := uint32(bits.Len32(d|2)-2) % 32
	symbol := uint8(2*extraBits+d>>extraBits) % 32
	b.tokens[b.size] = token{value, symbol, uint16(d & (1<<extraBits - 1))}
	b.size++
	b.values[value]++
	b.distances[symbol]++
}

// lengthSymbol returns the symbol for a length less 3, and the bits that follow it.
func lengthSymbol(n int) (symbol int, extra code) {
	if n == longestMatch-3 {
		return literalSymbols - 1, code{}
	}
	// Each symbol beyond the first eight covers a quarter of a doubling.
	extraBits := bits.Len(uint(n|4)) - 3
	return endOfBlock + 1 + 4*extraBits + n>>extraBits, code{uint32(n & (1<<extraBits - 1)), uint8(extraBits)}
}

// write writes the block with Huffman codes that are made for it.
func (b *block) write(w *bitWriter) {
	var counts [literalSymbols]uint32
	copy(counts[:], b.values[:256])
	counts[endOfBlock] = 1
	for n, count := range b.values[256:] {
		symbol, _ := lengthSymbol(n)
		counts[symbol] += count
	}
	var codes [literalSymbols + distanceSymbols]code
	huffman(codes[:literalSymbols], counts[:], longestCode)
	huffman(codes[literalSymbols:], b.distances[:distanceSymbols], longestCode)
	writeHeader(w, &codes)

	t := &b.tables
	copy(t.values[:], codes[:256])
	for n := range 256 {
		symbol, extra := lengthSymbol(n)
		c := codes[symbol]
		t.values[256+n] = code{c.bits | extra.bits<<c.size, c.size + extra.size}
	}
	for symbol, c := range codes[literalSymbols:] {
		t.distances[symbol], t.distanceSizes[symbol] = c, c.size+uint8(max(symbol/2-1, 0))
	}
	w.putTokens(b.tokens[:b.size], t)
	w.put(codes[endOfBlock])
}

// tables says how each part of a token is written. Nothing is, for noDistance.
type tables struct {
	values        [512]code // a length's with its extra bits
	distances     [32]code
	distanceSizes [32]uint8 // with the extra bits
}

// writeHeader describes the codes by their sizes, which have a Huffman code of their own.
func writeHeader(w *bitWriter, codes *[literalSymbols + distanceSymbols]code) {
	const fewZeros, manyZeros, sizeSymbols = 17, 18, 19
	type entry struct {
		symbol uint8
		extra  code
	}
	entries := make([]entry, 0, len(codes))
	var counts [sizeSymbols]uint32
	for rest := codes[:]; len(rest) > 0; {
		zeros := 0
		for zeros < min(len(rest), 138) && rest[zeros].size == 0 {
			zeros++
		}
		e, taken := entry{symbol: rest[0].size}, 1
		switch {
		case zeros >= 11:
			e, taken = entry{manyZeros, code{uint32(zeros - 11), 7}}, zeros
		case zeros >= 3:
			e, taken = entry{fewZeros, code{uint32(zeros - 3), 3}}, zeros
		}
		entries, rest = append(entries, e), rest[taken:]
		counts[e.symbol]++
	}
	var sizeCodes [sizeSymbols]code
	huffman(sizeCodes[:], counts[:], 7)

	w.put(code{2 << 1, 3}) // a block with codes of its own
	w.put(code{literalSymbols - 257, 5})
	w.put(code{distanceSymbols - 1, 5})
	w.put(code{sizeSymbols - 4, 4})
	for _, symbol := range [sizeSymbols]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15} {
		w.put(code{uint32(sizeCodes[symbol].size), 3})
	}
	for _, e := range entries {
		w.put(sizeCodes[e.symbol])
		w.put(e.extra)
	}
}

// bitWriter appends bits to out, the lowest first.
type bitWriter struct {
	out     []byte
	pending uint64
	size    uint8 // of pending; under 8 between calls
}

func (w *bitWriter) put(c code) {
	w.pending |= uint64(c.bits) << w.size
	for w.size += c.size; w.size >= 8; w.size -= 8 {
		w.out = append(w.out, byte(w.pending))
		w.pending >>= 8
	}
}

// putTokens has no branch for the processor to guess wrongly. A token takes 48
// bits at most, so each stores a whole word and keeps the bytes that are full.
func (w *bitWriter) putTokens(tokens []token, t *tables) {
	at, pending, size := len(w.out), w.pending, uint(w.size)
	out := slices.Grow(w.out, 6*len(tokens)+8)
	out = out[:cap(out)]
	for _, token := range tokens {
		value, distance := t.values[token.value%512], t.distances[token.distance%32]
		far := uint64(distance.bits) | uint64(token.extra)<<(distance.size%64)
		pending |= (uint64(value.bits) | far<<(value.size%64)) << (size % 64)
		size += uint(value.size + t.distanceSizes[token.distance%32])
		binary.LittleEndian.PutUint64(out[at:at+8], pending)
		at, pending, size = at+int(size/8), pending>>(size&56), size%8
	}
	w.out, w.pending, w.size = out[:at], pending, uint8(size)
}

// finish ends on a whole byte, by way of an empty block of the uncompressed kind.
func (w *bitWriter) finish() []byte {
	w.put(code{size: 3})
	w.put(code{size: (8 - w.size) % 8})
	return append(w.out, 0, 0, 0xff, 0xff)
}

package deflate

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"
)

// roundTrip reads a stream with the standard library, which checks the checksum too.
func roundTrip(t *testing.T, e *Encoder, rows []byte, stride int, common ...Band) (size int) {
	t.Helper()
	stream := e.Append(nil, rows, stride, common...)
	r, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, rows) {
		t.Fatalf("%d bytes in rows of %d came back as %d, %v", len(rows), stride, len(got), err)
	}
	return len(stream)
}

// art is runs, noise, and copies from above and from anywhere, even out of reach.
func art(random *rand.Rand, size, stride int) []byte {
	rows := []byte{0}
	for len(rows) < size {
		length := 1 + random.IntN(1<<random.IntN(10))
		distance := [...]int{0, 1, stride, 1 + random.IntN(2*window), window, window + 1}[random.IntN(6)]
		for range length {
			if distance == 0 || distance > len(rows) {
				rows = append(rows, byte(random.ExpFloat64()*8))
			} else {
				rows = append(rows, rows[len(rows)-distance])
			}
		}
	}
	return rows[:size]
}

func TestAnyRowsComeBack(t *testing.T) {
	random, e := rand.New(rand.NewPCG(1, 2)), new(Encoder)
	for size := range 600 {
		roundTrip(t, e, art(random, size, 20), 20)
	}
	for _, stride := range []int{1, 7, 1101, window} {
		roundTrip(t, e, art(random, 300_000, stride), stride)
	}
	if size := roundTrip(t, e, bytes.Repeat([]byte{255}, 3_000_000), 1101); size > 4000 {
		t.Errorf("one colour takes %d bytes", size)
	}
}

func TestABandIsReusedOnlyForTheSameContent(t *testing.T) {
	const stride = 100
	random, e := rand.New(rand.NewPCG(5, 6)), new(Encoder)
	rows := art(random, 60*stride, stride)
	bands := []Band{{0, 5}, {5, 5}, {5, 20}, {10, 30}, {40, 60}, {60, 70}} // Three of them cannot be used.
	kept.Purge()
	first := e.Append(nil, rows, stride, bands...)
	if again := e.Append(nil, rows, stride, bands...); kept.Len() != 3 || !bytes.Equal(first, again) {
		t.Errorf("%d bands are kept, or the stream changed", kept.Len())
	}
	for range 50 {
		rows[random.IntN(len(rows))]++
		roundTrip(t, e, rows, stride, bands...)
	}
}

func TestCodesAreCompleteAndNotTooLong(t *testing.T) {
	counts := []uint32{1, 1} // Fibonacci's numbers make the deepest tree.
	for len(counts) < 19 {
		counts = append(counts, counts[len(counts)-1]+counts[len(counts)-2])
	}
	for _, longest := range []uint8{7, longestCode} {
		codes, room := make([]code, len(counts)), 1<<longest
		huffman(codes, counts, longest)
		for _, c := range codes {
			if c.size == 0 || c.size > longest {
				t.Fatalf("a code has %d bits of %d", c.size, longest)
			}
			room -= 1 << (longest - c.size)
		}
		if room != 0 {
			t.Errorf("%d codes of %d bits are unused", room, longest)
		}
	}
}

func FuzzAppend(f *testing.F) {
	f.Add(art(rand.New(rand.NewPCG(3, 4)), 2000, 40), uint8(39))
	f.Fuzz(func(t *testing.T, rows []byte, stride uint8) { roundTrip(t, new(Encoder), rows, int(stride)+1) })
}

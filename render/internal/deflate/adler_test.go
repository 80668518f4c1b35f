package deflate

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"testing"
)

func TestBothChecksumsAgreeWithTheStandardOne(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	inputs := [][]byte{bytes.Repeat([]byte{255}, 3_000_001)} // the largest sums, over more than one batch
	for range 200 {
		data := make([]byte, random.IntN(1<<random.IntN(16)))
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		inputs = append(inputs, data)
	}
	for _, data := range inputs {
		quick, portable, want := sumsOf(data).adler32(), portableSums(data).adler32(), adler32.Checksum(data)
		if quick != want || portable != want {
			t.Fatalf("%d bytes sum to %x, and in plain Go to %x; want %x", len(data), quick, portable, want)
		}
	}
}

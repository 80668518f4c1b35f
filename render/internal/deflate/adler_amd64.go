package deflate

import "golang.org/x/sys/cpu"

// sumsOf uses the processor's vectors, since in plain Go the checksum takes a tenth
// of a picture's time.
func sumsOf(data []byte) (s sums) {
	const (
		vector = 32
		batch  = 256 * vector // bytes, whose sums fit the vectors' lanes
	)
	for cpu.X86.HasAVX2 && len(data) >= vector {
		size := min(len(data), batch) / vector * vector
		plain, weighted := vectorSums(data[:size])
		s, data = s.then(sums{uint64(size), plain, weighted}), data[size:]
	}
	return s.then(portableSums(data))
}

// vectorSums needs AVX2, and from 1 to 256 whole vectors of 32 bytes.
//
//go:noescape
func vectorSums(data []byte) (plain, weighted uint64)

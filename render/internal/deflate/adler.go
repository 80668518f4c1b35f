package deflate

const modulus = 65521

// sums is what a stretch of bytes adds to an Adler-32 checksum.
type sums struct {
	size     uint64
	plain    uint64 // of the bytes
	weighted uint64 // of each byte times its distance from the end
}

// then returns the sums of s's bytes followed by next's.
func (s sums) then(next sums) sums {
	return sums{s.size + next.size, (s.plain + next.plain) % modulus, (s.weighted + next.size*s.plain + next.weighted) % modulus}
}

func (s sums) adler32() uint32 { return uint32((s.weighted+s.size)%modulus<<16 | (s.plain+1)%modulus) }

// portableSums takes eight bytes at a time, where hash/adler32 takes one. A word's
// even and odd bytes add up in four lanes of 16 bits, which have room for eight words.
func portableSums(data []byte) sums {
	const (
		stretch = 64
		batch   = 1 << 20 // bytes, whose sums fit 64 bits
		bytes   = 0x00ff_00ff_00ff_00ff
		// Multiplying by one of these leaves a weighted sum of the lanes in the top one.
		plain = 0x0001_0001_0001_0001
		ramp  = 0x0006_0004_0002_0000
	)
	size, sum, weighted := uint64(len(data)), uint64(0), uint64(0)
	for len(data) > 0 {
		part := data[:min(len(data), batch)]
		data = data[len(part):]
		for ; len(part) >= stretch; part = part[stretch:] {
			var lanes, odd, running uint64
			add := func(at int) {
				word := load(part[:stretch], at)
				high := word >> 8 & bytes
				running += lanes
				lanes += word&bytes + high
				odd += high
			}
			add(0)
			add(8)
			add(16)
			add(24)
			add(32)
			add(40)
			add(48)
			add(56)
			// A byte counts 8 for each later word, and from 8 down to 1 for its place in its own.
			total := lanes * plain >> 48
			weighted += stretch*sum + 8*(running*plain>>48) + 2*total + lanes*ramp>>48 - odd*plain>>48
			sum += total
		}
		for _, b := range part {
			sum += uint64(b)
			weighted += sum
		}
		sum, weighted = sum%modulus, weighted%modulus
	}
	return sums{size, sum, weighted}
}

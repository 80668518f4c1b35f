package beam

import "math"

// The further crowding weights of a pass that spreads. Without the first, nearly all
// the tables that a hard deal is dealt on have turned up the same cards. They were
// chosen by comparing a few values on hard numbered deals.
const (
	spreadExits = 120 // to deal on, with as many loose pieces in each column
	spreadRanks = 20  // added to crowdRanks
)

// crowd counts like tables, by a hash of what they have in common.
type crowd []int32

// join adds a table, and returns the amount of crowding that it meets.
func (c crowd) join(likeness uint64) int32 {
	const mix = 0x9e3779b97f4a7c15
	likeness *= mix
	count := &c[((likeness^likeness>>32)*mix>>32)*uint64(len(c))>>32]
	*count++
	return doublings(*count - 1)
}

// doublings is about log2(n+1), in sixteenths: the exponent of a float and the
// first four bits after it.
func doublings(n int32) int32 {
	return int32(math.Float32bits(float32(n+1))-math.Float32bits(1)) >> 19
}

// visited remembers the keys of tables, and forgets one when another needs its
// slot. Forgetting costs only a repeated node.
type visited []uint32

// add reports whether the key is new.
func (v visited) add(key uint64) bool {
	slot, mark := &v[(key>>32)*uint64(len(v))>>32], uint32(key)|1
	first := *slot != mark
	*slot = mark
	return first
}

package solver

import "math/bits"

// keySet is a set of table keys with a fixed capacity.
type keySet []uint64

// reset empties the set and makes room for n keys.
func (s *keySet) reset(n int) {
	size := 1 << bits.Len(uint(2*n))
	*s = emptied(*s, size)[:size]
	clear(*s)
}

// add reports whether the key is new.
func (s keySet) add(key uint64) bool {
	key |= 1
	for i := key >> 32; ; i++ {
		switch slot := &s[i&uint64(len(s)-1)]; *slot {
		case key:
			return false
		case 0:
			*slot = key
			return true
		}
	}
}

// emptied returns an empty slice with room for n, reusing s if it can.
func emptied[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n)
	}
	return s[:0]
}

package deflate

import (
	"math/bits"
	"slices"
)

// code is bits in the order in which they are written, the lowest first.
type code struct {
	bits uint32
	size uint8
}

// huffman gives each symbol that occurs a code of at most longest bits.
func huffman(codes []code, counts []uint32, longest uint8) {
	const symbolBits = 9
	leaves := make([]uint32, 0, literalSymbols) // each a count above its symbol
	for symbol, count := range counts {
		if count > 0 {
			leaves = append(leaves, count<<symbolBits|uint32(symbol))
		}
	}
	// Decoders want a complete code, which takes two symbols.
	for symbol := 0; len(leaves) < 2; symbol++ {
		if counts[symbol] == 0 {
			leaves = append(leaves, uint32(symbol))
		}
	}
	slices.Sort(leaves)

	// Raising the rarest symbols' weight makes the tree shallower.
	var weights [literalSymbols]uint32
	var depths [2 * literalSymbols]uint8
	for least := uint32(1); ; least *= 2 {
		for i, leaf := range leaves {
			weights[i] = max(leaf>>symbolBits, least)
		}
		if buildTree(&depths, weights[:len(leaves)]); slices.Max(depths[:len(leaves)]) <= longest {
			break
		}
	}

	var perSize, next [longestCode + 1]uint16
	for i, leaf := range leaves {
		codes[leaf%(1<<symbolBits)].size = depths[i]
		perSize[depths[i]]++
	}
	for size := 1; size <= longestCode; size++ {
		next[size] = (next[size-1] + perSize[size-1]) << 1
	}
	for symbol, c := range codes {
		if c.size > 0 {
			codes[symbol].bits = uint32(bits.Reverse16(next[c.size]) >> (16 - c.size))
			next[c.size]++
		}
	}
}

// buildTree finds the depth of each leaf, given their weights from the least up.
// Nodes are made in order of weight too, so the lightest is first among one or the other.
func buildTree(depths *[2 * literalSymbols]uint8, leaves []uint32) {
	var weights [2 * literalSymbols]uint32
	var parents [2 * literalSymbols]uint16
	copy(weights[:], leaves)
	leaf, node, root := 0, len(leaves), 2*len(leaves)-2
	for parent := len(leaves); parent <= root; parent++ {
		for range 2 {
			child := node
			if leaf < len(leaves) && (node == parent || weights[leaf] <= weights[node]) {
				child = leaf
				leaf++
			} else {
				node++
			}
			weights[parent] += weights[child]
			parents[child] = uint16(parent)
		}
	}
	depths[root] = 0
	for i := root - 1; i >= 0; i-- {
		depths[i] = depths[parents[i]] + 1
	}
}

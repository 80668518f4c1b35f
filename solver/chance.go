package solver

import "sort"

// chance is a chance of winning, in millionths.
type chance int32

const (
	certain chance = 1_000_000

	// surest is the largest worth that is told from a certain win.
	surest = 12 * unity
)

// chanceAt turns a worth, which is log odds in thousandths, into a chance.
// It works out the exponential by squaring, since math.Exp may round differently
// on another processor, and hints must be the same on all.
func chanceAt(worth int32) chance {
	const squarings = 16
	odds := 1 + float64(worth)/(unity<<squarings)
	for range squarings {
		odds = float64(odds * odds) // The conversion forbids a fused multiply and add.
	}
	return chance(float64(certain) * odds / (1 + odds))
}

// worth is the inverse of [chanceAt].
func (c chance) worth() int32 {
	return int32(sort.Search(2*surest, func(i int) bool { return chanceAt(int32(i-surest)) >= c }) - surest)
}

package solver

import (
	_ "embed"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"spiderbot/engine"
	"spiderbot/solver/internal/beam"
	"spiderbot/solver/internal/tuning"
)

// The search's weights come from spidertune. They work as a set: one factor often
// makes up for another, so a single number means little.
var (
	//go:embed weights/search-few.txt
	fewSuitsFile string
	//go:embed weights/search-four.txt
	fourSuitsFile string
	//go:embed weights/search-caution.txt
	cautionFile string

	fewSuits  = onFirstUse(fewSuitsFile)  // for a short win with one or two suits
	fourSuits = onFirstUse(fourSuitsFile) // and with four
	caution   = onFirstUse(cautionFile)   // added to either, for a win of any length
)

// onFirstUse returns a function that parses a built-in weights file when it is first called.
func onFirstUse(file string) func() beam.Weights {
	return sync.OnceValue(func() beam.Weights { return weightsOf(tuning.MustParse(file)) })
}

// weightsOf reads a weights file. A row has a number for each knot, or just two:
// one with stock left and one without. A factor that is left out is zero.
func weightsOf(file tuning.Weights) beam.Weights {
	names := beam.Names()
	w := make(beam.Weights, len(names))
	for f, name := range names {
		row := file.Row(name)
		if len(row) == 2 {
			row = append(slices.Repeat(row[:1], beam.Knots-1), row[1])
		}
		for knot, weight := range row {
			w[f][knot] = int32(weight)
		}
	}
	return w
}

// blend returns base with a percentage of extra added.
func blend(base, extra beam.Weights, percent int32) beam.Weights {
	w := slices.Clone(base)
	for f := range w {
		for knot := range w[f] {
			w[f][knot] += extra[f][knot] * percent / 100
		}
	}
	return w
}

// vary changes each factor's weight by up to a fifth.
func vary(w beam.Weights, seed uint64) {
	random := rand.NewPCG(seed, 0)
	for f := range w {
		percent := 80 + int32(random.Uint64()%41)
		for knot := range w[f] {
			w[f][knot] = w[f][knot] * percent / 100
		}
	}
}

// The results of suitLevel.
const (
	oneSuit = iota
	twoSuits
	moreSuits
	levels // how many there are
)

// suitLevel returns the level of a view's difficulty. Failing that, it goes by the known cards of t and the finished runs.
func suitLevel(t *table, v *engine.View) int {
	if v.Difficulty.Valid() {
		return bits.TrailingZeros(uint(v.Difficulty))
	}
	var suits uint8
	for _, card := range t.cards[:t.edge[columns]] {
		if card != faceDown {
			suits |= 1 << card.Suit()
		}
	}
	for _, suit := range v.Runs {
		suits |= 1 << suit
	}
	return min(max(bits.OnesCount8(suits)-1, oneSuit), moreSuits)
}

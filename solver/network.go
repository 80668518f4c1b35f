package solver

import (
	_ "embed" // for the weights
	"sync"

	"spiderbot/solver/internal/tuning"
)

//go:embed weights/hints.txt
var hintsFile string

var hintNetwork = sync.OnceValue(func() *network { return networkOf(tuning.MustParse(hintsFile)) })

const (
	units       = 64   // in the network's one hidden layer
	linearUnits = 4    // the first few may go below zero, and the rest stop there
	unity       = 1000 // weights and worths are in thousandths

	// A row of the weights file has a number for each unit, then one for each level's guide.
	rowLength = units + levels
)

// network estimates the chance of winning from the [feature]s of a table. It is
// a neural network with one hidden layer, fitted by self-play. Its arithmetic is
// in whole numbers, so every machine gives the same hints.
type network struct {
	inputs  [features]sums
	outputs [occasions][units]int32
	guides  [levels]guideWeights
}

// sums holds a 16-bit number for each unit, four to a word, so that one addition
// adds four weights. A negative number borrows from its neighbour, and unpack
// pays that back.
type sums [units / 4]uint64

func (s *sums) add(o *sums) {
	for i := range s {
		s[i] += o[i]
	}
}

// activate returns what each unit passes on.
func (s *sums) activate(active *[units]int32) {
	const half, halves = 0x8000, 0x8000_8000_8000_8000
	for i, word := range s {
		word += halves
		floor := int32(0)
		if i < linearUnits/4 {
			floor = -half
		}
		active[4*i] = max(int32(uint16(word))-half, floor)
		active[4*i+1] = max(int32(uint16(word>>16))-half, floor)
		active[4*i+2] = max(int32(uint16(word>>32))-half, floor)
		active[4*i+3] = max(int32(uint16(word>>48))-half, floor)
	}
}

func networkOf(w tuning.Weights) *network {
	total := func(rows []int) (sum [rowLength]int32) {
		for _, row := range rows {
			for unit, weight := range w.Rows[row].Values {
				sum[unit] += int32(weight)
			}
		}
		return sum
	}
	n := new(network)
	for f, rows := range &rowsOf().inputs {
		weights := total(rows)
		for unit, weight := range weights[:units] {
			n.inputs[f][unit/4] += uint64(int64(weight)) << (unit % 4 * 16)
		}
		for level := 0; level < levels && f < int(guideFeatures); level++ {
			n.guides[level].byFact[f] = weights[units+level]
		}
	}
	for o, rows := range &rowsOf().outputs {
		weights := total(rows)
		n.outputs[o] = [units]int32(weights[:])
	}
	for situation, kinds := range &rowsOf().openings {
		for kind, rows := range kinds {
			weights := total(rows)
			for level := range levels {
				n.guides[level].byOpening[situation][kind] = weights[units+level]
			}
		}
	}
	return n
}

// judge runs a network on the tables of a search. They have most of their
// columns in common, so it remembers what it made of each.
type judge struct {
	*network
	census census
	active [units]int32 // for the latest table
	facts  []feature
	keys   [rememberedColumns]uint64
	known  [rememberedColumns]struct {
		sums
		outline
	}
}

const rememberedColumns = 2048

// columnKey tells columns apart, and is never zero.
func (t *table) columnKey(c uint8) uint64 {
	return uint64(t.hash[c]) | uint64(t.top[c])<<32 | uint64(t.pieces[c])<<40 | 1<<63
}

func (j *judge) use(n *network) {
	j.network = n
	clear(j.keys[:])
}

// worth returns the log odds of winning from t, on which a card has been turned
// up and not yet looked at, or a row is about to be dealt.
func (j *judge) worth(t *table, dealing bool) int32 {
	var total sums
	var outlines [columns]outline
	for c := range uint8(columns) {
		key := t.columnKey(c)
		slot := key % rememberedColumns
		known := &j.known[slot]
		if j.keys[slot] != key {
			j.keys[slot], known.sums = key, sums{}
			j.facts = t.columnFacts(j.facts[:0], c, &known.outline)
			j.addFacts(&known.sums)
		}
		total.add(&known.sums)
		outlines[c] = known.outline
	}
	j.facts = t.tableFacts(j.facts[:0], &outlines, &j.census, dealing)
	j.addFacts(&total)
	total.activate(&j.active)
	var worth int64
	for unit, weight := range &j.outputs[occasion(int(j.census.level), int(t.deals), dealing)] {
		worth += int64(weight) * int64(j.active[unit])
	}
	return int32(worth / unity)
}

// addFacts is where the judge spends its time, so it takes eight words at once
// and keeps them in registers.
func (j *judge) addFacts(total *sums) {
	inputs := &j.inputs
	for i := 0; i+8 <= len(total); i += 8 {
		part := (*[8]uint64)(total[i:])
		a, b, c, d, e, f, g, h := part[0], part[1], part[2], part[3], part[4], part[5], part[6], part[7]
		for _, fact := range j.facts {
			w := (*[8]uint64)(inputs[fact][i:])
			a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
		}
		*part = [8]uint64{a, b, c, d, e, f, g, h}
	}
}

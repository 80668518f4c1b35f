package beam

import (
	"math"
	"math/rand/v2"

	"spiderbot/engine"
)

// Each table of a winning line had rivals: the others of its layer, or the other
// exits. Good weights would have told it from them. So the loss is how unlikely
// the weights make that choice, taking a table's odds to fall by a factor of e
// for every temperature that it costs. One win thus teaches over a hundred choices.
const (
	temperature = 50 * whole
	layerRivals = 6 // how many are drawn for a choice
	exitRivals  = 40
	exitWorth   = 2 // a choice of exit counts as this many of the others
)

// choice names a layer, or with moves at exitChoice the exits of a stage.
type choice struct{ deals, moves int }

const exitChoice = -1

// Learn searches like [Beam.Search]. With a win it also returns the slope of the
// loss for each knot of each factor, in no particular unit.
func (b *Beam) Learn(p Pass) (engine.Line, [][Knots]float64) {
	rivals, random := map[choice][][]int32{}, rand.New(rand.NewPCG(1, 1))
	b.watch = func(nodes []node, areExits bool) {
		if len(nodes) == 0 {
			return
		}
		at, n := choice{b.deals, int(nodes[0].moves)}, layerRivals
		if areExits {
			at.moves, n = exitChoice, exitRivals
		}
		for range n {
			rivals[at] = append(rivals[at], b.amounts(&nodes[random.IntN(len(nodes))], areExits))
		}
	}
	line := b.Search(p)
	b.watch = nil

	slope := make([][Knots]float64, len(p.Weights))
	b.reset(p)
	n := b.entrants[0]
	for _, a := range line {
		b.addSlope(slope, b.amounts(&n, false), rivals[choice{b.deals, int(n.moves)}], 1)
		if a.Kind == engine.DealRow {
			b.addSlope(slope, b.amounts(&n, true), rivals[choice{b.deals, exitChoice}], exitWorth)
			dealt := b.nextStage()
			b.deal(&n, &dealt)
		} else {
			b.play(&n, move{uint8(a.From), uint8(a.To), a.Count})
			n.moves++
		}
	}
	return line, slope
}

func (f *forest) addSlope(slope [][Knots]float64, winner []int32, rivals [][]int32, worth float64) {
	odds, total := make([]float64, len(rivals)), 1.0
	for i, rival := range rivals {
		var cheaper int32
		for k, weight := range f.weight {
			cheaper += weight * (winner[k] - rival[k])
		}
		odds[i] = math.Exp(min(float64(cheaper)/temperature, 50))
		total += odds[i]
	}
	for k := range slope {
		var more float64 // of the factor in the winner than in the likely rivals
		for i, rival := range rivals {
			more += odds[i] / total * float64(winner[k]-rival[k])
		}
		for knot, share := range knotShares[f.deals] {
			slope[k][knot] += more * float64(share) * worth
		}
	}
}

// amounts returns how much of each factor a table has, in a layer or as an exit.
func (f *forest) amounts(n *node, isExit bool) []int32 {
	t := &tally{weight: f.weight, amounts: make([]int32, len(f.weight))}
	t.add(finishedRun, int(n.finished)*whole)
	for c, column := range n.columns {
		p := &f.pieces[column]
		f.stage.depth(t, c, p.hasKing == 1, int(min(p.depth, deepest)))
		if f.tallyRow(t, &nextRow, p); isExit {
			f.tallyRow(t, &dealRow, p)
		}
		for ; p.length > 0; p = &f.pieces[p.below] {
			below, head := &f.pieces[p.below], p.wants[0]-1
			lying(t, p.onHidden == 1, int(below.tops[0].Rank()), int(head.Rank()))
			f.stage.run(t, p.tops[0], int(p.length))
			t.when(overParent, below.cards.has(head+1))
			t.when(overTwin, below.cards.has(head))
			t.add(kingDepth, int(one(head.Rank() == engine.King)*below.depth)*whole/4)
		}
	}
	var s survey
	if cost := f.survey(n, &s); isExit {
		t.add(moveCost, int(n.moves)*whole)
		t.add(dealMobility, int(cost-s.layout)/128)
		return t.amounts
	}
	for i, amount := range s.amounts {
		t.add(firstMobility+factor(i), int(amount)*whole)
	}
	return t.amounts
}

func (f *forest) tallyRow(t *tally, factors *rowFactors, p *piece) {
	if c := int(p.column); f.deals > 0 {
		f.rowOnTop(t, factors, c, p.tops[0])
		f.rowOnSecond(t, factors, c, p.tops[1])
		f.rowBrings(t, factors, c, p.wants[0])
		t.when(factors.clears, p.clears == 1)
		t.when(factors.shallow, p.depth <= 1)
	}
}

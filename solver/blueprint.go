package solver

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

// occasions counts the sets of weights with which the units make up a worth.
const occasions = levels * (engine.Deals + 1) * 2

func occasion(level, deals int, dealing bool) int {
	return (level*(engine.Deals+1)+deals)*2 + int(one(dealing))
}

// blueprint says which rows of the weights file add up to each row of the
// network. Beside a row of its own, such as lying.2.7, a feature shares one with
// its line of its group's grid (lying.2.*) and one with its place in the line
// (lying.*.7). So what holds for every rank, say, is learnt once, from all games.
type blueprint struct {
	names    []string
	inputs   [features][]int // its own, its line's and its place's
	outputs  [occasions][]int
	openings [situations][openingKinds][]int // of which only the guides make use
}

var rowsOf = sync.OnceValue(func() *blueprint {
	b := new(blueprint)
	numbers := map[string]int{}
	rows := func(names ...string) (rows []int) {
		for _, name := range names {
			if _, ok := numbers[name]; !ok {
				numbers[name], b.names = len(b.names), append(b.names, name)
			}
			rows = append(rows, numbers[name])
		}
		return rows
	}
	for g, group := range featureGroups[:len(featureGroups)-1] {
		for i := range featureGroups[g+1].first - group.first {
			line, place := fmt.Sprint(".", i/group.width), fmt.Sprint(".", i%group.width)
			b.inputs[group.first+i] = rows(group.name+line+place, group.name+line+".*", group.name+".*"+place)
		}
	}
	for level := range levels {
		for deals := range engine.Deals + 1 {
			for _, event := range [...]string{"turn", "deal"} {
				b.outputs[occasion(level, deals, event == "deal")] = rows(
					"output.*", fmt.Sprint("output.level.", level), fmt.Sprint("output.deals.", deals), "output."+event)
			}
		}
	}
	for kind, name := range openingNames {
		for situation := range situations {
			b.openings[situation][kind] = rows(name+".*", fmt.Sprint(name, ".", situation))
		}
	}
	return b
})

func isOutput(row string) bool { return strings.HasPrefix(row, "output") }

func isShared(row string) bool { return isOutput(row) || strings.Contains(row, "*") }

// freshNetwork is where training starts. Its first unit and its guides know only that
// pieces, breaks and hidden cards are bad and that empty columns are good, which is
// enough to win some games to learn from. The guides also like four of the openings,
// by about half of what each would gain. The other units are faint noise.
var freshNetwork = sync.OnceValue(func() tuning.Weights {
	random := rand.New(rand.NewPCG(1, 1))
	w := tuning.Weights{Notes: []string{
		"The hints' network, in thousandths: a row's name (blueprint.go), its weight for each unit, and for each level's guide.",
		"Made by these commands, the first with --from fresh and each other from the one before:",
	}}
	for i, name := range rowsOf().names {
		row := tuning.Row{Name: name, Values: make([]float64, rowLength)}
		if isInput := i < rowsOf().outputs[0][0]; isInput && isShared(name) {
			for unit := range units {
				row.Values[unit] = float64(random.IntN(61) - 30)
			}
		}
		w.Rows = append(w.Rows, row)
	}
	first := func(row int, weight int) {
		for _, i := range [...]int{0, units + oneSuit, units + twoSuits, units + moreSuits} {
			w.Rows[row].Values[i] = float64(weight)
		}
	}
	for lying, cost := range [...]int{liesOnTable: 100, liesOnHidden: 160, liesOnFit: 100, liesOnHigher: 180, 180, 180, 180} {
		first(rowsOf().inputs[int(lyingFacts)+13*lying][1], -cost)
	}
	for n := range 6 {
		first(rowsOf().inputs[int(breakFacts)+7*n][1], -150*n)
		first(rowsOf().inputs[int(turnedFacts)+n][2], -150*(n+1))
		first(rowsOf().inputs[int(levelFacts)+n][2], 300*n)
		first(rowsOf().inputs[int(levelFacts)+6*(n/2)][1], 8000-1500*(n/2))
		first(rowsOf().inputs[int(gapFacts)+min(n, 4)][2], 300*min(n, 4))
	}
	for kind, promise := range [...]float64{openJoin: 80, coveredJoin: 30, emptying: 200, uncovering: 60} {
		for level := range levels {
			w.Rows[rowsOf().openings[0][kind][0]].Values[units+level] = promise
		}
	}
	output := w.Rows[rowsOf().outputs[0][0]].Values
	for unit := range units {
		output[unit] = float64(150 * (1 - unit%2*2))
	}
	output[0] = unity
	return w
})

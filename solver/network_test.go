package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver/internal/tuning"
)

var hintWeights = sync.OnceValue(func() tuning.Weights { return tuning.MustParse(hintsFile) })

func TestShippedNetworkHasTheBlueprintsRows(t *testing.T) {
	fits := func(row tuning.Row, name string) bool { return row.Name == name && len(row.Values) == rowLength }
	if !slices.EqualFunc(hintWeights().Rows, rowsOf().names, fits) {
		t.Error("weights/hints.txt was trained for other features")
	}
}

// plainWorth works a guess out from the file's rows, with no packing and no memory.
func plainWorth(w tuning.Weights, g guess) (worth float64) {
	for unit := range units {
		var active, weight float64
		for _, f := range g.facts {
			for _, row := range rowsOf().inputs[f] {
				active += w.Rows[row].Values[unit]
			}
		}
		for _, row := range rowsOf().outputs[g.occasion] {
			weight += w.Rows[row].Values[unit]
		}
		if active > 0 || unit < linearUnits {
			worth += active * weight / unity
		}
	}
	return worth
}

func TestWorthIsThePlainSumInAnyOrderOfColumns(t *testing.T) {
	t.Parallel()
	random, j := rand.New(rand.NewPCG(5, 5)), &judge{network: hintNetwork()}
	for level, d := range engine.Difficulties() {
		for _, p := range append(wonGame(t, d, 2), lateGames(t, 20)...) {
			view, dealing := p.View(), random.IntN(2) == 0
			table := visibleTable(&view)
			want := int32(math.Trunc(plainWorth(hintWeights(), j.guess(&table, level, dealing, 0))))
			random.Shuffle(columns, func(a, b int) { view.Columns[a], view.Columns[b] = view.Columns[b], view.Columns[a] })
			table = visibleTable(&view)
			if got := j.worth(&table, dealing); got < want-1 || got > want+1 {
				t.Fatalf("got %d, want %d on %v", got, want, view)
			}
		}
	}
}

func TestStudyGivesTheSlopeOfTheLoss(t *testing.T) {
	t.Parallel()
	// One guess, and then the game is lost with no card hidden.
	game := tuning.Game{Start: enginetest.Position(t, "a: [x] 7♠", "b: 8♠", "rest: K♦"), Line: enginetest.Line(t, "ab")}
	w := tuning.MustParse(freshNetwork().String())
	guesses, err := (&judge{network: networkOf(w)}).review(game)
	if err != nil || len(guesses) != 2 {
		t.Fatalf("%d guesses: %v", len(guesses), err)
	}
	loss := func() float64 {
		chance := 1 / (1 + math.Exp(-plainWorth(w, guesses[0])/unity))
		return -(consolation*math.Log(chance) + (1-consolation)*math.Log(1-chance)) * unity * unity
	}
	slope, err := study(w, []tuning.Game{game})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range slices.Concat(rowsOf().inputs[turnedFacts], rowsOf().outputs[guesses[0].occasion]) {
		for unit := range units {
			before := loss()
			w.Rows[row].Values[unit] += 0.01
			want := (loss() - before) / 0.01
			w.Rows[row].Values[unit] -= 0.01
			// A unit at exactly zero has no one slope.
			if got := slope[row*rowLength+unit]; math.Abs(got-want) > 1+math.Abs(want)/100 && guesses[0].active[unit] != 0 {
				t.Errorf("%s, unit %d: got %g, want %g", w.Rows[row].Name, unit, got, want)
			}
		}
	}
}

func TestStudyTeachesOnlyTheGuideOfTheGamesLevel(t *testing.T) {
	t.Parallel()
	lost := tuning.Game{Start: enginetest.Position(t, "a: [x] 7♠", "b: 8♥", "rest: K♠"), Line: enginetest.Line(t, "ab")}
	slope, err := study(freshNetwork(), []tuning.Game{lost})
	if err != nil {
		t.Fatal(err)
	}
	guides := slope[rowsOf().inputs[turnedFacts][0]*rowLength+units:][:levels]
	if guides[oneSuit] != 0 || guides[twoSuits] <= 0 || guides[moreSuits] != 0 {
		t.Errorf("a loss with two suits gives the guides the slopes %v", guides)
	}
}

func TestTheShippedNetworkBeatsAFreshOne(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	t.Parallel()
	subject := hintSubject(rehearsalCare, engine.Intermediate)
	pairs, err := tuning.PlayPairs(t.Context(), subject, [2]tuning.Weights{subject.Fresh(), subject.Shipped}, 1, 30, 1, func() {})
	if err != nil {
		t.Fatal(err)
	}
	var lost [2]float64
	for _, pair := range pairs {
		lost[0], lost[1] = lost[0]+pair[0].Loss, lost[1]+pair[1].Loss
	}
	if lost[1] >= lost[0] {
		t.Error(tuning.Report(pairs, tuning.Won))
	}
}

package grade

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestTheThresholdsCutTheDealsIntoThirds(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	const deals = 1500
	for _, d := range engine.Difficulties() {
		var all []Progress
		for number := 1; number <= deals; number++ {
			all = append(all, measure(enginetest.Numbered(t, d, number)))
		}
		slices.Sort(all)
		if medium, easy := all[deals/3], all[2*deals/3]; thirds[d].medium != medium || thirds[d].easy != easy {
			t.Errorf("the thresholds should be engine.%s: {%d, %d},", d, medium, easy)
		}
	}
}

// Grades are stored, so a change to these needs a migration that clears them.
func TestADealHasTheSameGradeEverywhere(t *testing.T) {
	for d, want := range map[engine.Difficulty]string{
		engine.Beginner: "easy 99.10", engine.Intermediate: "medium 21.62", engine.Advanced: "hard 9.61",
	} {
		if g, progress := Of(enginetest.Numbered(t, d, 1)); g.String()+" "+progress.String() != want {
			t.Errorf("%s 1 is %s %s, want %s", d, g, progress, want)
		}
	}
}

func TestThePlayerKeepsToTheRulesAndSeesNoHiddenCard(t *testing.T) {
	for _, d := range engine.Difficulties() {
		for number := 1; number <= 20; number++ {
			deal := enginetest.Numbered(t, d, number)
			ours, theirs, chance := newTable(deal), deal.Position(), rand.NewPCG(1, uint64(number))
			for {
				blind, sameChance := ours, *chance
				blind.stock = nil
				for i := range blind.columns {
					clear(blind.columns[i].cards[:blind.columns[i].hidden])
				}
				m := ours.choose(chance)
				if unseen := blind.choose(&sameChance); unseen != m {
					t.Fatalf("%s %d: the move is %v, but %v without the hidden cards", d, number, m, unseen)
				}
				for m.count == 0 && len(ours.stock) > 0 && ours.empty() != 0 && ours.filler().count > 0 {
					playOnBoth(t, &ours, &theirs, ours.filler())
				}
				if m.count == 0 && (len(ours.stock) == 0 || ours.empty() != 0) {
					break
				}
				playOnBoth(t, &ours, &theirs, m)
			}
			view := theirs.View()
			if _, hidden := view.Count(); ours.turned != 44-hidden || ours.finished != len(view.Runs) {
				t.Errorf("%s %d: %d cards turned up and %d runs, but the engine has %d hidden and %d runs", d, number, ours.turned, ours.finished, hidden, len(view.Runs))
			}
		}
	}
}

// playOnBoth plays a move or, for the zero move, a deal.
func playOnBoth(t *testing.T, ours *table, theirs *engine.Position, m move) {
	t.Helper()
	action := engine.Action{Kind: engine.Move, From: m.from, To: m.to, Count: m.count}
	if m.count == 0 {
		action = engine.Action{Kind: engine.DealRow}
		ours.deal()
	} else {
		ours.move(m)
	}
	if _, err := theirs.Apply(action, engine.Rules{}); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkOf(b *testing.B) {
	for _, d := range engine.Difficulties() {
		b.Run(d.String(), func(b *testing.B) {
			for number := 1; b.Loop(); number++ {
				Of(enginetest.Numbered(b, d, number))
			}
		})
	}
}

package solver

import (
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// outlinesOf returns a drawn table, and the outline of each column.
func outlinesOf(t *testing.T, rows ...string) (table, *[columns]outline) {
	t.Helper()
	view := enginetest.View(t, rows...)
	packed, outlines := visibleTable(&view), new([columns]outline)
	for c := range uint8(columns) {
		packed.columnFacts(nil, c, &outlines[c])
	}
	return packed, outlines
}

func TestDiggingOutAColumn(t *testing.T) {
	t.Parallel()
	const six, nine, ten rankSet = 1 << 6, 1 << 9, 1 << 10
	for _, test := range []struct {
		name string
		rows []string
		want digging
	}{
		{"each stack has a place", []string{"a: [x] 9♠ 5♥", "b: 6♣", "c: 10♦"}, digging{}},
		{"a stack has none", []string{"a: [x] 9♠ 5♥", "b: 6♣"}, digging{lasting: 1, missing: ten}},
		{"a piece must wait", []string{"a: [x] 9♠ 8♥", "b: 10♦"}, digging{passing: 1, missing: nine}},
		{"a place is used up", []string{"a: [x] 5♠ 5♥", "b: 6♣"}, digging{lasting: 1, missing: six}},
		{"a rank is exposed twice", []string{"a: [x] 5♠ 5♥", "b: 6♣", "c: 6♦"}, digging{}},
		{"a stack makes a place for the next", []string{"a: [x] 4♠ 5♥", "b: 6♣"}, digging{}},
	} {
		_, outlines := outlinesOf(t, append(test.rows, "rest: K♦")...)
		var exposed exposure
		for c := range outlines {
			exposed.add(outlines[c].stacks[0].top)
		}
		if got := outlines[0].dig(exposed); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}

func TestProspectsCountWhatIsSure(t *testing.T) {
	t.Parallel()
	// Column b can be emptied onto a, and a card turned in c.
	packed, outlines := outlinesOf(t, "a: [x] 9♠", "b: 8♥", "c: [x] 3♣", "d: K♠ 4♦", "rest: K♦")
	census := takeCensus(&packed, moreSuits)
	if want := sureFacts + 1*4 + 1; !slices.Contains(packed.prospects(nil, outlines, &census), want) {
		t.Errorf("fact %d is missing", want)
	}
}

func TestEveryFactStaysInItsGroup(t *testing.T) {
	t.Parallel()
	groupOf := func(f feature) (name string) {
		for _, group := range featureGroups {
			if group.first <= f {
				name = group.name
			}
		}
		return name
	}
	j := &judge{network: hintNetwork()}
	for level, d := range engine.Difficulties() {
		for _, p := range wonGame(t, d, 2) {
			view := p.View()
			packed, counts := visibleTable(&view), map[string]int{}
			for _, f := range j.guess(&packed, level, false, 0).facts {
				counts[groupOf(f)]++
			}
			filled, pieces := columns-packed.gapCount(), int(packed.pieceCount())-packed.hiddenCards()-int(packed.finished)
			stacks := filled + int(packed.breaks())
			for name, want := range map[string]int{
				"lying": pieces, "length": pieces, "top": stacks, "head": stacks, "stack": stacks,
				"base": filled, "breaks": filled, "pieces": filled, "dig": filled, "balance": 12, "rank": 13, "joins": 4,
				"gaps": 1, "finished": 1, "stage": 1, "level": 1, "hidden": 1, "sure": 1, "moving": 1, "outs": 1, "landing": 0, "": 0,
			} {
				if counts[name] != want {
					t.Fatalf("%d facts in the group %q, want %d, on %v", counts[name], name, want, view)
				}
			}
		}
	}
}

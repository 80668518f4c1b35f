package render

import (
	"flag"
	"image"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// TestMain seeds the property tests. The command line can still ask for other
// seeds and more checks.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "104", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// anyPile draws a column of runs, of up to that many face-up cards.
func anyPile(t *rapid.T, most int) engine.Pile {
	var pile engine.Pile
	for size := rapid.IntRange(0, most).Draw(t, "size"); len(pile.Cards) < size; {
		rank := engine.Rank(rapid.IntRange(1, engine.RunLength).Draw(t, "rank"))
		suit := engine.Suit(rapid.IntRange(0, suits-1).Draw(t, "suit"))
		length := rapid.IntRange(1, min(int(rank), size-len(pile.Cards))).Draw(t, "length")
		for i := range engine.Rank(length) {
			pile.Cards = append(pile.Cards, engine.NewCard(rank-i, suit))
		}
	}
	if !pile.Empty() {
		pile.Hidden = rapid.IntRange(0, 5).Draw(t, "hidden")
	}
	return pile
}

// anyView draws a table with one column that may be as tall as that.
func anyView(t *rapid.T, tallest int) engine.View {
	v := engine.View{DealsLeft: rapid.IntRange(0, engine.Deals).Draw(t, "deals")}
	for c := range v.Columns {
		v.Columns[c] = anyPile(t, 20)
	}
	v.Columns[rapid.IntRange(0, engine.Columns-1).Draw(t, "tall")] = anyPile(t, tallest)
	return v
}

// anyPlan gives a scene a plan and, at times, an action to compare with.
func anyPlan(t *rapid.T, s Scene) Scene {
	actions := rapid.SampledFrom(append(s.View.Moves(), engine.Action{Kind: engine.DealRow}))
	s.Plan = rapid.SliceOfN(actions, 1, mostSteps+1).Draw(t, "plan")
	if rapid.Bool().Draw(t, "compared") {
		s.Instead = actions.Draw(t, "instead")
	}
	return s
}

// anyMarks draws a plan, a pick or a last move for a view.
func anyMarks(t *rapid.T, v engine.View) Scene {
	s := Scene{View: v, Words: sampleWords}
	column := engine.Column(rapid.IntRange(0, engine.Columns-1).Draw(t, "column"))
	switch rapid.IntRange(0, 3).Draw(t, "marks") {
	case 0, 1:
		s = anyPlan(t, s)
	case 2:
		s = picked(s, column)
	default:
		s.Last = engine.Step{
			Action: engine.Action{Kind: engine.Undo}, Undid: engine.Action{Kind: engine.Move, From: column, To: 9 - column},
			Count: len(v.Columns[column].Run()), Turned: engine.ColumnSet(0).With(9 - column),
		}
	}
	return s
}

// indexArea returns where a card's rank and small pip are, the Queen's tail
// included.
func indexArea(c *column, s slot) image.Rectangle {
	measures := printings[s.cut]
	return image.Rect(7, measures.indexTop, cardWidth-6, measures.indexTop+measures.index+1).Add(image.Pt(c.left, s.top))
}

func TestEveryCardIsShownOrInsideAFold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyView(t, engine.TallestColumn-5)
		height := pictureHeight(v)
		spare := rapid.SliceOfN(rapid.IntRange(0, 90), engine.Columns, engine.Columns).Draw(t, "spare")
		for c, laid := range layOut(v, height, [engine.Columns]int(spare)) {
			cards := v.Columns[c].Cards
			next, y := 0, columnTop+laid.backs(v.Columns[c].Hidden)
			for _, s := range laid.slots {
				if s.first != next || s.top != y {
					t.Fatalf("column %d: slot %+v does not follow card %d at %d", c, s, next, y)
				}
				next, y = s.first+s.count, s.bottom
				if s.folded() && (s.first == 0 || runEnd(cards, s.first-1) <= next) {
					t.Fatalf("column %d: fold %+v hides a break or the end of a run in %v", c, s, cards)
				}
				if !s.folded() && indexArea(&laid, s).Max.Y > s.bottom {
					t.Fatalf("column %d: the index of %+v is covered", c, s)
				}
			}
			if next != len(cards) || y > height-bottomMargin {
				t.Fatalf("column %d: %d of %d cards end at %d of %d", c, next, len(cards), y, height)
			}
		}
	})
}

func TestColumnsFoldThenTightenThenGrow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyView(t, 45)
		height := pictureHeight(v)
		tightest, needed := spacings[len(spacings)-1], usualHeight
		for c, laid := range layOut(v, height, noSpare) {
			pile := v.Columns[c]
			roomy := columnTop + spacings[0].backs(pile.Hidden) + (len(pile.Cards)-1)*spacings[0].strip + printings[whole].height
			if roomy+bottomMargin <= height && (len(laid.slots) != len(pile.Cards) || laid.spacing != spacings[0]) {
				t.Fatalf("column %d has room, but is squeezed", c)
			}

			fewest, least := 0, columnTop+tightest.backs(pile.Hidden)+printings[short].height-tightest.strip+bottomMargin
			for start := 0; start < len(pile.Cards); start = runEnd(pile.Cards, start) {
				length := runEnd(pile.Cards, start) - start
				fewest += min(length, 3)
				if length < shortestFolded {
					least += length * tightest.strip
				} else {
					least += 2*tightest.strip + foldHeight
				}
			}
			if laid.spacing != spacings[0] && len(laid.slots) != fewest {
				t.Fatalf("column %d is tightened with %d slots, but could fold to %d", c, len(laid.slots), fewest)
			}
			needed = max(needed, least)
		}
		if height < needed || height >= needed+growth || needed == usualHeight && height != usualHeight {
			t.Fatalf("the picture is %d high where %d is needed", height, needed)
		}
	})
}

// checkIndexes fails unless every card outside a fold shows its rank and pip
// pixel for pixel, in one of the lights.
func checkIndexes(t rapid.TB, s Scene) {
	k, height := kitFor(Green), sceneHeight(&s)
	table, alone := newCanvas(k.colours, height), newCanvas(k.colours, height)
	defer table.release()
	defer alone.release()
	picture{table, k, height}.scene(&s, AutoDeck)

	for c, laid := range layOut(s.View, height, roomBelow(&s)) {
		for _, place := range laid.slots {
			card, area := s.View.Columns[c].Cards[place.first], indexArea(&laid, place)
			intact := func(light tone) bool {
				alone.put(k.deck(AutoDeck, s.Difficulty).face(card, place.cut), image.Pt(laid.left, place.top), area, light)
				for y := area.Min.Y; y < area.Max.Y; y++ {
					if string(table.row(y)[area.Min.X:area.Max.X]) != string(alone.row(y)[area.Min.X:area.Max.X]) {
						return false
					}
				}
				return true
			}
			if !place.folded() && !slices.ContainsFunc([]tone{dim, bright, warm, cool}, intact) {
				t.Fatalf("something covers the index of %s in column %s, at %v", card, engine.Column(c), area)
			}
		}
	}
}

func TestNothingCoversARank(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkIndexes(t, anyMarks(t, anyView(t, 30))) })
}

func TestArrowsAndStepsKeepClearOfEachOtherAndOfTheFoot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyPlan(t, Scene{View: anyView(t, 30), Words: sampleWords})
		s.Note = rapid.SampledFrom([]string{"", longNote}).Draw(t, "note")
		k, height := kitFor(Green), sceneHeight(&s)
		floor := height - noteHeight(noteRows(s.Note))
		columns := layOut(s.View, floor, roomBelow(&s))
		var arrows, steps outlines
		picture{&arrows, k, floor}.markHint(&s, &columns)
		picture{&steps, k, floor}.markSteps(&s)
		for _, piece := range slices.Concat(arrows, steps) {
			if piece.Max.Y > floor-footHeight {
				t.Fatalf("%v reaches the letters of a table %d high", piece, floor)
			}
		}
		for _, tag := range steps {
			c := (tag.Min.X - sideMargin) / columnPitch
			if tag.Min.Y < columns[c].exposed().bottom || slices.ContainsFunc(arrows, tag.Overlaps) {
				t.Fatalf("the step at %v meets a card or an arrow", tag)
			}
		}
	})
}

// outlines is a surface that notes where each piece falls.
type outlines []image.Rectangle

func (o *outlines) put(s *sprite, at image.Point, clip image.Rectangle, _ tone) {
	*o = append(*o, s.bounds.Add(at).Intersect(clip))
}

func TestHiddenCardsNeverChangeAPixel(t *testing.T) {
	deal, err := engine.Numbered(engine.Advanced, 1)
	if err != nil {
		t.Fatal(err)
	}
	start := deal.Position()
	want := encoded(t, hinted(Scene{View: start.View()}), Style{})

	layout := start.Layout()
	for c, hidden := range layout.Hidden {
		for i := range hidden {
			hidden[i], layout.Stock[5*c+i] = layout.Stock[5*c+i], hidden[i]
		}
	}
	other, err := layout.Position()
	if err != nil || other == start {
		t.Fatalf("the cards were not swapped: %v", err)
	}
	// A picture in between would show up anything that a reused canvas keeps.
	encoded(t, midGame(t), Style{Felt: Dark})
	if !slices.Equal(encoded(t, hinted(Scene{View: other.View()}), Style{}), want) {
		t.Error("the picture depends on more than the view")
	}
}

func TestTheTallestColumnIsNotCutOff(t *testing.T) {
	s := Scene{View: enginetest.View(t, "rest: 2♠"), Words: sampleWords}
	s.View.Columns[3] = tallestColumn()
	s = hinted(s)
	checkIndexes(t, s)
	picture := drawn(t, s, Style{})
	laid := layOut(s.View, picture.Rect.Dy(), noSpare)[3]
	if len(laid.slots) != 78 || laid.exposed().bottom > picture.Rect.Dy() || picture.Rect.Dx() != 1100 {
		t.Errorf("%d cards end at %d in a picture of %v", len(laid.slots), laid.exposed().bottom, picture.Rect)
	}
}

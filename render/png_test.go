package render

import (
	"bytes"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestPicturesOfRealGamesAreSmall(t *testing.T) {
	for _, d := range engine.Difficulties() {
		scenes := wonGame(t, d)
		for i := len(scenes) - 1; i >= 0; i -= enginetest.Sweep(36, 12) {
			if size := len(encoded(t, hinted(scenes[i]), Style{})); size > pngLimit {
				t.Errorf("%s, action %d: %d bytes", d, i, size)
			}
		}
	}
}

// The palette is right if the picture is what gg paints in full colour, give or
// take the steps of an edge.
func TestThePaletteShowsNoBandsOrJaggedEdges(t *testing.T) {
	s := hinted(wonGame(t, engine.Advanced)[60])
	got, want := drawn(t, s, Style{}), drawPlain(s, Style{})
	total, far := 0, 0
	for y := range want.Rect.Dy() {
		for x := range width {
			c := want.RGBAAt(x, y)
			off := gap(colourAt(got, x, y), rgb{c.R, c.G, c.B})
			total += off
			if off > 48 {
				far++
			}
		}
	}
	if pixels := width * want.Rect.Dy(); total > pixels*3/2 || far > pixels/1000 {
		t.Errorf("the pixels are off by %.2f on average, and %d are far off", float64(total)/float64(pixels), far)
	}
}

func TestEveryTableIsSmoothAndFitsItsPalette(t *testing.T) {
	seen := map[rgb]Felt{}
	for _, felt := range Felts() {
		if n := len(kitFor(felt).colours.colours); n > unchanged {
			t.Errorf("felt %q has %d colours", felt, n)
		}
		picture := drawn(t, Scene{}, Style{Felt: felt})
		if picture.Rect != image.Rect(0, 0, 1100, 700) {
			t.Errorf("felt %q is %v", felt, picture.Rect)
		}
		for y := columnTop; y < usualHeight-footHeight; y++ {
			if step := gap(colourAt(picture, 2, y), colourAt(picture, 2, y-1)); step > 2 {
				t.Errorf("felt %q has a band of %d at row %d", felt, step, y)
			}
		}
		colour := colourAt(picture, 2, 400)
		if other, taken := seen[colour]; taken {
			t.Errorf("felt %q is the same as %q", felt, other)
		}
		seen[colour] = felt
	}
}

func TestStylesFallBackToTheDefaults(t *testing.T) {
	view := enginetest.View(t, "a: 9♣ 8♦")
	for _, test := range []struct {
		difficulty  engine.Difficulty
		style, same Style
	}{
		{engine.Advanced, Style{}, Style{Deck: FourColour}},
		{engine.Intermediate, Style{}, Style{Deck: Classic}},
		{engine.Advanced, Style{Deck: "tarot", Felt: "marble"}, Style{}},
	} {
		s := Scene{View: view, Difficulty: test.difficulty}
		if !bytes.Equal(encoded(t, s, test.style), encoded(t, s, test.same)) {
			t.Errorf("on %s, %+v is not %+v", test.difficulty, test.style, test.same)
		}
	}
	s := Scene{View: view, Difficulty: engine.Advanced}
	if bytes.Equal(encoded(t, s, Style{Deck: Classic}), encoded(t, s, Style{})) {
		t.Error("the classic deck cannot be had on Advanced")
	}
}

func TestImpossibleViewsAreRefused(t *testing.T) {
	ace := []engine.Card{engine.NewCard(engine.Ace, engine.Spades)}
	column := func(pile engine.Pile) engine.View { return engine.View{Columns: [engine.Columns]engine.Pile{pile}} }
	for name, v := range map[string]engine.View{
		"no card":           column(engine.Pile{Cards: []engine.Card{0}}),
		"a fifth suit":      column(engine.Pile{Cards: []engine.Card{engine.NewCard(2, 4)}}),
		"only hidden cards": column(engine.Pile{Hidden: 2}),
		"negative":          column(engine.Pile{Hidden: -1, Cards: ace}),
		"too tall":          column(engine.Pile{Cards: slices.Repeat(ace, engine.TallestColumn+1)}),
		"six deals":         {DealsLeft: 6},
		"nine runs":         {Runs: make([]engine.Suit, 9)},
		"a run of no suit":  {Runs: []engine.Suit{7}},
	} {
		if _, err := PNG(Scene{View: v, Words: sampleWords}, Style{}); err == nil {
			t.Errorf("%s: PNG drew it", name)
		}
		if _, err := GIF(t.Context(), []Scene{{Words: sampleWords}, {View: v, Words: sampleWords}}, Style{}); err == nil {
			t.Errorf("%s: GIF drew it", name)
		}
	}
}

func TestOddMarksAndLongTextLeaveTheTableReadable(t *testing.T) {
	s := midGame(t)
	usual := drawn(t, s, Style{})
	s.Score, s.Moves, s.Caption = math.MinInt32, math.MaxInt32, strings.Repeat("W·é\n", 100)
	long := drawn(t, s, Style{})
	for y := range railHeight {
		from, to := y*usual.Stride+runsLeft, (y+1)*usual.Stride
		if !bytes.Equal(usual.Pix[from:to], long.Pix[from:to]) {
			t.Fatalf("text runs into the finished runs in row %d", y)
		}
	}

	s.Last = engine.Step{Action: engine.Action{Kind: engine.Move, From: 200, To: 10}, Count: 99, Turned: 0xffff, Completed: 0xffff}
	checkIndexes(t, s)
	s.Picked, s.Targets = 0xfc01, 0xffff
	s.Plan = []engine.Action{{}, {Kind: engine.Undo}, {Kind: engine.Move, From: 77}, {Kind: engine.Move}, {Kind: 9}, {Kind: engine.DealRow}}
	checkIndexes(t, s)
}

func TestConcurrentPicturesAreTheSame(t *testing.T) {
	// No other test draws cards on this felt, so the sprites are painted here,
	// in a race.
	s, style := hinted(midGame(t)), Style{Felt: Wine, Deck: FourColour}
	var files [6][]byte
	var errs [len(files)]error
	var group sync.WaitGroup
	for i := range files {
		group.Go(func() { files[i], errs[i] = PNG(s, style) })
	}
	group.Wait()
	want := encoded(t, s, style)
	for i, file := range files {
		if errs[i] != nil || !bytes.Equal(file, want) {
			t.Errorf("picture %d differs: %v", i, errs[i])
		}
	}
}

func TestAPictureWithoutWordsIsRefused(t *testing.T) {
	_, table := PNG(Scene{}, Style{})
	_, card := StatsCard(Stats{}, Style{})
	if !errors.Is(table, errNoWords) || !errors.Is(card, errNoWords) {
		t.Errorf("got %v for a table and %v for the statistics card", table, card)
	}
}

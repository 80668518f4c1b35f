package render

import (
	"image"
	"math"
	"testing"

	"golang.org/x/image/draw"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// lights returns a letter for the light on each slot of a column: b(right),
// d(im), w(arm) or c(ool). It reads them from the picture.
func lights(t *testing.T, s Scene, c engine.Column) string {
	t.Helper()
	picture, theme := drawn(t, s, Style{}), &themes[0]
	laid := layOut(s.View, picture.Rect.Dy(), roomBelow(&s))[c]
	seen := ""
	for _, place := range laid.slots {
		letter := "?"
		for light := range tones {
			if colourAt(picture, laid.left+58, place.top+5) == theme.toned(theme.paper, light) {
				letter = "bdwc"[light : light+1]
			}
		}
		seen += letter
	}
	return seen
}

func TestTheLastStepIsMarked(t *testing.T) {
	table := []string{"a: [x] [4♦] 7♠ 6♠", "b: 2♥ 8♠", "c: [9♦] K♥..2♥", "d: 5♣ A♥", "rest: 9♣", "stock: 3♦ 3♦ A♥"}
	for _, test := range []struct {
		name, moves string
		want        map[engine.Column]string
	}{
		{"nothing yet: only the movable run is bright", "", map[engine.Column]string{0: "bb", 1: "db", 3: "db"}},
		{"a move and the card it turned", "ab", map[engine.Column]string{0: "w", 1: "dbww", 3: "db"}},
		{"only the latest move", "ab be", map[engine.Column]string{0: "b", 1: "b", 4: "dwww"}},
		{"an undo", "ab undo", map[engine.Column]string{0: "ww", 1: "db"}},
		{"a finished run", "dc", map[engine.Column]string{2: "w", 3: "b"}},
		{"an undone run", "dc undo", map[engine.Column]string{3: "dw"}},
		{"a deal", "deal", map[engine.Column]string{0: "ddw", 2: "w", 9: "dw"}},
		{"an undone deal", "deal undo", map[engine.Column]string{0: "bb", 9: "b"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			scenes := play(t, enginetest.Position(t, table...), test.moves)
			for c, want := range test.want {
				if got := lights(t, scenes[len(scenes)-1], c); got != want {
					t.Errorf("column %s is lit %q, want %q", c, got, want)
				}
			}
		})
	}
}

func TestMarksAppearWhereTheyBelong(t *testing.T) {
	start := enginetest.Position(t, "a: [4♦] 7♠ 6♠", "b: 8♥", "c: K♥..2♥", "d: 5♣ A♥", "e: 8♣", "rest: 3♣", "stock:")
	opening := play(t, start, "")[0]
	planned := func(plan string, instead engine.Action) Scene {
		s := opening
		s.Plan, s.Instead = enginetest.Line(t, plan), instead
		return s
	}
	none, other := engine.Action{}, enginetest.Line(t, "ae")[0]
	tag := func(c engine.Column, above int) image.Rectangle {
		return cardBounds(stepHeight).Add(image.Pt(columnLeft(c), usualHeight-footHeight-(above+1)*stepPitch))
	}
	paper := themes[0].paper
	starred := opening
	starred.Star = true
	below := func(c engine.Column) image.Rectangle {
		return image.Rect(columnLeft(c), columnTop+100, columnLeft(c)+cardWidth, columnTop+190)
	}
	stock := image.Rect(stockRight-60, 0, width, railHeight-2)

	for _, test := range []struct {
		name   string
		scene  Scene
		area   image.Rectangle
		colour rgb
		want   bool
	}{
		{"a turned card's badge", play(t, start, "ab")[1], below(0), gold, true},
		{"the run just finished", play(t, start, "dc")[1], image.Rect(runsLeft-4, 0, runsLeft, railHeight-2), gold, true},
		{"the star", starred, image.Rect(0, 40, 50, railHeight-2), gold, true},
		{"a pick's first destination", picked(opening, 0), below(1), skyBlue, true},
		{"a pick's second destination", picked(opening, 0), below(4), skyBlue, true},
		{"not a destination", picked(opening, 0), below(5), skyBlue, false},
		{"the first move's arrow", planned("ab ef", none), below(1), skyBlue, true},
		{"no arrow for a later move", planned("dc ab", none), below(1), skyBlue, false},
		{"no arrow for an illegal move", planned("ij", none), image.Rect(0, 0, width, usualHeight), skyBlue, false},
		{"a deal", planned("deal", none), stock, skyBlue, true},
		{"no number for a lone move", planned("ab", none), tag(0, 0), skyBlue, false},
		{"the first step, above a later one", planned("ab ef ac", none), tag(0, 1), skyBlue, true},
		{"the later one", planned("ab ef ac", none), tag(0, 0), paper, true},
		{"a step from another column", planned("ab ef ac", none), tag(4, 0), paper, true},
		{"a deal as the last step", planned("ab deal", none), tag(9, 0), themes[0].back, true},
		{"the move to compare with", planned("ab", other), below(4), orange, true},
		{"a deal to compare with", planned("ab", engine.Action{Kind: engine.DealRow}), stock, orange, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			if n := countColour(drawn(t, opening, Style{}), test.area, test.colour); n > 0 {
				t.Fatalf("%d pixels have the mark's colour without the mark", n)
			}
			if n := countColour(drawn(t, test.scene, Style{}), test.area, test.colour); n > 50 != test.want {
				t.Errorf("%d pixels have the mark's colour", n)
			}
		})
	}
	if got := lights(t, picked(opening, 0), 0); got != "cc" {
		t.Errorf("the picked run is lit %q", got)
	}
}

func TestSeamsShowHowBadABreakIs(t *testing.T) {
	s := Scene{View: enginetest.View(t, "a: 9♥ 8♥ 7♠ 2♠")}
	picture, laid := drawn(t, s, Style{}), layOut(s.View, usualHeight, noSpare)[0]
	var seams []int
	for _, place := range laid.slots[1:] {
		seams = append(seams, countColour(picture, image.Rect(0, -6, 1, 2).Add(image.Pt(laid.left+55, place.top)), themes[0].inks[black]))
	}
	if seams[0] != 0 || seams[1] == 0 || seams[2] <= seams[1] {
		t.Errorf("the seams in a run, at a change of suit and at a gap in rank are %v pixels", seams)
	}
}

// glance is an index as a phone shows it: 340 pixels to the table's width, and
// in grey, from paper (0) to the darkest ink (1).
type glance []float64

func glanceAt(picture *image.Paletted, area image.Rectangle) glance {
	phone := image.NewGray(image.Rect(0, 0, area.Dx()*340/width, area.Dy()*340/width))
	draw.BiLinear.Scale(phone, phone.Rect, picture, area, draw.Src, nil)
	lightest, darkest := 0.0, 255.0
	for _, grey := range phone.Pix {
		lightest, darkest = max(lightest, float64(grey)), min(darkest, float64(grey))
	}
	seen := make(glance, len(phone.Pix))
	for i, grey := range phone.Pix {
		seen[i] = (lightest - float64(grey)) / (lightest - darkest)
	}
	return seen
}

func (g glance) unlike(other glance) float64 {
	sum := 0.0
	for i := range g {
		sum += (g[i] - other[i]) * (g[i] - other[i])
	}
	return sum
}

// read returns the card that looks most like a slot at phone size, going by
// shape alone: the specimens are all printed in black.
func read(picture *image.Paletted, laid *column, place slot) engine.Card {
	area := indexArea(laid, place)
	seen := glanceAt(picture, area)
	best, least := engine.Card(0), math.Inf(1)
	for card, specimen := range specimens(place.cut) {
		if unlike := seen.unlike(specimen); unlike < least {
			best, least = card, unlike
		}
	}
	return best
}

var specimenSheets [cuts]map[engine.Card]glance

func specimens(cut cut) map[engine.Card]glance {
	if specimenSheets[cut] != nil {
		return specimenSheets[cut]
	}
	k := kitFor(Green)
	sheet := image.NewPaletted(cardBounds(bodyTop), nil)
	for _, c := range k.colours.colours {
		sheet.Palette = append(sheet.Palette, c)
	}
	c := newCanvas(k.colours, bodyTop)
	defer c.release()
	sheet.Pix, sheet.Stride = c.rows[1:], stride
	specimenSheets[cut] = map[engine.Card]glance{}
	for suit := range engine.Suit(suits) {
		pack := newPack(k.theme, suit, k.theme.inks[black])
		for i, faces := range pack.faces {
			c.put(faces[cut], image.Point{}, sheet.Rect, bright)
			specimenSheets[cut][engine.NewCard(engine.Rank(i+1), suit)] = glanceAt(sheet, indexArea(&column{}, slot{cut: cut}))
		}
	}
	return specimenSheets[cut]
}

func TestCardsCanBeReadOnAPhoneInGrey(t *testing.T) {
	for name, row := range map[string]string{
		"overlapping cards of two red suits": "a: 8♥ 7♦ 6♥",
		"thirty cards in long runs":          "a: [x] [x] [x] [x] [x] K♠..5♠ 4♥..A♥ Q♦..6♦ 9♣..2♣ 10♥..9♥",
		"thirty cards and every one a break": "a: [x] [x] [x] [x] [x] K♠ Q♣ J♠ 10♣ 9♥ 8♦ 7♥ 6♦ 5♠ 4♣ 3♥ 2♦ A♠ K♣ Q♥ J♦ 10♠ 9♣ 8♠ 7♣ 6♥ 5♦ 4♥ 3♦ 2♠ A♣ 8♣ 6♠ 3♣ 9♠",
	} {
		for _, deck := range []Deck{Classic, FourColour} {
			t.Run(name+", "+string(deck), func(t *testing.T) {
				s := Scene{View: enginetest.View(t, row)}
				cards, picture := s.View.Columns[0].Cards, drawn(t, s, Style{Deck: deck})
				laid := layOut(s.View, picture.Rect.Dy(), noSpare)[0]
				for _, place := range laid.slots {
					if place.folded() {
						continue
					}
					if got := read(picture, &laid, place); got != cards[place.first] {
						t.Errorf("%s reads as %s", cards[place.first], got)
					}
					if size := float64(printings[place.cut].index) * 340 / width; size < 6.5 {
						t.Errorf("%s is %.1f pixels high", cards[place.first], size)
					}
				}
			})
		}
	}
}

// vision is a matrix on linear RGB. For each kind of red-green blindness it
// merges red and green into one response.
type vision [3][3]float64

var visions = map[string]vision{
	"usual vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.1124, 0.8876, 0}, {0.1124, 0.8876, 0}, {0.004, -0.004, 1}},
	"deuteranopia": {{0.2928, 0.7072, 0}, {0.2928, 0.7072, 0}, {-0.0223, 0.0223, 1}},
}

// see returns a colour as CIE L*a*b*, in which distance is how unlike two look.
func (v vision) see(c rgb) [3]float64 {
	var linear, seen [3]float64
	for i, channel := range []uint8{c.r, c.g, c.b} {
		linear[i] = math.Pow(float64(channel)/255, 2.2)
	}
	for i, row := range v {
		seen[i] = max(row[0]*linear[0]+row[1]*linear[1]+row[2]*linear[2], 0)
	}
	response := func(r, g, b float64) float64 {
		share := r*seen[0] + g*seen[1] + b*seen[2]
		if share < 0.008856 {
			return 7.787*share + 16.0/116
		}
		return math.Cbrt(share)
	}
	x, y, z := response(0.4339, 0.3762, 0.1899), response(0.2126, 0.7152, 0.0722), response(0.0178, 0.1095, 0.8728)
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func TestFourColoursSurviveRedGreenBlindness(t *testing.T) {
	for _, theme := range themes {
		for name, v := range visions {
			for light := range tones {
				colours := append(theme.inks[:], theme.paper)
				for i, first := range colours {
					for _, second := range colours[:i] {
						a, b := v.see(theme.toned(first, light)), v.see(theme.toned(second, light))
						if unlike := math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2])); unlike < 25 {
							t.Errorf("felt %q, %s, light %d: %v and %v are only %.0f apart", theme.felt, name, light, first, second, unlike)
						}
					}
				}
			}
		}
	}
}

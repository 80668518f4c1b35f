package render

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"spiderbot/engine"
)

func TestASuitsSheetHasEachIndexInItsTopStripAndInk(t *testing.T) {
	const cell = cardWidth * pageScale
	for _, c := range []struct {
		deck  Deck
		size  IndexSize
		ink   ink
		strip int // what the page shows of a covered card, at the least
	}{{Classic, LargeIndex, red, 40}, {FourColour, SmallIndex, blue, 31}} {
		file, err := SuitSheet(Style{Deck: c.deck}, engine.Diamonds, c.size)
		if err != nil {
			t.Fatal(err)
		}
		sheet, err := png.Decode(bytes.NewReader(file))
		if err != nil || sheet.Bounds() != image.Rect(0, 0, 14*cell, pageCardHeight*pageScale) {
			t.Fatalf("the sheet is not a row of 14 cards (%v)", err)
		}
		is := func(x, y int, want rgb) bool {
			r, g, b, _ := sheet.At(x, y).RGBA()
			return rgb{uint8(r), uint8(g), uint8(b)} == want
		}
		for card := range engine.RunLength {
			inked := 0
			for x := card * cell; x < (card+1)*cell; x++ {
				if !is(x, c.strip*pageScale, themes[0].paper) {
					t.Fatalf("the %s index of card %d is cut by the card that covers it", c.size, card+1)
				}
				if x < card*cell+cell/2 && is(x, 20*pageScale, usualInks[c.ink]) {
					inked++
				}
			}
			if inked == 0 {
				t.Errorf("card %d of the %s deck has no rank in its ink", card+1, c.deck)
			}
		}
	}
}

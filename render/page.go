package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/fogleman/gg"

	"spiderbot/engine"
)

// The art of the web board. The page rounds each card's corners and draws its edge,
// so that those are sharp at any size.

const (
	pageCardHeight = 140
	// pageScale makes a card 200 pixels wide: sharp on a phone, and on a desktop with a dense screen.
	pageScale = 2
)

// IndexSize is how large the rank and the small pip are printed.
type IndexSize string

// The sizes.
const (
	LargeIndex IndexSize = "large" // for the narrow cards of an upright phone
	SmallIndex IndexSize = "small" // which lets a column be packed more closely
)

// SuitSheet paints a suit as one row of 14 cards: Ace to King, and then the mark of a finished run.
// Its deck is Classic or FourColour.
func SuitSheet(style Style, suit engine.Suit, size IndexSize) ([]byte, error) {
	t := &themes[style.Felt.index()]
	colour := t.inks[style.Deck.inks(engine.Beginner)[suit]]
	index := printing{indexTop: 5, index: 32}
	if size == SmallIndex {
		index = printing{indexTop: 5, index: 23}
	}
	art := paintForPage((engine.RunLength+1)*cardWidth, pageCardHeight, t.paper, func(p pen) {
		for i := range engine.RunLength {
			card := engine.NewCard(engine.Ace+engine.Rank(i), suit)
			p.at(float64(i*cardWidth), 0, 1, func() {
				paintIndex(p, card, colour, index)
				t.paintBody(p, card, colour, pageCardHeight)
			})
		}
		p.at((engine.RunLength+0.5)*cardWidth, 0, 1, func() {
			p.at(0, 50, 1.35, func() { paintCrown(p, colour) })
			p.pip(suit, 0, 94, 68, colour)
		})
	})
	return palettedPNG(art, t.courtGamut(colour).with(t.paper, colour, 2*edgeSteps))
}

// CardBack paints the whole back of a card.
func CardBack(felt Felt) ([]byte, error) {
	t := &themes[felt.index()]
	const border = 3.5
	art := paintForPage(cardWidth, pageCardHeight, t.back, func(p pen) {
		p.at(cardWidth/2, pageCardHeight/2, 1, func() {
			p.web(-math.Pi/2, 1.5*math.Pi, 10, 6, 92, 1, t.back.mix(t.paper, 2.0/8))
			p.disc(0, 0, 29, t.back)
			p.spider(0, 0, 52, gold)
		})
		p.frame(-10, -10, cardWidth+20, pageCardHeight+20, cardRadius+10, 10+border, t.back.mix(t.paper, 6.0/8))
	})
	return palettedPNG(art, t.backGamut().with(t.back, t.paper, 16).with(t.back, gold, 8))
}

// Cobweb paints the web in the felt's lower right corner, on a clear ground.
func Cobweb(felt Felt) ([]byte, error) {
	t := &themes[felt.index()]
	art := paintForPage(cobwebReach, cobwebReach, color.Transparent, func(p pen) {
		p.at(cobwebReach, cobwebReach, 1, func() { t.paintCobweb(p) })
	})
	var shades color.Palette
	for step := range 2*edgeSteps + 1 {
		shades = append(shades, t.shade(0.78).alpha(float64(step)/(2*edgeSteps)))
	}
	out := image.NewPaletted(art.Rect, shades)
	for i := range out.Pix {
		out.Pix[i] = uint8((int(art.Pix[4*i+3])*2*edgeSteps + 127) / 255)
	}
	return smallestPNG(out)
}

// FeltColours are a felt's colours as CSS writes them.
type FeltColours struct {
	Top, Bottom string // of the cloth
	Deep, Rail  string
	Soft        string // of labels on the rail
	Paper       string
}

// Colours returns the colours of a felt.
func (f Felt) Colours() FeltColours {
	t := &themes[f.index()]
	top, bottom := t.shade(feltTop), t.shade(feltBottom)
	if t.plain {
		top, bottom = t.deep, t.deep
	}
	css := func(c rgb) string { return fmt.Sprintf("#%02x%02x%02x", c.r, c.g, c.b) }
	return FeltColours{css(top), css(bottom), css(t.deep), css(t.rail()), css(t.soft()), css(t.paper)}
}

func paintForPage(w, h int, ground color.Color, paint func(pen)) *image.RGBA {
	art := image.NewRGBA(image.Rect(0, 0, w*pageScale, h*pageScale))
	p := pen{gg.NewContextForRGBA(art)}
	p.SetColor(ground)
	p.Clear()
	p.at(0, 0, pageScale, func() { paint(p) })
	return art
}

// palettedPNG keeps opaque art to a few colours, which makes its file a third of the size.
func palettedPNG(art *image.RGBA, colours gamut) ([]byte, error) {
	out := image.NewPaletted(art.Rect, nil)
	for _, c := range colours {
		out.Palette = append(out.Palette, c)
	}
	known := map[rgb]uint8{}
	for i := range out.Pix {
		c := rgb{art.Pix[4*i], art.Pix[4*i+1], art.Pix[4*i+2]}
		index, ok := known[c]
		if !ok {
			index = uint8(colours.closest(c))
			known[c] = index
		}
		out.Pix[i] = index
	}
	return smallestPNG(out)
}

func smallestPNG(art image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, art)
	return file.Bytes(), err
}

package render

import (
	"image/color"

	"spiderbot/engine"
)

// pip paints a suit's symbol, size high, around a point. The outlines alone
// tell the suits apart: the spade is one pointed mass, and the club is three
// balls with paper between them.
func (p pen) pip(suit engine.Suit, x, y, size float64, c color.Color) {
	p.at(x, y, size/100, func() {
		switch suit {
		case engine.Spades:
			p.symmetric(c, 0, -52, 10, -32, 44, -14, 44, 12, 44, 36, 14, 40, 4, 22, 5, 36, 10, 44, 19, 50, 12, 50, 6, 50, 0, 50)
		case engine.Hearts:
			p.symmetric(c, 0, -24, 8, -54, 49, -54, 49, -18, 49, 8, 14, 26, 0, 50)
		case engine.Diamonds:
			p.symmetric(c, 0, -53, 12, -33, 26, -15, 42, 0, 26, 15, 12, 33, 0, 53)
		case engine.Clubs:
			p.disc(0, -29, 22, c)
			p.disc(-29, 12, 22, c)
			p.disc(29, 12, 22, c)
			p.symmetric(c, 0, -20, 5, -10, 5, 0, 16, 4, 16, 10, 10, 12, 4, 13, 4, 32, 8, 43, 17, 50, 12, 50, 6, 50, 0, 50)
		}
	})
}

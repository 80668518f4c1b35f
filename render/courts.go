package render

import "spiderbot/engine"

// paintCourt paints a Jack, Queen or King from the shoulders up, 88 high,
// standing on the origin. The clothes are in the suit's colour, so the figure
// tells the suit as a large pip would.
func (t *theme) paintCourt(p pen, card engine.Card, colour rgb) {
	switch card.Rank() {
	case engine.King:
		t.paintKing(p, colour)
	case engine.Queen:
		t.paintQueen(p, colour)
	default:
		t.paintJack(p, colour)
	}
	p.mirrored(func() { p.pip(card.Suit(), 27, -9.5, 12, t.paper) })
}

func (t *theme) paintKing(p pen, colour rgb) {
	dark, beard := t.inks[black], t.paper
	paintShoulders(p, 42, colour)
	p.symmetric(gold, 0, -29, 8, -29, 15, -29, 22, -27, 22, -16, 17, -7, 13, 0, 9, 0, 4, 0, 0, 0)
	p.symmetric(dark, 0, -62, 10, -62, 19, -62, 20, -58, 23, -48, 27, -38, 23, -31, 18, -27, 8, -28, 0, -28)
	p.oval(-47, 16, 18, skin)
	p.symmetric(dark, 0, -38, 8, -38, 13, -40, 17, -46, 21, -28, 11, -14, 0, -8)
	p.symmetric(beard, 0, -38, 8, -38, 13, -39, 16, -44, 19, -28, 10, -16, 0, -10)
	p.mirrored(func() {
		p.curves(0, -40, 5, -43, 9, -36, 15, -38, 12, -31, 4, -33, 0, -36)
		p.fill(dark)
		p.disc(6.5, -49, 2, dark)
		p.curves(3.5, -54, 6, -55.5, 9, -55, 11, -53)
		p.stroke(dark, 1.8)
	})
	p.at(0, -58, 1, func() { paintCrown(p, colour) })
}

func (t *theme) paintQueen(p pen, colour rgb) {
	dark := t.inks[black]
	p.symmetric(bronze, 0, -68, 16, -68, 23, -58, 23, -46, 23, -38, 33, -33, 29, -22, 20, -16, 8, -18, 0, -18)
	paintShoulders(p, 39, colour)
	p.symmetric(gold, 0, -26, 7, -26, 13, -27, 19, -25, 19, -14, 9, -7, 0, -3)
	p.symmetric(skin, 0, -36, 2, -36, 4, -36, 6, -36, 5, -28, 9, -26, 15, -25, 14, -16, 6, -11, 0, -8)
	p.oval(-44.5, 15, 17.5, bronze)
	p.oval(-46, 15, 17.5, skin)
	p.mirrored(func() {
		p.curves(0, -62, 3, -55, 10, -52, 17, -48, 20, -62, 10, -68, 0, -67)
		p.fill(bronze)
		p.disc(6.2, -46.5, 2, dark)
		p.lines(6.2, -47.5, 10.5, -48.8)
		p.stroke(dark, 1.3)
	})
	p.symmetric(t.inks[red], 0, -37.3, 1.5, -39, 3.5, -38, 5, -37, 3, -34, 1.5, -33.6, 0, -33.6)
	p.disc(0, -18, 3, colour)
	p.symmetric(gold, 0, -82, 2, -76, 4, -72, 7, -71, 11, -71, 15, -73, 19, -76, 18, -70, 17, -65, 16, -61, 10, -64, 5, -64.5, 0, -64.5)
	p.mirrored(func() { p.disc(19, -77, 2.8, colour) })
	p.disc(0, -82, 3.2, colour)
}

func (t *theme) paintJack(p pen, colour rgb) {
	dark := t.inks[black]
	paintShoulders(p, 39, colour)
	p.symmetric(bronze, 0, -62, 12, -62, 19, -58, 20, -48, 20, -42, 24, -38, 22, -33, 16, -30, 8, -32, 0, -32)
	p.box(-6, -34, 12, 16, 0, skin)
	p.mirrored(func() {
		p.lines(0, -21, 8, -29, 19, -25, 11, -13)
		p.fill(gold)
	})
	p.disc(0, -13, 2.2, gold)
	p.disc(0, -5.5, 2.2, gold)
	p.oval(-45, 15.5, 17, skin)
	p.mirrored(func() { p.disc(6.2, -46, 2, dark) })
	p.curves(-5, -37.5, -2, -34.5, 4, -34.5, 7, -39)
	p.stroke(dark, 1.6)
	p.curves(6, -62, 8, -80, 26, -86, 38, -82, 32, -78, 30, -64, 6, -62)
	p.fill(gold)
	p.curves(-19, -53, -36, -60, -22, -78, 0, -76, 14, -75, 26, -68, 18, -58, 6, -60, -8, -58, -19, -53)
	p.fill(colour)
	p.curves(-18, -53.5, -8, -58, 6, -60, 17, -57.5)
	p.stroke(gold, 4)
}

func paintShoulders(p pen, reach float64, colour rgb) {
	p.symmetric(colour, 0, -27, 24, -28, reach, -24, reach, 0, 20, 0, 10, 0, 0, 0)
}

// paintCrown paints a crown 28 high, standing on the origin.
func paintCrown(p pen, jewel rgb) {
	p.lines(-19, 0, -24, -22, -10, -12, 0, -26, 10, -12, 24, -22, 19, 0)
	p.ClosePath()
	p.SetColor(gold)
	p.FillPreserve()
	p.stroke(bronze, 1.5)
	p.box(-19.5, -4, 39, 5, 1.5, bronze)
	p.mirrored(func() { p.disc(24, -22, 2.8, bronze) })
	p.disc(0, -25, 2.8, bronze)
	p.disc(0, -11, 3.2, jewel)
}

package render

import (
	"image"
	"strconv"

	"spiderbot/engine"
)

// picture puts a kit's sprites together on a surface.
type picture struct {
	surface
	*kit
	height int
}

// place draws a whole sprite.
func (p picture) place(s *sprite, x, y int) {
	p.put(s, image.Pt(x, y), s.bounds.Add(image.Pt(x, y)), bright)
}

// placeUntil draws a card down to where the next one, corners and all, covers it.
func (p picture) placeUntil(s *sprite, x, y, next int, light tone) {
	p.put(s, image.Pt(x, y), image.Rect(x, y, x+cardWidth, next+cardRadius), light)
}

// scene draws everything, from back to front.
func (p picture) scene(s *Scene, d Deck) {
	packs := p.deck(d, s.Difficulty)
	p.felt()
	if s.View.Won() {
		p.victory(s, packs)
		return
	}
	p.scoreboard(s, packs)

	note := noteRows(s.Note)
	p.note(note)
	p.height -= noteHeight(note) // All else is drawn above the note.
	p.place(p.foot.rail, 0, p.height-footHeight)

	columns := layOut(s.View, p.height, roomBelow(s))
	if untouched(s.View) && len(note) == 0 && len(numbered(s.Plan)) == 0 {
		p.place(p.title, 0, -footHeight)
		p.place(p.name(s.Words), 0, -footHeight)
	}
	lights := spotlights(s)
	for c, pile := range s.View.Columns {
		p.pile(pile, &columns[c], packs, lights[c])
	}
	p.letters(s)
	p.markLast(s, &columns)
	p.footLetters(s)
	p.markPick(s, &columns)
	p.markHint(s, &columns)
	p.markSteps(s)
}

// untouched reports whether a table is as it was dealt.
func untouched(v engine.View) bool {
	for _, pile := range v.Columns {
		if len(pile.Cards) != 1 {
			return false
		}
	}
	return v.DealsLeft == engine.Deals
}

func (p picture) pile(pile engine.Pile, c *column, packs deck, lit spotlight) {
	if pile.Empty() {
		p.place(p.vacancy, c.left, columnTop)
		return
	}
	p.place(p.shadow, c.left, c.exposed().bottom)
	if pile.Hidden > 0 {
		y := columnTop
		for ; y < c.slots[0].top-c.back; y += c.backEdge {
			p.placeUntil(p.backEdge, c.left, y, y+c.backEdge, bright)
		}
		p.placeUntil(p.back, c.left, y, y+c.back, bright)
		p.write(p.count, strconv.Itoa(pile.Hidden), c.left+63, y+c.back/2+10, centred)
	}

	movable := len(pile.Cards) - len(pile.Run())
	for _, s := range c.slots {
		card, light := pile.Cards[s.first], bright
		switch {
		case s.first < movable:
			light = dim
		case s.first+s.count > len(pile.Cards)-lit.cards:
			light = lit.tone
		}
		if s.first > 0 {
			p.seam(pile.Cards[s.first-1], card, c, s.top)
		}
		art := packs.face(card, s.cut)
		if s.folded() {
			art = packs[card.Suit()].fold
		}
		p.placeUntil(art, c.left, s.top, s.bottom, light)
	}
}

// seam draws the line between two cards: the worse the break, the heavier.
func (p picture) seam(under, over engine.Card, c *column, y int) {
	lines := p.seams
	if c.covered != whole {
		lines = p.tightSeams
	}
	switch {
	case over.Follows(under):
	case over.Rank()+1 == under.Rank():
		p.place(lines.suit, c.left, y)
	default:
		p.place(lines.rank, c.left, y)
	}
}

package render

import (
	"errors"
	"slices"

	"spiderbot/engine"
)

// Hidden is the cards that a table hides, for the review of a game that is over.
type Hidden struct {
	Columns                  [engine.Columns][]engine.Card // deepest first
	Stock                    []engine.Card                 // whole rows, the next first
	Difficulty               engine.Difficulty
	ColumnsTitle, StockTitle string
}

// HiddenCards draws the face-down cards in their columns and, below them, each
// card of the stock in the column where it will land.
func HiddenCards(h Hidden, style Style) ([]byte, error) {
	const titleRoom = 70
	var stock [engine.Columns][]engine.Card
	for i, card := range h.Stock {
		stock[i%engine.Columns] = append(stock[i%engine.Columns], card)
	}
	strip, deepest := spacings[0].strip, 1
	for c, cards := range h.Columns {
		all := engine.View{Columns: [engine.Columns]engine.Pile{{Cards: slices.Concat(cards, stock[c])}}}
		if err := check(all); err != nil || len(cards) > mostBacks || len(stock[c]) > engine.Deals {
			return nil, errors.Join(errors.New("no table hides those cards"), err)
		}
		deepest = max(deepest, len(cards))
	}
	blockHeight := func(rows int) int { return (rows-1)*strip + printings[whole].height }
	stockTop := columnTop + blockHeight(deepest) + titleRoom
	height := stockTop - titleRoom + panelGap
	if len(h.Stock) > 0 {
		height = stockTop + blockHeight(len(stock[0])) + panelGap
	}
	height = max(height, usualHeight)
	k := kitFor(style.Felt)
	canvas := newCanvas(k.colours, height)
	defer canvas.release()
	p := picture{surface: canvas, kit: k, height: height}
	packs := p.deck(style.Deck, h.Difficulty)
	p.felt()
	p.heading(h.ColumnsTitle, 52)
	if len(h.Stock) > 0 {
		p.heading(h.StockTitle, stockTop-18)
	}
	for c := range engine.Column(engine.Columns) {
		left := columnLeft(c)
		p.write(p.letter, c.String(), left+cardWidth/2, columnTop-10, centred)
		for i, card := range h.Columns[c] {
			p.place(packs.face(card, whole), left, columnTop+i*strip)
		}
		for i, card := range stock[c] {
			p.place(packs.face(card, whole), left, stockTop+i*strip)
		}
	}
	return canvas.png(true)
}

package engine

import (
	"fmt"
	"slices"
)

// Layout is a position laid open: its view, and the cards that the view hides.
type Layout struct {
	View
	Hidden [Columns][]Card // each column's face-down cards, deepest first
	Stock  []Card          // the rows still to come, next first, each a to j
}

// Layout returns the position laid open. It shares no memory with the position.
func (p *Position) Layout() Layout {
	l := Layout{View: p.View(), Stock: slices.Clone(p.undealt())}
	for c := range p.columns {
		l.Hidden[c] = slices.Clone(p.columns[c].cards[:p.columns[c].hidden])
	}
	return l
}

// Position builds the table that the layout describes. The cards need not make
// a whole pack, so that a small position can be written by hand.
func (l Layout) Position() (Position, error) {
	cards, _ := l.Count()
	switch {
	case l.DealsLeft < 0 || l.DealsLeft > Deals || len(l.Stock) != l.DealsLeft*Columns:
		return Position{}, fmt.Errorf("a stock of %d cards does not make %d deals", len(l.Stock), l.DealsLeft)
	case cards+len(l.Stock)+len(l.Runs)*RunLength > Cards:
		return Position{}, fmt.Errorf("the layout holds more than %d cards", Cards)
	}
	p := Position{dealsLeft: uint8(l.DealsLeft), finished: uint8(len(l.Runs)), suits: uint8(l.Difficulty)}
	copy(p.undealt(), l.Stock)
	copy(p.runs[:], l.Runs)
	for c, pile := range l.Columns {
		all := slices.Concat(l.Hidden[c], pile.Cards)
		// Cards can be built on the exposed one down to an Ace, and again after each deal.
		reach := len(all) + int(pile.Top().Rank()) - 1 + l.DealsLeft*RunLength
		switch {
		case pile.Hidden != len(l.Hidden[c]) || pile.Hidden > 0 && pile.Empty():
			return Position{}, fmt.Errorf("column %s: the hidden cards do not match the view", Column(c))
		case reach > TallestColumn:
			return Position{}, fmt.Errorf("column %s is taller than the rules allow", Column(c))
		case slices.ContainsFunc(all, func(card Card) bool { return !card.valid() }):
			return Position{}, fmt.Errorf("column %s holds something that is not a card", Column(c))
		}
		p.columns[c].push(all...)
		p.columns[c].hidden = uint8(pile.Hidden)
	}
	return p, nil
}

package engine

// Pile is a column as a player sees it.
type Pile struct {
	Hidden int    // face-down cards
	Cards  []Card // face-up cards, from buried to exposed
}

// Empty reports whether the column has no card.
func (p Pile) Empty() bool { return len(p.Cards) == 0 }

// Top returns the exposed card, or zero for an empty column.
func (p Pile) Top() Card {
	if p.Empty() {
		return 0
	}
	return p.Cards[len(p.Cards)-1]
}

// Run returns the cards that can move together: the exposed card and those
// that descend to it in its suit. It shares memory with Cards.
func (p Pile) Run() []Card {
	start := max(len(p.Cards)-1, 0)
	for start > 0 && p.Cards[start].Follows(p.Cards[start-1]) {
		start--
	}
	return p.Cards[start:]
}

// View is all that a player can see of a position. It holds no hidden card.
type View struct {
	Columns   [Columns]Pile
	DealsLeft int
	Runs      []Suit // the finished runs, oldest first
	// Difficulty says which pack is in play. It is zero for a table that was written by hand.
	Difficulty Difficulty
}

// Won reports whether all eight runs are finished.
func (v View) Won() bool { return len(v.Runs) == RunsToWin }

// EmptyColumns returns the columns that have no card.
func (v View) EmptyColumns() ColumnSet {
	var empty ColumnSet
	for c, pile := range v.Columns {
		if pile.Empty() {
			empty = empty.With(Column(c))
		}
	}
	return empty
}

// Count returns the number of cards in the columns, and how many of those are
// face down.
func (v View) Count() (cards, hidden int) {
	for _, pile := range v.Columns {
		cards += pile.Hidden + len(pile.Cards)
		hidden += pile.Hidden
	}
	return cards, hidden
}

// CanDeal reports whether a deal is legal.
func (v View) CanDeal(rules Rules) bool {
	return v.DealsLeft > 0 && (rules.UnrestrictedDeal || v.EmptyColumns() == 0)
}

// Moving returns the cards that a move would carry, or nil when it is not a
// legal move. It shares memory with the view.
func (v View) Moving(a Action) []Card {
	if a.Kind != Move || a.From >= Columns || a.To >= Columns || a.From == a.To {
		return nil
	}
	from := v.Columns[a.From]
	count, violation := fit(from, v.Columns[a.To], int(a.Count))
	if violation != 0 {
		return nil
	}
	return from.Cards[len(from.Cards)-count:]
}

// Moves returns every legal card move, by source and then by destination. Count
// is set only on moves that take part of a run into an empty column.
func (v View) Moves() []Action {
	var moves []Action
	for from := range Column(Columns) {
		for to := range Column(Columns) {
			move := Action{Kind: Move, From: from, To: to}
			whole := len(v.Moving(move))
			if whole == 0 {
				continue
			}
			moves = append(moves, move)
			for part := whole - 1; part > 0 && v.Columns[to].Empty(); part-- {
				move.Count = uint8(part)
				moves = append(moves, move)
			}
		}
	}
	return moves
}

package beam

import "slices"

// factor is one thing that makes a table better or worse. A table's cost is the
// sum of each factor's amount times its weight, and lower is better.
type factor int

// factorNames holds the name that each factor has in a weights file.
var factorNames []string

func named(name string) factor {
	factorNames = append(factorNames, name)
	return factor(len(factorNames) - 1)
}

// Names lists the factors, in the order of [Weights].
func Names() []string { return slices.Clone(factorNames) }

// What a piece lies on. A piece is a run of one suit, or one face-down card. Its
// head is its highest card and its top the lowest. A card's parent is the next
// higher card of its suit.
var (
	onOtherSuit = named("onOtherSuit") // the next rank, in another suit
	onBreak     = named("onBreak")     // a card that it does not fit
	onLower     = named("onLower")     // added when that card is lower
	onHidden    = named("onHidden")    // a face-down card
	hiddenFits  = named("hiddenFits")  // added when that card would have taken it
	onAce       = named("onAce")       // added to a break or a face-down card
	looseQueen  = named("looseQueen")  // added likewise when its head is a Queen
	looseKing   = named("looseKing")   // or a King
	kingDepth   = named("kingDepth")   // every four pieces beneath a King
	onTable     = named("onTable")     // nothing
	tableRank   = named("tableRank")   // added for every four ranks below King
	kingOnTable = named("kingOnTable") // added for a King
	overParent  = named("overParent")  // its parent is somewhere beneath it
	overTwin    = named("overTwin")    // a copy of its head is
)

// The piece itself.
var (
	longPiece   = named("longPiece")   // its length, squared, in sixteenths
	single      = named("single")      // it is one card
	endsInAce   = named("endsInAce")   // nothing can be put on it
	toAce       = named("toAce")       // added for every four of its cards
	suitShort   = named("suitShort")   // every two ranks of its suit that are still all in the stock
	finishedRun = named("finishedRun") // each run taken off
)

// A column. Its depth is its number of pieces.
var (
	depthOne    = named("depthOne")
	depthTwo    = named("depthTwo")
	depthSquare = named("depthSquare") // in sixteenths
	kingShallow = named("kingShallow") // it holds a King; this fades with depth
	kingDeep    = named("kingDeep")    // every four of its depth, if it holds a King
	underStuck  = named("underStuck")  // likewise, if its next card fits on no other of that row
	underKing   = named("underKing")   // if that card is a King
	underJoiner = named("underJoiner") // if that card's parent is in the row
)

// rowFactors say how a column will take the next row.
type rowFactors struct {
	joins, fits factor // its next card lands on its parent, or on that rank in another suit
	frees       factor // that card can move off again, and the top then takes a card that the row has no place for
	freesJoin   factor // the same, and the top is the parent of a card of the row
	headJoins   factor // the row brings the parent of its head
	headFree    factor // added when its next card can move off again
	underJoins  factor // that card can move off, and the second piece ends in the parent of a card of the row
	clears      factor // the row has a place for its next card and for each of its pieces
	shallow     factor // it has at most one piece
}

func namedRow(prefix string) rowFactors {
	return rowFactors{
		named(prefix + "Joins"), named(prefix + "Fits"), named(prefix + "Frees"), named(prefix + "FreesJoin"),
		named(prefix + "HeadJoins"), named(prefix + "HeadFree"), named(prefix + "UnderJoins"),
		named(prefix + "Clears"), named(prefix + "Shallow"),
	}
}

var (
	nextRow = namedRow("next") // counted on every table
	dealRow = namedRow("deal") // added when choosing the tables to deal on

	dealMobility = named("dealMobility") // the 128ths of a table's mobility that count in that choice
	moveCost     = named("moveCost")     // a card move, in that choice
)

// Crowding keeps a beam from filling up with near-copies of one table. Each
// weight is charged for every doubling of the like tables that came before.
// Moves that can be taken back change no column's loose pieces, so crowdBreaks
// turns the beam from shuffling a table about to what it has not yet dug into.
var (
	crowdRanks  = named("crowdRanks")  // in the layer, with the same ranks exposed
	crowdBreaks = named("crowdBreaks") // in the stage, with as many loose pieces in each column
	crowdMoves  = named("crowdMoves")  // to deal on after the same number of moves
)

// firstMobility is the factor of the first entry of a [mobility].
var firstMobility = func() factor {
	factorNames = append(factorNames, mobilityNames[:]...)
	return factor(len(factorNames) - len(mobilityNames))
}()

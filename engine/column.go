package engine

import "math/bits"

// The sizes of a game.
const (
	Columns   = 10  // columns on the table
	Cards     = 104 // cards in a pack
	RunLength = 13  // cards in a finished run
	RunsToWin = 8   // finished runs that win
	Deals     = 5   // rows in the stock at the start

	// TallestColumn is the most cards that one column can hold: five hidden
	// cards, then a King-to-Ace sequence of mixed suits on the first face-up
	// card and on each of the five dealt ones.
	TallestColumn = 5 + (1+Deals)*RunLength
)

// Column is a place on the table, 0 to 9. Players call them a to j.
type Column uint8

// String returns the column's letter.
func (c Column) String() string { return string(rune('a' + c)) }

// ColumnSet is a set of columns. The zero value is empty.
type ColumnSet uint16

// With returns the set with c added.
func (s ColumnSet) With(c Column) ColumnSet { return s | 1<<c }

// Has reports whether c is in the set.
func (s ColumnSet) Has(c Column) bool { return s&(1<<c) != 0 }

// Len returns the number of columns in the set.
func (s ColumnSet) Len() int { return bits.OnesCount16(uint16(s)) }

// List returns the columns from left to right.
func (s ColumnSet) List() []Column {
	var list []Column
	for c := range Column(Columns) {
		if s.Has(c) {
			list = append(list, c)
		}
	}
	return list
}

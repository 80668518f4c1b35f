package puzzle

import (
	"slices"
	"strings"

	"spiderbot/engine"
)

// Mark says how one move of a try compares with the solution, and names neither.
type Mark uint8

// The marks.
const (
	Unplayed  Mark = iota
	Stray          // the solution has no such move
	Misplaced      // the solution has it at another step
	Right
)

// grid returns a row of marks for each try of a solved attempt.
func (a *attempt) grid() (rows [][]Mark, err error) {
	for text := range strings.Lines(a.row.MissedLines) {
		try, err := engine.ParseLine(text)
		if err != nil {
			return nil, err
		}
		rows = append(rows, marksOf(try, a.game.Path()))
	}
	return append(rows, slices.Repeat([]Mark{Right}, len(a.solution))), nil
}

// marksOf compares a failed try with the one that solved the puzzle.
func marksOf(try, solved engine.Line) []Mark {
	marks := make([]Mark, len(solved))
	for i, move := range try[:min(len(try), len(solved))] {
		switch {
		case move == solved[i]:
			marks[i] = Right
		case slices.Contains(solved, move):
			marks[i] = Misplaced
		default:
			marks[i] = Stray
		}
	}
	return marks
}

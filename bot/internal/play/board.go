package play

import (
	"slices"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Board is a table with the moves to offer on it. It holds no hidden card.
type Board struct {
	View     engine.View
	Last     engine.Step
	CanUndo  bool
	Settings Settings // how it looks and works

	Best [engine.Columns]engine.Action // each column's best move, zero if it has none
	More []engine.Action               // the next best moves
}

// WithMoves returns the board with Best and More filled in.
func (b Board) WithMoves() Board {
	taps := solver.OneTap(b.View)
	b.Best, b.More = taps.Best, taps.More
	return b
}

// Joins reports whether a move joins a suit without breaking a run. Taking the last
// move's cards straight back does not count, or following such moves could go round for ever.
func (b Board) Joins(move engine.Action) bool {
	moving, last := b.View.Moving(move), b.Last.Action
	reverses := last.Kind == engine.Move && move.From == last.To && move.To == last.From && len(moving) == b.Last.Count
	return !reverses && len(moving) > 0 && moving[0].Follows(b.View.Columns[move.To].Top()) && !b.Breaks(move)
}

// Breaks reports whether a move leaves part of its run behind, other than to finish a run.
func (b Board) Breaks(move engine.Action) bool {
	moving := b.View.Moving(move)
	return len(moving) > 0 && len(moving) < len(b.View.Columns[move.From].Run()) && !b.finishes(moving, move.To)
}

func (b Board) finishes(moving []engine.Card, to engine.Column) bool {
	onto := b.View.Columns[to]
	return moving[0].Follows(onto.Top()) && len(moving)+len(onto.Run()) == engine.RunLength
}

// After returns the board with a move's cards shifted, for naming the moves of a plan
// that follow it. It turns up no card, and takes no run away.
func (b Board) After(move engine.Action) Board {
	moving := b.View.Moving(move)
	from, to := &b.View.Columns[move.From], &b.View.Columns[move.To]
	from.Cards, to.Cards = from.Cards[:len(from.Cards)-len(moving)], slices.Concat(to.Cards, moving)
	return b
}

// Frame is one position of a line, with the step that led to it.
type Frame struct {
	View         engine.View
	Last         engine.Step
	Score, Moves int
}

// FrameOf returns a game's position as it stands.
func FrameOf(g *engine.Game) Frame {
	return Frame{View: g.View(), Last: g.Last(), Score: g.Score(), Moves: g.Moves()}
}

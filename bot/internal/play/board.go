package play

import (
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
	return !reverses && len(moving) > 0 && moving[0].Follows(b.View.Columns[move.To].Top()) &&
		len(moving) == len(b.View.Columns[move.From].Run())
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

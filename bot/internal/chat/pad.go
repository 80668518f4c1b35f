package chat

import (
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

// controls are the parts of an open board that change from screen to screen.
// Everything else keeps its place.
type controls struct {
	columns []widget.Button // a to j, on the first two rows; Pick's counts spill into the third
	third   []widget.Button
	pick    widget.Button
	deal    widget.Button
	extra   widget.Button // at the end of the fourth row

	// While a move is being picked, these say what to pick and mark it on the table.
	prompt          string
	picked, targets engine.ColumnSet
}

// moveRows is how many rows of a board hold moves.
const moveRows = 3

func (c controls) moveGrid() []widget.Row {
	return widget.Grid(moveRows, slices.Concat(c.columns, c.third)...)
}

// pad makes the buttons that move the cards of a board, be it a game's or a puzzle's.
type pad struct {
	words say.Printer
	board play.Board
	ref   play.Ref
}

func (p pad) button(label string, v widget.Verb, arg string) widget.Button {
	return widget.New(label, v, p.ref, arg)
}

// usual returns the controls in the player's own style.
func (p pad) usual() controls {
	if p.board.Settings.TwoTap {
		return p.sources()
	}
	return p.oneTap()
}

func (p pad) oneTap() controls {
	c := controls{pick: p.button(p.words.Say(say.Pick), doPick, "").EnabledIf(len(p.board.View.Moves()) > 0)}
	for column, move := range p.board.Best {
		if move.Kind == engine.Move {
			c.columns = append(c.columns, p.moveButton(move))
		} else {
			c.columns = append(c.columns, widget.Filler(say.Idle(engine.Column(column))))
		}
	}
	for _, move := range p.board.More {
		c.third = append(c.third, p.moveButton(move))
	}
	return c
}

// moveButton is blue for a move that joins a suit.
func (p pad) moveButton(move engine.Action) widget.Button {
	return p.button(p.words.Move(p.board, move), doMove, move.String()).StyledIf(p.board.Joins(move), discord.Primary)
}

func (p pad) undoButton() widget.Button {
	return p.button(p.words.Say(say.Undo), doMove, engine.Action{Kind: engine.Undo}.String()).EnabledIf(p.board.CanUndo)
}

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
	rows  []widget.Row    // mostly the columns a to j, five to a row
	third []engine.Action // further moves, for the row below those
	pad   pad
	pick  widget.Button
	hint  widget.Button // in place of the usual Hint, if set
	extra widget.Button // at the end of Undo's row

	prompt string // what must be read just now: what to pick, or a hint's reason
	marks
}

// moveRows returns the rows that move cards. The first move of a marked plan is green in them.
func (c controls) moveRows() []widget.Row {
	rows := append(slices.Clip(c.rows), c.pad.rowOf(c.third))
	for _, row := range rows {
		for x, b := range row.Buttons {
			row.Buttons[x] = b.StyledIf(len(c.plan) > 0 && plays(b, c.plan[0]), discord.Success)
		}
	}
	return rows
}

func plays(b widget.Button, move engine.Action) bool {
	return b.ID.Verb == doMove && b.ID.Arg == move.String()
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
	best := p.board.Best[:]
	c := controls{pad: p, third: p.board.More, pick: p.button(p.words.Say(say.Pick), doPick, "").EnabledIf(len(p.board.View.Moves()) > 0)}
	for first := 0; first < len(best); first += widget.PerRow {
		row := p.rowOf(best[first:][:widget.PerRow])
		for x := range row.Buttons {
			if best[first+x].Kind != engine.Move {
				row.Buttons[x] = widget.Idle(say.Idle(engine.Column(first + x)))
			}
		}
		c.rows = append(c.rows, row)
	}
	return c
}

// advising marks a plan, and sees to it that its first move has a button.
func (p pad) advising(c controls, plan engine.Line) controls {
	c.plan = plan
	next := plan[0]
	offered := slices.Contains(c.third, next) || slices.ContainsFunc(c.rows, func(row widget.Row) bool {
		return slices.ContainsFunc(row.Buttons, func(b widget.Button) bool { return plays(b, next) })
	})
	if next.Kind == engine.Move && !offered {
		c.third = append([]engine.Action{next}, c.third[:min(len(c.third), widget.PerRow-1)]...)
	}
	return c
}

// rowOf returns a row of one-tap moves.
func (p pad) rowOf(moves []engine.Action) (row widget.Row) {
	for i, label := range p.words.MoveRow(p.board, moves) {
		row.Buttons = append(row.Buttons, p.moveButton(label, moves[i]).In(widget.Moves))
	}
	return row
}

// moveButton is blue for a move that joins a suit, and red for one that breaks a run.
func (p pad) moveButton(label string, move engine.Action) widget.Button {
	return p.button(label, doMove, move.String()).StyledIf(p.board.Joins(move), discord.Primary).StyledIf(p.board.Breaks(move), discord.Danger)
}

// undoButton is in the series of the player's usual moves, so that it can follow one at once.
func (p pad) undoButton() widget.Button {
	series := widget.Moves
	if p.board.Settings.TwoTap {
		series = widget.Picks
	}
	return p.button(p.words.Say(say.Undo), doMove, engine.Action{Kind: engine.Undo}.String()).EnabledIf(p.board.CanUndo).In(series)
}

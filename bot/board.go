package bot

import (
	"cmp"
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// controls are the parts of an open game's board that change from screen to
// screen. Everything else keeps its place.
type controls struct {
	columns []button // a to j, on the first two rows; Pick's counts spill into the third
	third   []button
	pick    button
	deal    button
	extra   button // at the end of the fourth row

	// While a move is being picked, these say what to pick and mark it on the table.
	prompt          string
	picked, targets engine.ColumnSet
}

// moveRows is how many rows of a board hold moves.
const moveRows = 3

func (c controls) moveGrid() []discord.Row {
	return grid(moveRows, slices.Concat(c.columns, c.third)...)
}

// board is a game's usual screen. note replaces the account of the last turn.
func (r *request) board(g play.Game, note string) screen { return r.boardPlus(g, note, button{}) }

// boardPlus is board with one more button.
func (r *request) boardPlus(g play.Game, note string, extra button) screen {
	if g.Status != play.Playing {
		return r.ending(g, note, extra)
	}
	c := r.usual(g)
	c.extra = extra
	return r.boardOf(c, g, note)
}

// usual returns the controls in the player's own style.
func (r *request) usual(g play.Game) controls {
	if g.Settings.TwoTap {
		return r.sources(g)
	}
	return r.oneTap(g)
}

func (r *request) oneTap(g play.Game) controls {
	c := controls{pick: on(g, r.say(say.Pick), doPick).enabledIf(len(g.View.Moves()) > 0)}
	for column, move := range g.Best {
		if move.Kind == engine.Move {
			c.columns = append(c.columns, r.moveButton(g, move))
		} else {
			c.columns = append(c.columns, filler(say.Idle(engine.Column(column))))
		}
	}
	for _, move := range g.More {
		c.third = append(c.third, r.moveButton(g, move))
	}
	return c
}

// moveButton is blue for a move that joins a suit without breaking a run. The
// way back from the last move is not, or following blue could go round for ever.
func (r *request) moveButton(g play.Game, move engine.Action) button {
	moving := g.View.Moving(move)
	joins := len(moving) > 0 && moving[0].Follows(g.View.Columns[move.To].Top()) &&
		len(moving) == len(g.View.Columns[move.From].Run())
	reverses := g.Last.Action.Kind == engine.Move && move.From == g.Last.Action.To && move.To == g.Last.Action.From
	return newButton(r.words.Move(g, move), doMove, g.Ref, move.String()).styledIf(joins && !reverses, discord.Primary)
}

// boardOf lays controls out among the buttons that every board has.
func (r *request) boardOf(c controls, g play.Game, note string) screen {
	if !g.Unfillable() && (g.Stuck() || g.BackAndForth) {
		c.third = slices.Concat(r.waysOut(g), c.third)
	}
	exposed, impasse := r.endExposed(g), r.words.Impasse(g)
	deal := wary(g, r.words.DealsLeft(g.View.DealsLeft), doDeal, exposed).enabledIf(g.View.DealsLeft > 0).styled(discord.Success)
	return screen{
		note:   say.Lines(cmp.Or(note, c.prompt, r.words.Turn(g)), impasse),
		banner: impasse,
		picked: c.picked, targets: c.targets,
		rows: append(c.moveGrid(),
			row(r.undoButton(g), c.pick, r.hintButton(g), r.finishButton(g), c.extra),
			row(playButton(g, r.say(say.Play)), r.starButton(g), on(g, r.say(say.More), doMore), cmp.Or(c.deal, deal),
				wary(g, r.say(say.UnrestrictedDeal), doUnrestricted, exposed).styled(discord.Primary).onlyIf(g.Unfillable()))),
	}
}

// endExposed reports whether a second tap could land on the end of the board,
// where its deals are. After a move or a refused deal, the rows are where they were.
func (r *request) endExposed(g play.Game) bool {
	steady := r.button.verb == doMove || r.button.verb == doDeal && r.button.game == g.Ref
	return !steady && r.tapped().meets(boardsEnd)
}

// waysOut are the offers on a board that ordinary play cannot get past.
func (r *request) waysOut(g play.Game) []button {
	return []button{
		r.replayButton(g).onlyIf(!g.Ranked),
		on(g, r.say(say.GiveUp), doAskGiveUp).onlyIf(g.Ranked),
		playButton(g, r.say(say.NewGame)),
		on(g, r.say(say.CanIWin), doAskCheck).onlyIf(!g.Locked),
	}
}

func (r *request) undoButton(g play.Game) button {
	return newButton(r.say(say.Undo), doMove, g.Ref, engine.Action{Kind: engine.Undo}.String()).enabledIf(g.CanUndo)
}

func (r *request) finishButton(g play.Game) button {
	return on(g, r.words.Finish(len(g.Finish)), doFinish).icon(iconFinish).styled(discord.Success).onlyIf(len(g.Finish) > 0)
}

func (r *request) starButton(g play.Game) button {
	return on(g, r.say(say.Scores), doStar).icon(iconStar).onlyIf(g.Winning)
}

// backButton belongs in a menu's first row, which is farthest from the board's Deal.
func (r *request) backButton(g play.Game) button { return on(g, r.say(say.Back), doBoard) }

func (r *request) showOneTap(g play.Game) (discord.Reply, error) {
	return r.show(g, r.boardOf(r.oneTap(g), g, ""))
}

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
}

// board is a game's usual screen. note replaces the account of the last turn.
func board(g play.Game, note string) screen { return boardPlus(g, note, button{}) }

// boardPlus is board with one more button.
func boardPlus(g play.Game, note string, extra button) screen {
	if g.Status != play.Playing {
		return ending(g, note, extra)
	}
	c := usual(g)
	c.extra = extra
	return c.screen(g, note)
}

// usual returns the controls in the player's own style.
func usual(g play.Game) controls {
	if g.Settings.TwoTap {
		return sources(g)
	}
	return oneTap(g)
}

func oneTap(g play.Game) controls {
	c := controls{pick: on(g, say.Pick, doPick).enabledIf(len(g.View.Moves()) > 0)}
	for column, move := range g.Best {
		if move.Kind == engine.Move {
			c.columns = append(c.columns, moveButton(g, move))
		} else {
			c.columns = append(c.columns, filler(engine.Column(column).String()))
		}
	}
	for _, move := range g.More {
		c.third = append(c.third, moveButton(g, move))
	}
	return c
}

// moveButton is blue for a move that joins a suit without breaking a run. The
// way back from the last move is not, or following blue could go round for ever.
func moveButton(g play.Game, move engine.Action) button {
	moving := g.View.Moving(move)
	joins := len(moving) > 0 && moving[0].Follows(g.View.Columns[move.To].Top()) &&
		len(moving) == len(g.View.Columns[move.From].Run())
	reverses := g.Last.Action.Kind == engine.Move && move.From == g.Last.Action.To && move.To == g.Last.Action.From
	return newButton(say.Action(move), doMove, g.Ref, move.String()).styledIf(joins && !reverses, discord.Primary)
}

func (c controls) screen(g play.Game, note string) screen {
	if g.Unfillable() || g.Stuck() {
		c.third = slices.Concat(waysOut(g), c.third)
	}
	rows := grid(3, slices.Concat(c.columns, c.third)...)
	deal := on(g, say.DealsLeft(g.View.DealsLeft), doDeal).enabledIf(g.View.DealsLeft > 0).styled(discord.Success)
	return screen{
		note: say.Lines(cmp.Or(note, say.Turn(g)), say.Impasse(g)),
		rows: append(rows,
			row(newButton(say.Undo, doMove, g.Ref, engine.Action{Kind: engine.Undo}.String()).enabledIf(g.CanUndo),
				c.pick,
				on(g, say.Hint, doHint).icon(iconHint),
				on(g, say.Finish(len(g.Finish)), doFinish).icon(iconFinish).styled(discord.Success).onlyIf(len(g.Finish) > 0),
				c.extra),
			row(playButton(g, say.Play), starButton(g), on(g, say.More, doMore), cmp.Or(c.deal, deal))),
	}
}

// waysOut are the offers on a board that ordinary play cannot get past.
func waysOut(g play.Game) []button {
	if g.Unfillable() {
		return []button{on(g, say.UnrestrictedDeal, doUnrestricted).styled(discord.Primary)}
	}
	return []button{
		replayButton(g).onlyIf(!g.Ranked),
		on(g, say.GiveUp, doAskGiveUp).onlyIf(g.Ranked),
		playButton(g, say.NewGame),
		on(g, say.CanIWin, doAskCheck).onlyIf(!g.Locked),
	}
}

func starButton(g play.Game) button { return on(g, "", doStar).icon(iconStar).onlyIf(g.Winning) }

func backButton(g play.Game) button { return on(g, say.Back, doBoard) }

func (r *request) showOneTap(g play.Game) (discord.Reply, error) {
	return r.show(g, oneTap(g).screen(g, ""))
}

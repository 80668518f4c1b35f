package chat

import (
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const doPick widget.Verb = "pick" // nothing, a source, or a source and an empty column

var pickRoutes = []route{
	{verb: doPick, run: ofUnchangedGame(pickMove), harmless: true},
	{verb: doPick, scope: widget.Shared, run: ofUnchangedGame(pickMove), reply: forPlayer, harmless: true},
}

// pickMove reaches every legal move: a source, a destination, and a count only when
// a run could be split into an empty column. The button holds the choices so far.
func pickMove(r *request, g play.Game) (discord.Reply, error) {
	c, err := r.pad(g).picking(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, boardOf(r, c, g, ""))
}

// picking returns the controls that follow the choice of those columns.
func (p pad) picking(letters string) (controls, error) {
	var chosen []engine.Column
	for _, letter := range letters {
		if letter < 'a' || letter >= 'a'+engine.Columns || len(chosen) == 2 {
			return controls{}, widget.ErrBadID
		}
		chosen = append(chosen, engine.Column(letter-'a'))
	}
	switch {
	case len(chosen) == 0:
		c := p.sources()
		c.prompt = p.words.Say(say.PickSource)
		return c, nil
	case p.board.View.Columns[chosen[0]].Empty():
		return controls{}, widget.ErrBadID
	case len(chosen) == 1:
		return p.destinations(chosen[0]), nil
	}
	return p.counts(engine.Action{Kind: engine.Move, From: chosen[0], To: chosen[1]}), nil
}

func (p pad) sources() controls {
	var columns []widget.Button
	moves := p.board.View.Moves()
	for column := range engine.Column(engine.Columns) {
		canMove := slices.ContainsFunc(moves, func(a engine.Action) bool { return a.From == column })
		columns = append(columns, p.button(column.String(), doPick, column.String()).EnabledIf(canMove).In(widget.Picks))
	}
	return controls{pad: p, rows: widget.Grid(widget.PerRow, columns...), pick: p.button(p.words.Say(say.OneTap), doOneTap, "")}
}

// choosing returns the controls of a move that is half picked.
func (p pad) choosing(from engine.Column, prompt string) controls {
	return controls{pad: p, pick: p.button(p.words.Say(say.Cancel), doBoard, ""), prompt: prompt, marks: marks{picked: engine.ColumnSet(0).With(from)}}
}

func (p pad) destinations(from engine.Column) controls {
	c := p.choosing(from, p.words.PickTarget(p.board.View, from))
	var columns []widget.Button
	for to := range engine.Column(engine.Columns) {
		move := engine.Action{Kind: engine.Move, From: from, To: to}
		moving := p.board.View.Moving(move)
		b := p.moveButton(p.words.Action(move), move).In(widget.Picks)
		switch {
		case to == from:
			// Tapping the picked column again lets go of it.
			b = p.button(say.Picked(from), doPick, "").Styled(discord.Success)
		case len(moving) == 0:
			b = widget.Idle(say.Idle(to))
		case len(moving) > 1 && p.board.View.Columns[to].Empty():
			b = p.button(b.Label, doPick, move.String()).In(widget.Picks)
		}
		if len(moving) > 0 {
			c.targets = c.targets.With(to)
		}
		columns = append(columns, b)
	}
	c.rows = widget.Grid(widget.PerRow, columns...)
	return c
}

// countsPerRow leaves room for the counts in the labels. The longest run that can move fills three rows.
const countsPerRow = 4

func (p pad) counts(move engine.Action) controls {
	c := p.choosing(move.From, p.words.PickCount(p.board, move))
	c.targets = c.targets.With(move.To)
	var counts []widget.Button
	for move.Count = uint8(len(p.board.View.Columns[move.From].Run())); move.Count > 0; move.Count-- {
		counts = append(counts, p.button(p.words.Split(p.board, move), doMove, move.String()))
	}
	c.rows = widget.Grid(countsPerRow, counts...)
	return c
}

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
	c := controls{pick: p.button(p.words.Say(say.OneTap), doOneTap, "")}
	moves := p.board.View.Moves()
	for column := range engine.Column(engine.Columns) {
		canMove := slices.ContainsFunc(moves, func(a engine.Action) bool { return a.From == column })
		c.columns = append(c.columns, p.button(column.String(), doPick, column.String()).EnabledIf(canMove))
	}
	return c
}

func (p pad) destinations(from engine.Column) controls {
	c := controls{pick: p.button(p.words.Say(say.Cancel), doBoard, ""), prompt: p.words.PickTarget(p.board.View, from), picked: engine.ColumnSet(0).With(from)}
	for to := range engine.Column(engine.Columns) {
		move := engine.Action{Kind: engine.Move, From: from, To: to}
		moving := p.board.View.Moving(move)
		b := p.moveButton(move)
		switch {
		case to == from:
			// Tapping the picked column again lets go of it.
			b = p.button(say.Picked(from), doPick, "").Styled(discord.Success)
		case len(moving) == 0:
			b = widget.Filler(say.Idle(to))
		case len(moving) > 1 && p.board.View.Columns[to].Empty():
			b = p.button(p.words.Move(p.board, move), doPick, move.String())
		}
		if len(moving) > 0 {
			c.targets = c.targets.With(to)
		}
		c.columns = append(c.columns, b)
	}
	return c
}

func (p pad) counts(move engine.Action) controls {
	c := controls{
		pick: p.button(p.words.Say(say.Cancel), doBoard, ""), prompt: p.words.PickCount(p.board, move),
		picked: engine.ColumnSet(0).With(move.From), targets: engine.ColumnSet(0).With(move.To),
	}
	run := p.board.View.Columns[move.From].Run()
	for i, head := range run {
		move.Count = uint8(len(run) - i)
		c.columns = append(c.columns, p.button(p.words.Split(p.board, move, head), doMove, move.String()))
	}
	return c
}

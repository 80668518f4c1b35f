package bot

import (
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// pick reaches every legal move: a source, a destination, and a count only when
// a run could be split into an empty column. The button holds the choices so far.
func (r *request) pick(g play.Game) (discord.Reply, error) {
	c, err := r.picking(g, r.button.arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.boardOf(c, g, ""))
}

// picking returns the controls that follow the choice of those columns.
func (r *request) picking(g play.Game, letters string) (controls, error) {
	var chosen []engine.Column
	for _, letter := range letters {
		if letter < 'a' || letter >= 'a'+engine.Columns || len(chosen) == 2 {
			return controls{}, errBadButton
		}
		chosen = append(chosen, engine.Column(letter-'a'))
	}
	switch {
	case len(chosen) == 0:
		c := r.sources(g)
		c.prompt = r.say(say.PickSource)
		return c, nil
	case g.View.Columns[chosen[0]].Empty():
		return controls{}, errBadButton
	case len(chosen) == 1:
		return r.destinations(g, chosen[0]), nil
	}
	return r.counts(g, engine.Action{Kind: engine.Move, From: chosen[0], To: chosen[1]}), nil
}

func (r *request) sources(g play.Game) controls {
	c := controls{pick: on(g, r.say(say.OneTap), doOneTap)}
	moves := g.View.Moves()
	for column := range engine.Column(engine.Columns) {
		canMove := slices.ContainsFunc(moves, func(a engine.Action) bool { return a.From == column })
		c.columns = append(c.columns, newButton(column.String(), doPick, g.Ref, column.String()).enabledIf(canMove))
	}
	return c
}

func (r *request) destinations(g play.Game, from engine.Column) controls {
	c := controls{pick: on(g, r.say(say.Cancel), doBoard), prompt: r.words.PickTarget(g.View, from), picked: engine.ColumnSet(0).With(from)}
	for to := range engine.Column(engine.Columns) {
		move := engine.Action{Kind: engine.Move, From: from, To: to}
		moving := g.View.Moving(move)
		b := r.moveButton(g, move)
		switch {
		case to == from:
			// Tapping the picked column again lets go of it.
			b = on(g, say.Picked(from), doPick).styled(discord.Success)
		case len(moving) == 0:
			b = filler(say.Idle(to))
		case len(moving) > 1 && g.View.Columns[to].Empty():
			b = newButton(r.words.Move(g, move), doPick, g.Ref, move.String())
		}
		if len(moving) > 0 {
			c.targets = c.targets.With(to)
		}
		c.columns = append(c.columns, b)
	}
	return c
}

func (r *request) counts(g play.Game, move engine.Action) controls {
	c := controls{
		pick: on(g, r.say(say.Cancel), doBoard), prompt: r.words.PickCount(g, move),
		picked: engine.ColumnSet(0).With(move.From), targets: engine.ColumnSet(0).With(move.To),
	}
	run := g.View.Columns[move.From].Run()
	for i, head := range run {
		move.Count = uint8(len(run) - i)
		c.columns = append(c.columns, newButton(r.words.Split(g, move, head), doMove, g.Ref, move.String()))
	}
	return c
}

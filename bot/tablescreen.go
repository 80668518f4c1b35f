package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// drawTable draws a shared table's usual screen, for whoever asks.
func (b *Bot) drawTable(g play.Game) (discord.Message, error) {
	r := &request{Bot: b, in: new(discord.Interaction), words: say.In(g.Table.Language)}
	return r.tableScreen(g, r.board(g, ""))
}

// showTable is show for a shared table. Only its own message is a board that can be played.
func (r *request) showTable(g play.Game, s screen) (discord.Reply, error) {
	if !r.who.AtTable {
		return r.private(aside(r.say(say.TableElse), row(togetherButton(r.say(say.ShowTable), g).onlyIf(g.Status == play.Playing))).Message), nil
	}
	m, err := r.tableScreen(g, s)
	return r.updateTable(g, m), err
}

// tableScreen turns a screen of an ordinary board into one of a shared table.
func (r *request) tableScreen(g play.Game, s screen) (discord.Message, error) {
	if g.Status != play.Playing {
		s = screen{note: r.words.TableEnding(g)}
		s.rows, _ = r.keepClear([]discord.Row{row(togetherButton(r.say(say.NewTable), g).styled(discord.Success), sameDealButton(r.words, g.Deal))},
			[]button{r.starButton(g), on(g, r.say(say.Watch), doWatch).icon(iconWatch).onlyIf(g.Revision > 0)})
	}
	for y, line := range s.rows {
		for x, b := range line.Buttons {
			// What would start another game in its place makes way for the table's own buttons.
			switch id, _ := parseButtonID(b.ID); {
			case g.Status != play.Playing:
			case id.verb == doPlayMenu && y == len(s.rows)-1:
				line.Buttons[x] = discord.Button(r.agreeButton(g))
			case id.verb == doPlayMenu:
				line.Buttons[x] = discord.Button(on(g, r.say(say.GiveUp), doAskGiveUp))
			case id.verb == doStart:
				line.Buttons[x] = discord.Button(sameDealButton(r.words, g.Deal))
			}
		}
	}
	m, err := r.screenMessage(g, s)
	for _, line := range m.Rows {
		for x := range line.Buttons {
			line.Buttons[x].ID = tableMark + line.Buttons[x].ID
		}
	}
	return m, err
}

// agreeButton seconds the motion that stands. With none, it is Bump.
func (r *request) agreeButton(g play.Game) button {
	label := r.say(say.Agree)
	switch motion := play.Motion(g.Table.Motion); {
	case motion == play.ToDeal && g.Unfillable():
		return on(g, label, doUnrestricted).styled(discord.Primary)
	case motion == play.ToDeal:
		return newButton(label, doMove, g.Ref, dealAction.String()).styled(discord.Primary)
	case motion == play.ToGiveUp:
		return on(g, label, doAskGiveUp).styled(discord.Danger)
	case motion == play.ToSolve:
		return on(g, label, doOpenSolver).styled(discord.Primary)
	}
	return togetherButton(r.say(say.Bump), g)
}

func (r *request) tableMenu(g play.Game) (discord.Reply, error) {
	return r.show(g, screen{note: r.say(say.TableMenu), rows: []discord.Row{
		row(r.backButton(g).styled(discord.Primary), on(g, r.say(say.GiveUp), doAskGiveUp)),
		row(on(g, r.say(say.ShowMe), doAskShow)), row(on(g, r.say(say.CanIWin), doAskCheck)),
		row(on(g, r.say(say.Help), doHelp)),
	}})
}

func (r *request) askEndTable(g play.Game) (discord.Reply, error) {
	if seconds := play.Motion(g.Table.Motion) == play.ToGiveUp && g.Table.Proposer != r.who.Player; !g.Table.MayDecide && !seconds {
		return discord.Reply{}, &play.ConsentError{Motion: play.ToGiveUp}
	}
	return r.show(g, r.ask(question{
		text: r.say(say.AskEndTable), yes: []button{on(g, r.say(say.ReallyGiveUp), doGiveUp)}, back: on(g, r.say(say.KeepPlaying), doBoard),
	}))
}

// withSolver guards a question about the solver at a shared table. Until the table
// has agreed to the solver, a press proposes that, or seconds it.
func withSolver(h gameHandler) gameHandler {
	return func(r *request, g play.Game) (discord.Reply, error) {
		if !g.Assisted && !g.Table.MayDecide {
			return r.openSolver()
		}
		// Whatever the table has seen, this makes the presser assisted, so they are asked.
		g.Assisted, r.words = false, r.ownWords
		return h(r, g)
	}
}

func (r *request) openSolver() (discord.Reply, error) {
	g, err := r.play.OpenSolver(r.ctx, r.who, r.button.game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.SolverOpened)))
}

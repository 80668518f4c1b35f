package bot

import (
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

const optionTurns = "turns"

// tableHandlers are the buttons that do something else on a shared table.
var tableHandlers = map[verb]handler{
	doMore:      ofPressedGame((*request).tableMenu),
	doAskGiveUp: ofUnchangedGame((*request).askEndTable),
	doAskShow:   ofUnchangedGame(withSolver((*request).askShow)),
	doAskCheck:  ofUnchangedGame(withSolver((*request).askCheck)),
}

func togetherCommand(words say.Printer) subcommand {
	return subcommand{"together", say.AboutTogether, (*request).typedTogether, []discord.Option{
		difficultyOption(words, say.AboutTogetherLevel), numberOption(words),
		{Type: discord.BooleanOption, Name: optionTurns, Description: words.Say(say.AboutTurns)},
	}}
}

func (r *request) typedTogether() (discord.Reply, error) {
	difficulty, _ := r.in.Int(optionDifficulty)
	number, _ := r.in.Int(optionNumber)
	turns, _ := r.in.Bool(optionTurns)
	return r.together(play.TableOrder{Difficulty: engine.Difficulty(difficulty), Number: int(number), Turns: turns})
}

// pressTogether posts the channel's table anew or, if that has ended, starts one like it.
func (r *request) pressTogether() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil || !engine.Difficulty(n[0]).Valid() {
		return discord.Reply{}, errBadButton
	}
	return r.together(play.TableOrder{Difficulty: engine.Difficulty(n[0]), Turns: n[1] == 1, Press: r.in.MessageID + r.in.CustomID})
}

func togetherButton(label string, g play.Game) button {
	return newButton(label, doTogether, play.Ref{}, numbers(int64(g.Difficulty), bit(g.Table.Turns)))
}

func (r *request) together(order play.TableOrder) (discord.Reply, error) {
	order.Language = r.words.Language()
	g, fresh, err := r.play.Together(r.ctx, r.who, order)
	switch inUse, refused := errors.AsType[*play.TableInUseError](err); {
	case refused:
		return aside(r.words.TableInUse(inUse.Game), row(togetherButton(r.say(say.ShowTable), inUse.Game))), nil
	case errors.Is(err, play.ErrJustShared):
		return aside(r.say(say.TableMoved)), nil
	case errors.Is(err, play.ErrUncertified):
		return aside(r.words.NoTableFor(order.Number)), nil
	case err != nil:
		return discord.Reply{}, err
	}
	live := !fresh && r.canEditHere()
	m, err := r.drawTable(g)
	reply := discord.Reply{Message: m, After: func(ctx context.Context, sent discord.Sent) {
		if sent.Ephemeral {
			return // Discord made it private, so it is not the channel's message.
		}
		r.report(ctx, "Cannot record a table's message", r.who.Server, r.play.TablePosted(ctx, g.ID, sent.MessageID))
		if live && g.Table.Message != "" {
			// If this fails, the old message says the same when it is next pressed.
			_ = r.client.Edit(ctx, g.Table.Channel, g.Table.Message, movedMessage(g))
		}
		r.keepTableCurrent(ctx, sent, g)
	}}
	return reply, err
}

// movedMessage takes the place of a table that has been posted anew.
func movedMessage(g play.Game) discord.Message {
	return discord.Message{Content: say.In(g.Table.Language).Say(say.TableMoved)}
}

// pressAtTable answers a press on a shared table's message. h is what the button
// does on any board.
func (r *request) pressAtTable(h handler) (discord.Reply, error) {
	if r.boardGame == 0 {
		return h(r)
	}
	g, err := r.play.Game(r.ctx, r.who, r.boardGame)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case g.Table == nil:
		return discord.Reply{}, errBadButton
	case g.Table.Replaced(r.in.MessageID):
		return discord.Reply{Message: movedMessage(g), Update: true}, nil
	case g.Table.Message != r.in.MessageID && !r.in.Ephemeral: // The bot stopped before it learned of this message.
		r.report(r.ctx, "Cannot record a table's message", r.who.Server, r.play.TablePosted(r.ctx, g.ID, r.in.MessageID))
	}
	if special := tableHandlers[r.button.verb]; special != nil {
		h = special
	}
	r.who.AtTable = true
	if r.button.verb != doHelp && r.button.verb != doWatch { // Those two answer the presser alone.
		r.words = say.In(g.Table.Language)
	}
	reply, err := h(r)
	if consent, ok := errors.AsType[*play.ConsentError](err); ok {
		reply, err = r.after(r.play.Propose(r.ctx, r.who, r.button.game, consent.Motion))
	}
	if err != nil {
		return r.refuseAtTable(err)
	}
	return reply, nil
}

// refuseAtTable tells the presser privately. If they were beaten to a move, the
// message is redrawn too, unless the winner's reply is doing that just now.
func (r *request) refuseAtTable(cause error) (discord.Reply, error) {
	r.words = r.ownWords
	refusal := r.words.Refusal(cause, false)
	switch {
	case refusal.Fault:
		return discord.Reply{}, cause
	case !errors.Is(cause, play.ErrStale) && !errors.Is(cause, play.ErrOver):
		return aside(refusal.Text), nil
	}
	g, err := r.play.Game(r.ctx, r.who, r.boardGame)
	if err != nil {
		return discord.Reply{}, err
	}
	told := aside(r.say(say.BeatenToIt))
	if g.Table.LastPlayer == r.who.Player {
		told = aside(r.say(say.PressedTwice))
	}
	if drawn, ok := r.drawnTables.Get(g.ID); ok && drawn.revision >= g.Revision && time.Since(drawn.at) < drawingLasts {
		return told, nil
	}
	m, err := r.drawTable(g)
	return r.thenPrivately(r.updateTable(g, m), told.Message), err
}

package chat

import (
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doTogether   widget.Verb = "together" // difficulty, 1 for turns
	doOpenSolver widget.Verb = "solver!"
)

var sharedRoutes = []route{
	{verb: doTogether, numbers: 2, run: pressTogether, reply: newPublic},
	{verb: doOpenSolver, run: openSolver},
	{verb: doMore, scope: widget.Shared, run: ofPressedGame(sharedMenu), harmless: true},
	{verb: doAskGiveUp, scope: widget.Shared, run: ofUnchangedGame(askEndShared)},
	{verb: doAskShow, scope: widget.Shared, run: ofUnchangedGame(withSolver(askShow)), reply: forPlayer},
	{verb: doAskCheck, scope: widget.Shared, run: ofUnchangedGame(withSolver(askCheck)), reply: forPlayer},
}

const optionTurns = "turns"

func togetherCommand(words say.Printer) subcommand {
	return subcommand{name: "together", about: say.AboutTogether, run: typedTogether, public: true, options: []discord.Option{
		difficultyOption(words, say.AboutTogetherLevel), numberOption(words),
		{Type: discord.BooleanOption, Name: optionTurns, Description: words.Say(say.AboutTurns)},
	}}
}

func typedTogether(r *request) (discord.Reply, error) {
	difficulty, _ := r.in.Int(optionDifficulty)
	number, _ := r.in.Int(optionNumber)
	turns, _ := r.in.Bool(optionTurns)
	return postShared(r, shared.Order{Difficulty: engine.Difficulty(difficulty), Number: int(number), Turns: turns})
}

// pressTogether posts the channel's game anew or, if that has ended, starts one like it.
func pressTogether(r *request) (discord.Reply, error) {
	if !engine.Difficulty(r.numbers[0]).Valid() {
		return discord.Reply{}, widget.ErrBadID
	}
	return postShared(r, shared.Order{Difficulty: engine.Difficulty(r.numbers[0]), Turns: r.numbers[1] == 1, Press: r.in.MessageID + r.in.CustomID})
}

func togetherButton(label string, g play.Game) widget.Button {
	return widget.Plain(label, doTogether, int64(g.Difficulty), widget.Bit(shared.Of(g).Record.Turns))
}

func postShared(r *request, order shared.Order) (discord.Reply, error) {
	order.Language = r.words.Language()
	g, err := r.modes.Shared.Show(r.ctx, r.who, order)
	switch inUse, refused := errors.AsType[*shared.InUseError](err); {
	case refused:
		return aside(r.words.SharedInUse(inUse.Game), widget.RowOf(togetherButton(r.say(say.ShowShared), inUse.Game))), nil
	case errors.Is(err, play.ErrJustPublished):
		return aside(r.say(say.SharedMoved)), nil
	case errors.Is(err, dealer.ErrUncertified):
		return aside(r.words.NoSharedFor(order.Number)), nil
	case err != nil:
		return discord.Reply{}, err
	}
	canEdit := shared.Of(g).Record.Message != "" && canEditHere(r)
	m, err := drawShared(g)
	return discord.Reply{Message: m, After: func(ctx context.Context, sent discord.Sent) {
		if !sent.Ephemeral { // One that Discord made private is not the channel's message.
			r.chat.sharedPosted(ctx, g, sent.MessageID, canEdit)
			keepSharedCurrent(ctx, r, sent, g)
		}
	}}, err
}

// pressOnShared answers a press on a shared board. A motion that lacks agreement is proposed.
func pressOnShared(r *request, to route) (discord.Reply, error) {
	g, err := r.games.Game(r.ctx, r.who, r.boardGame)
	d := shared.Of(g)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case g.Kind != shared.Kind:
		return discord.Reply{}, widget.ErrBadID
	case d.Replaced(r.in.MessageID):
		return discord.Reply{Message: movedMessage(g), Update: true}, nil
	case d.Record.Message != r.in.MessageID && !r.in.Ephemeral: // The bot stopped before it learned of this message.
		r.chat.sharedPosted(r.ctx, g, r.in.MessageID, false)
	}
	if r.who.OnChannelBoard = true; !to.alone {
		r.words = say.In(d.Record.Language)
	}
	reply, err := to.run(r)
	if err != nil {
		reply, err = r.after(r.modes.Shared.Propose(r.ctx, r.who, r.button.Game, err))
	}
	if err != nil {
		return refuseOnShared(r, err)
	}
	return reply, nil
}

// refuseOnShared tells the presser privately. If they were beaten to a move, the
// message is redrawn too, unless the winner's reply is doing that just now.
func refuseOnShared(r *request, cause error) (discord.Reply, error) {
	r.words = r.ownWords
	refusal := r.words.Refusal(cause, false)
	switch {
	case refusal.Fault:
		return discord.Reply{}, cause
	case !errors.Is(cause, play.ErrStale) && !errors.Is(cause, play.ErrOver):
		return aside(refusal.Text), nil
	}
	g, err := r.games.Game(r.ctx, r.who, r.boardGame)
	if err != nil {
		return discord.Reply{}, err
	}
	told := aside(r.say(say.BeatenToIt))
	if shared.Of(g).Record.LastPlayer == r.who.Player {
		told = aside(r.say(say.PressedTwice))
	}
	if last, ok := r.chat.drawnShared.Get(g.ID); ok && last.revision >= g.Revision && time.Since(last.at) < drawingLasts {
		return told, nil
	}
	m, err := drawShared(g)
	return thenPrivately(r, updateShared(r, g, m), told.Message), err
}

// sharedExits take the place of the buttons that would start another game.
func sharedExits(r *request, g play.Game) exits {
	return exits{corner: agreeButton(r, g), replay: sameDealButton(r.words, g.Deal), leave: on(g, r.say(say.GiveUp), doAskGiveUp)}
}

// agreeButton seconds the motion that stands. With none, it is Bump.
func agreeButton(r *request, g play.Game) widget.Button {
	label := r.say(say.Agree)
	switch motion := shared.Of(g).Motion(); {
	case motion == shared.ToDeal && g.Unfillable():
		return on(g, label, doUnrestricted).Styled(discord.Primary)
	case motion == shared.ToDeal:
		return widget.New(label, doMove, g.Ref, dealAction.String()).Styled(discord.Primary)
	case motion == shared.ToGiveUp:
		return on(g, label, doAskGiveUp).Styled(discord.Danger)
	case motion == shared.ToSolve:
		return on(g, label, doOpenSolver).Styled(discord.Primary)
	}
	return togetherButton(r.say(say.Bump), g)
}

func sharedMenu(r *request, g play.Game) (discord.Reply, error) {
	return r.show(g, screen{note: r.say(say.SharedMenu), rows: []widget.Row{
		widget.RowOf(backButton(r, g).Styled(discord.Primary), on(g, r.say(say.GiveUp), doAskGiveUp)),
		widget.RowOf(on(g, r.say(say.ShowMe), doAskShow)), widget.RowOf(on(g, r.say(say.CanIWin), doAskCheck)),
		widget.RowOf(on(g, r.say(say.Help), doHelp)),
	}})
}

func askEndShared(r *request, g play.Game) (discord.Reply, error) {
	if err := shared.Of(g).Consent(shared.ToGiveUp, r.who); err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.ask(question{
		text: r.say(say.AskEndShared), yes: []widget.Button{on(g, r.say(say.ReallyGiveUp), doGiveUp)}, back: on(g, r.say(say.KeepPlaying), doBoard),
	}))
}

// withSolver guards a question about the solver on a shared board. Until the channel
// has agreed to the solver, a press proposes that, or seconds it.
func withSolver(h gameHandler) gameHandler {
	return func(r *request, g play.Game) (discord.Reply, error) {
		if !shared.SolverIsOpen(g) {
			return openSolver(r)
		}
		r.words = r.ownWords
		return h(r, g)
	}
}

func openSolver(r *request) (discord.Reply, error) {
	g, err := r.modes.Shared.OpenSolver(r.ctx, r.who, r.button.Game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.SolverOpened)))
}

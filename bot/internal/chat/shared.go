package chat

import (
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
	{verb: doOpenSolver, run: ofUnchangedGame(openSolver)},
	{verb: doMore, scope: widget.Shared, run: ofPressedGame(sharedMenu), reply: forPlayer, harmless: true},
	{verb: doAskGiveUp, scope: widget.Shared, run: ofUnchangedGame(askEndShared), reply: forPlayer},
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
	case refusalLifted(r, err):
		return postShared(r, order)
	case refused:
		return aside(r.words.SharedInUse(inUse.Game), widget.RowOf(togetherButton(r.say(say.ShowShared), inUse.Game))), nil
	case errors.Is(err, play.ErrJustPublished):
		return aside(r.say(say.SharedMoved)), nil
	case errors.Is(err, dealer.ErrUncertified):
		return aside(r.words.NoSharedFor(order.Number)), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return postAnew(r, g, say.Phrase{})
}

// proposing puts to a shared game's channel whatever h was refused for lack of agreement.
func proposing(h handler) handler {
	return func(r *request) (discord.Reply, error) {
		reply, err := h(r)
		if lacking, refused := errors.AsType[*shared.ConsentError](err); refused && !r.typedList {
			return r.after(r.modes.Shared.Propose(r.ctx, r.who, lacking))
		}
		return reply, err
	}
}

// pressOnShared answers a press on a shared game's message, or on a private copy of it.
func pressOnShared(r *request, h handler) (discord.Reply, error) {
	g, err := r.games.Game(r.ctx, r.who, r.boardGame)
	switch d := shared.Of(g); {
	case err != nil:
		return discord.Reply{}, err
	case g.Kind != shared.Kind:
		return discord.Reply{}, widget.ErrBadID
	case r.in.Ephemeral:
	case d.Replaced(r.in.MessageID):
		return discord.Reply{Message: movedMessage(g), Update: true}, nil
	case d.Record.Message != r.in.MessageID: // The bot stopped before it learned of this message.
		r.chat.sharedPosted(r.ctx, g, r.in.MessageID, false)
	}
	reply, err := h(r)
	if err != nil {
		return refuseOnShared(r, err)
	}
	return reply, nil
}

// refuseOnShared tells the presser privately. If they were beaten to a move, the
// message is redrawn too, unless the winner's reply is doing that just now.
func refuseOnShared(r *request, cause error) (discord.Reply, error) {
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
	if r.in.Ephemeral {
		s := r.board(g, told.Message.Content)
		s.foot = told.Message.Content
		return r.showPrivately(g, s)
	}
	if last, ok := r.chat.drawnShared.Get(g.ID); ok && last.state.revision >= g.Revision && time.Since(last.at) < drawingLasts {
		return told, nil
	}
	reply, err := updateShared(r, g, say.Phrase{})
	return thenPrivately(r, reply, told.Message), err
}

func sharedEnding(r *request, g play.Game) screen {
	return screen{note: r.words.SharedEnding(g), rows: []widget.Row{
		widget.RowOf(togetherButton(r.say(say.NewShared), g).Styled(discord.Success), sameDealButton(r.words, g.Deal)),
		widget.RowOf(starButton(r, g), watchButton(r, g)),
	}}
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
		solverRow(r, g),
		widget.RowOf(on(g, r.say(say.Help), doHelp), on(g, r.say(say.GiveUp), doAskGiveUp).OnlyIf(g.Status == play.Playing)),
		widget.RowOf(backButton(r, g)),
	}})
}

func askEndShared(r *request, g play.Game) (discord.Reply, error) {
	if err := shared.Of(g).Consent(shared.ToGiveUp, r.who); err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.ask(g, r.say(say.AskEndShared), on(g, r.say(say.ReallyGiveUp), doGiveUp)))
}

// withSolver guards a question about the solver. At a shared game whose channel has
// not agreed to the solver, it proposes that, or seconds it.
func withSolver(h gameHandler) gameHandler {
	return func(r *request, g play.Game) (discord.Reply, error) {
		switch {
		case g.Locked():
			return discord.Reply{}, play.ErrLocked
		case g.Kind == shared.Kind && !shared.SolverIsOpen(g):
			return openSolver(r, g)
		}
		return h(r, g)
	}
}

func openSolver(r *request, g play.Game) (discord.Reply, error) {
	g, err := r.modes.Shared.OpenSolver(r.ctx, r.who, g.Ref)
	if err != nil {
		return discord.Reply{}, err
	}
	return showOnShared(r, g, say.SolverOpened)
}

package chat

import (
	"unicode/utf8"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doMove            widget.Verb = "move" // an action in move notation
	doDeal            widget.Verb = "deal"
	doAskUnrestricted widget.Verb = "gap?"
	doUnrestricted    widget.Verb = "gap"
	doFinish          widget.Verb = "finish"
)

var moveRoutes = []route{
	{verb: doMove, run: pressMove, harmless: true},
	{verb: doDeal, run: ofUnchangedGame(pressDeal), harmless: true},
	{verb: doAskUnrestricted, run: ofUnchangedGame(askUnrestricted), harmless: true},
	{verb: doUnrestricted, run: dealUnrestricted, harmless: true},
	{verb: doFinish, run: finishGame, harmless: true},
}

var dealAction = engine.Action{Kind: engine.DealRow}

func pressMove(r *request) (discord.Reply, error) {
	action, err := parseAction(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.after(r.games.Play(r.ctx, r.who, r.button.Game, action))
}

func dealButton(r *request, g play.Game) widget.Button {
	verb := doDeal
	if g.Unfillable() {
		verb = doAskUnrestricted
	}
	return on(g, r.words.DealsLeft(g.View.DealsLeft), verb).EnabledIf(g.View.DealsLeft > 0).Styled(discord.Success)
}

// pressDeal asks first while a good move is left, and straight after another deal.
func pressDeal(r *request, g play.Game) (discord.Reply, error) {
	doubt := g.DealDoubt()
	if doubt == play.NoDoubt {
		return r.after(r.games.Play(r.ctx, r.who, g.Ref, dealAction))
	}
	s := r.ask(g, r.words.AskBeforeDeal(g), widget.New(r.say(say.DealAnyway), doMove, g.Ref, dealAction.String()))
	if doubt == play.GoodMove {
		s.plan = engine.Line{g.Pressing.Action}
	}
	return r.show(g, s)
}

func askUnrestricted(r *request, g play.Game) (discord.Reply, error) {
	return r.show(g, r.ask(g, r.words.AskUnrestricted(g), on(g, r.say(say.ReallyUnrestricted), doUnrestricted)))
}

func dealUnrestricted(r *request) (discord.Reply, error) {
	if r.button.Arg != "" { // Some posted buttons have an argument, which means to ask first.
		return ofUnchangedGame(askUnrestricted)(r)
	}
	return r.after(r.games.DealUnrestricted(r.ctx, r.who, r.button.Game))
}

func finishGame(r *request) (discord.Reply, error) {
	return r.after(r.games.Finish(r.ctx, r.who, r.button.Game))
}

func typedMoves(r *request) (discord.Reply, error) {
	text, _ := r.in.String(optionMoves)
	if utf8.RuneCountInString(text) > say.MaxTyped {
		return aside(r.words.TooMuchTyped()), nil
	}
	line, err := engine.ParseLine(text)
	if err != nil {
		return discord.Reply{}, err
	}
	if len(line) == 0 {
		return aside(r.say(say.NoMoves)), nil
	}
	r.typedList = len(line) > 1
	return playTyped(r, line)
}

func typedUndo(r *request) (discord.Reply, error) {
	return playTyped(r, engine.Line{{Kind: engine.Undo}})
}

func playTyped(r *request, line engine.Line) (discord.Reply, error) {
	return orInPuzzle(func(r *request) (discord.Reply, error) {
		g, err := r.games.PlayTyped(r.ctx, r.who, line)
		if err != nil {
			return discord.Reply{}, err
		}
		return r.showPlayed(g, r.words.PlayedAll(len(line), g))
	}, typedInPuzzle(line))(r)
}

// parseAction reads an argument that is one move, deal or undo.
func parseAction(arg string) (engine.Action, error) {
	line, err := engine.ParseLine(arg)
	if err != nil || len(line) != 1 {
		return engine.Action{}, widget.ErrBadID
	}
	return line[0], nil
}

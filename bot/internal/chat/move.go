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
	doMove         widget.Verb = "move" // an action in move notation
	doDeal         widget.Verb = "deal" // nothing, or askFirst
	doUnrestricted widget.Verb = "gap"  // the same
	doFinish       widget.Verb = "finish"
)

var moveRoutes = []route{
	{verb: doMove, run: pressMove, harmless: true},
	{verb: doDeal, run: ofUnchangedGame(pressDeal), harmless: true},
	{verb: doUnrestricted, run: askIfWary(ofUnchangedGame(askUnrestricted), dealUnrestricted), harmless: true},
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

// pressDeal asks first while a good move is left, and whenever this may be the
// second tap of two. The question keeps the whole board, so that a move is one
// tap away. Its yes is in the third row, and Deal is dead until it is answered.
func pressDeal(r *request, g play.Game) (discord.Reply, error) {
	var asked string
	var arrows []engine.Action
	c := r.pad(g).usual()
	c.third = []widget.Button{widget.New(r.say(say.DealAnyway), doMove, g.Ref, dealAction.String()).Styled(discord.Danger)}
	switch doubt := g.DealDoubt(); {
	case doubt == play.GoodMove:
		asked, arrows = r.words.AskDeal(g), []engine.Action{g.Pressing.Action}
		c.third = append(c.third, r.pad(g).moveButton(g.Pressing.Action).Styled(discord.Success))
	case doubt == play.JustDealt:
		asked = r.say(say.AskDealAgain)
	case r.button.Arg == askFirst && g.View.CanDeal(g.Rules):
		asked = r.say(say.AskDealFirst)
	}
	if asked == "" {
		return r.after(r.games.Play(r.ctx, r.who, g.Ref, dealAction))
	}
	c.pick, c.deal = on(g, r.say(say.Cancel), doBoard), widget.Filler(r.words.DealsLeft(g.View.DealsLeft))
	s := boardOf(r, c, g, asked)
	s.rows[2] = widget.RowOf(c.third...)
	s.banner, s.arrows = asked, arrows
	return r.show(g, s)
}

func askUnrestricted(r *request, g play.Game) (discord.Reply, error) {
	return r.show(g, r.ask(question{
		text: say.Lines(r.say(say.AskUnrestricted), r.words.Impasse(g)),
		yes:  []widget.Button{on(g, r.say(say.ReallyUnrestricted), doUnrestricted)}, back: backButton(r, g),
	}))
}

func dealUnrestricted(r *request) (discord.Reply, error) {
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

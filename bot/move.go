package bot

import (
	"unicode/utf8"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

var dealAction = engine.Action{Kind: engine.DealRow}

func (r *request) pressMove() (discord.Reply, error) {
	action, err := parseAction(r.button.arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.after(r.play.Play(r.ctx, r.who, r.button.game, action))
}

// pressDeal asks first while a good move is left, and whenever this may be the
// second tap of two. The question keeps the whole board, so that a move is one
// tap away. Its yes is in the third row, and Deal is dead until it is answered.
func (r *request) pressDeal(g play.Game) (discord.Reply, error) {
	var asked string
	var arrows []engine.Action
	c := r.usual(g)
	c.third = []button{newButton(r.say(say.DealAnyway), doMove, g.Ref, dealAction.String()).styled(discord.Danger)}
	switch {
	case !g.View.CanDeal(g.Rules):
	case g.Pressing != nil && !g.Settings.DealUnasked:
		asked, arrows = r.words.AskDeal(g), []engine.Action{g.Pressing.Action}
		c.third = append(c.third, r.moveButton(g, g.Pressing.Action).styled(discord.Success))
	case g.Last.Action.Kind == engine.DealRow:
		asked = r.say(say.AskDealAgain)
	case r.button.arg == askFirst:
		asked = r.say(say.AskDealFirst)
	}
	if asked == "" {
		return r.after(r.play.Play(r.ctx, r.who, g.Ref, dealAction))
	}
	c.pick, c.deal = on(g, r.say(say.Cancel), doBoard), filler(r.words.DealsLeft(g.View.DealsLeft))
	s := r.boardOf(c, g, asked)
	s.rows[2] = row(c.third...)
	s.banner, s.arrows = asked, arrows
	return r.show(g, s)
}

func (r *request) askUnrestricted(g play.Game) (discord.Reply, error) {
	return r.show(g, r.ask(question{
		text: say.Lines(r.say(say.AskUnrestricted), r.words.Impasse(g)),
		yes:  []button{on(g, r.say(say.ReallyUnrestricted), doUnrestricted)}, back: r.backButton(g),
	}))
}

func (r *request) dealUnrestricted() (discord.Reply, error) {
	return r.after(r.play.DealUnrestricted(r.ctx, r.who, r.button.game))
}

func (r *request) finish() (discord.Reply, error) {
	return r.after(r.play.Finish(r.ctx, r.who, r.button.game))
}

func (r *request) typedMoves() (discord.Reply, error) {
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
	return r.playTyped(line)
}

func (r *request) typedUndo() (discord.Reply, error) {
	return r.playTyped(engine.Line{{Kind: engine.Undo}})
}

func (r *request) playTyped(line engine.Line) (discord.Reply, error) {
	g, err := r.play.PlayTyped(r.ctx, r.who, line)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, r.words.PlayedAll(len(line), g))
}

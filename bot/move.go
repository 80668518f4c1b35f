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
	line, err := engine.ParseLine(r.button.arg)
	if err != nil || len(line) != 1 {
		return discord.Reply{}, errBadButton
	}
	return r.after(r.play.Play(r.ctx, r.who, r.button.game, line[0]))
}

// pressDeal asks first while a good move is left. The question keeps the whole
// board, so that the move is one tap away and so is the deal.
func (r *request) pressDeal(g play.Game) (discord.Reply, error) {
	if g.Pressing == nil || g.Settings.DealUnasked || !g.View.CanDeal(g.Rules) {
		return r.after(r.play.Play(r.ctx, r.who, g.Ref, dealAction))
	}
	c := r.usual(g)
	c.third = append([]button{r.moveButton(g, g.Pressing.Action).styled(discord.Success)}, c.third...)
	c.deal = newButton(r.say(say.DealAnyway), doMove, g.Ref, dealAction.String()).styled(discord.Danger)
	s := r.boardOf(c, g, r.words.AskDeal(*g.Pressing))
	s.arrows = []engine.Action{g.Pressing.Action}
	return r.show(g, s)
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
	if err != nil || g.Status != play.Playing {
		return r.after(g, err)
	}
	return r.show(g, r.board(g, r.words.Typed(line, g)))
}

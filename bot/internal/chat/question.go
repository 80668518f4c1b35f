package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

// Every question has the same shape: one or two sentences, yes and Back. It is
// asked before anything that cannot be taken back.

// answers is the row under a question. back says where Back leads.
func (r *request) answers(yes widget.Button, back widget.ID) widget.Row {
	return widget.RowOf(yes.Styled(discord.Danger), widget.Button{Label: r.say(say.Back), ID: back})
}

// ask is a question under a game's table, for show or showPrivately. Back leads to its board.
func (r *request) ask(g play.Game, question string, yes widget.Button) screen {
	return r.askAt(widget.ID{Verb: doBoard, Game: g.Ref}, question, yes)
}

// askAt is ask with another way back.
func (r *request) askAt(back widget.ID, question string, yes widget.Button) screen {
	return screen{note: question, rows: []widget.Row{r.answers(yes, back)}}
}

// askOnPage is a question without a table.
func (r *request) askOnPage(back widget.Verb, question string, yes widget.Button) discord.Reply {
	return r.page(question, r.answers(yes, widget.ID{Verb: back}))
}

package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/widget"
)

// question asks before something that cannot be taken back.
type question struct {
	text   string
	yes    []widget.Button // those that go ahead; red unless styled
	back   widget.Button   // the way back, which changes nothing
	others []widget.Button // any more that are harmless
}

// answers lays out a question so that no yes is where the asking button stood.
func (r *request) answers(q question) []widget.Row {
	var risky []widget.Row
	for _, b := range widget.RowOf(q.yes...).Buttons {
		risky = append(risky, widget.RowOf(b.StyledIf(b.Style == 0, discord.Danger)))
	}
	rows, _ := r.keepClear(risky, append([]widget.Button{q.back.Styled(discord.Primary)}, q.others...))
	return rows
}

// ask is a question under a game's table, for show or showPrivately.
func (r *request) ask(q question) screen {
	s := screen{note: q.text, rows: r.answers(q)}
	if len(s.rows) > 3 { // So many push the text off a phone's screen.
		s.banner = q.text
	}
	return s
}

// askOnPage is a question without a table.
func (r *request) askOnPage(q question) discord.Reply { return r.page(q.text, r.answers(q)...) }

// keepClear is [widget.KeepClear] for the finger that has just tapped.
func (r *request) keepClear(risky []widget.Row, harmless []widget.Button) (rows []widget.Row, sure bool) {
	finger := r.tapped()
	if r.clicked() && !r.in.Ephemeral { // The answer to a public message may be a private one.
		finger = finger.Lifted()
	}
	return widget.KeepClear(finger, risky, harmless)
}

// askFirst is the argument of a button that usually acts at once, but has been
// drawn where a second tap may land on it.
const askFirst = "ask"

// wary is a button of a game that asks first if it is exposed to a second tap.
func wary(g play.Game, label string, v widget.Verb, exposed bool) widget.Button {
	if exposed {
		return widget.New(label, v, g.Ref, askFirst)
	}
	return on(g, label, v)
}

// askIfWary handles a wary button: with ask if it was drawn exposed, and else with act.
func askIfWary(ask, act handler) handler {
	return func(r *request) (discord.Reply, error) {
		if r.button.Arg == askFirst {
			return ask(r)
		}
		return act(r)
	}
}

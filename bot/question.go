package bot

import (
	"math/bits"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// question asks before something that cannot be taken back.
type question struct {
	text   string
	yes    []button // those that go ahead; red unless styled
	back   button   // the way back, which changes nothing
	others []button // any more that are harmless
}

// answers lays out a question so that no yes is where the asking button stood.
func (r *request) answers(q question) []discord.Row {
	var risky []discord.Row
	for _, b := range present(q.yes) {
		risky = append(risky, row(b.styledIf(b.Style == 0, discord.Danger)))
	}
	rows, _ := r.keepClear(risky, append([]button{q.back.styled(discord.Primary)}, q.others...))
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

// keepClear finds the fewest rows in which the risky ones cannot be under the
// finger that has just tapped. The harmless buttons, five at most, fill the other
// rows. If no order is sure, it says so and puts the risky rows last of five.
func (r *request) keepClear(risky []discord.Row, harmless []button) (rows []discord.Row, sure bool) {
	finger := r.tapped()
	if r.clicked() && !r.in.Ephemeral {
		// The answer to a public message may be a private one, whose footer lifts its buttons.
		finger.below.least--
	}
	for n := len(risky) + 1; n <= mostRows; n++ {
		for places := range uint(1) << n {
			if bits.OnesCount(places) != len(risky) {
				continue
			}
			if rows = interleave(n, places, risky, present(harmless)); isClear(rows, places, finger) {
				return rows, true
			}
		}
	}
	return rows, false
}

// interleave makes n rows, with the risky ones at the places whose bits are set.
func interleave(n int, places uint, risky []discord.Row, harmless []button) []discord.Row {
	rows := make([]discord.Row, n)
	for y := range rows {
		switch left := n - y - len(risky); {
		case places&(1<<y) != 0:
			rows[y], risky = risky[0], risky[1:]
		case len(harmless) == 0:
			rows[y] = row(filler(say.Blank))
		default:
			share := (len(harmless) + left - 1) / left
			rows[y], harmless = row(harmless[:share]...), harmless[share:]
		}
	}
	return rows
}

// isClear reports whether no button of the rows at those places can be under the finger.
func isClear(rows []discord.Row, places uint, finger spot) bool {
	for y, r := range rows {
		for x := range r.Buttons {
			if places&(1<<y) != 0 && spotOf(rows, y, x).meets(finger) {
				return false
			}
		}
	}
	return true
}

// askFirst is the argument of a button that usually acts at once, but has been
// drawn where a second tap may land on it.
const askFirst = "ask"

// wary is a button of a game that asks first if it is exposed to a second tap.
func wary(g play.Game, label string, v verb, exposed bool) button {
	if exposed {
		return newButton(label, v, g.Ref, askFirst)
	}
	return on(g, label, v)
}

// askIfWary handles a wary button: with ask if it was drawn exposed, and else with act.
func askIfWary(ask, act handler) handler {
	return func(r *request) (discord.Reply, error) {
		if r.button.arg == askFirst {
			return ask(r)
		}
		return act(r)
	}
}

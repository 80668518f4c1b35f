package bot

import (
	"slices"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// Discord's limits on a message.
const (
	mostRows = 5
	perRow   = 5
	perMenu  = 25
)

// The icons. Each is a single code point that is an emoji by itself,
// since Discord refuses a whole message over one that it does not know.
const (
	iconStar     = "⭐"
	iconHint     = "💡"
	iconFinish   = "🏁"
	iconDaily    = "📅"
	iconShare    = "📣"
	iconWatch    = "🎬"
	iconTrophy   = "🏆"
	iconPuzzle   = "🧩"
	iconLanguage = "🌐"
)

// icons lists them all, for [Examine] to try on Discord.
var icons = []string{iconStar, iconHint, iconFinish, iconDaily, iconShare, iconWatch, iconTrophy, iconPuzzle, iconLanguage}

// button is a button on its way into a row. The zero value takes no place.
type button discord.Button

func newButton(label string, v verb, game play.Ref, arg string) button {
	return button{Label: label, ID: buttonID{v, game, arg}.String()}
}

// plain is a button that belongs to no game.
func plain(label string, v verb) button { return newButton(label, v, play.Ref{}, "") }

// on is a button of a game that takes no argument.
func on(g play.Game, label string, v verb) button { return newButton(label, v, g.Ref, "") }

// filler holds a place, so that its neighbours stay where a thumb expects them.
func filler(label string) button { return plain(label, doNothing).enabledIf(false) }

func (b button) styled(s discord.Style) button {
	b.Style = s
	return b
}

func (b button) styledIf(condition bool, s discord.Style) button {
	if condition {
		b.Style = s
	}
	return b
}

func (b button) icon(emoji string) button {
	b.Emoji = emoji
	return b
}

func (b button) enabledIf(condition bool) button {
	b.Disabled = !condition
	return b
}

func (b button) onlyIf(condition bool) button {
	if !condition {
		return button{}
	}
	return b
}

// present leaves out the buttons that take no place.
func present(buttons []button) []button {
	return slices.DeleteFunc(slices.Clone(buttons), func(b button) bool { return b.ID == "" })
}

func row(buttons ...button) discord.Row {
	var r discord.Row
	for _, b := range buttons {
		if b.ID != "" {
			r.Buttons = append(r.Buttons, discord.Button(b))
		}
	}
	return r
}

// grid lays buttons out in exactly that many full rows.
func grid(rows int, buttons ...button) []discord.Row {
	buttons = present(buttons)
	for len(buttons) < rows*perRow {
		buttons = append(buttons, filler(say.Blank))
	}
	var laid []discord.Row
	for part := range slices.Chunk(buttons[:rows*perRow], perRow) {
		laid = append(laid, row(part...))
	}
	return laid
}

func menu(id buttonID, placeholder string, options []discord.SelectOption) discord.Row {
	return discord.Row{Select: &discord.Select{ID: id.String(), Placeholder: placeholder, Options: options[:min(len(options), perMenu)]}}
}

// layout drops empty rows and gives every id its slot and its spot.
func layout(rows ...discord.Row) []discord.Row {
	rows = slices.DeleteFunc(rows, func(r discord.Row) bool { return len(r.Buttons) == 0 && r.Select == nil })
	for y, r := range rows {
		if r.Select != nil {
			r.Select.ID += strconv.Itoa(y * perRow)
		}
		for x := range r.Buttons {
			r.Buttons[x].ID += strconv.Itoa(y*perRow+x) + spotOf(rows, y, x).String()
		}
	}
	return rows
}

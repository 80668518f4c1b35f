package widget

import (
	"slices"
	"strconv"

	"spiderbot/bot/internal/discord"
)

// Discord's limits on a message.
const (
	PerRow  = 5
	PerMenu = 25
)

// Row is a row of buttons, or a menu.
type Row struct {
	Buttons []Button

	menu        ID
	placeholder string
	options     []discord.SelectOption
}

// RowOf returns a row of buttons.
func RowOf(buttons ...Button) Row { return Row{Buttons: present(buttons)} }

// Menu returns a row that is a menu, with as many of the options as fit.
func Menu(id ID, placeholder string, options []discord.SelectOption) Row {
	return Row{menu: id, placeholder: placeholder, options: options[:min(len(options), PerMenu)]}
}

// Grid lays buttons out in rows of that many.
func Grid(perRow int, buttons ...Button) (grid []Row) {
	for part := range slices.Chunk(present(buttons), perRow) {
		grid = append(grid, Row{Buttons: part})
	}
	return grid
}

// Layout is [Scope.Layout] for a message of the usual scope.
func Layout(rows ...Row) []discord.Row { return Usual.Layout(rows...) }

// Layout drops empty rows, and writes every id with the scope, its slot and its series.
func (s Scope) Layout(rows ...Row) (laid []discord.Row) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return len(r.Buttons) == 0 && r.menu.Verb == "" })
	shape := shapeOf(rows)
	for y, r := range rows {
		out := discord.Row{Buttons: make([]discord.Button, 0, len(r.Buttons))}
		if r.menu.Scope = s; r.menu.Verb != "" {
			out.Select = &discord.Select{ID: r.menu.String() + strconv.Itoa(y*PerRow), Placeholder: r.placeholder, Options: r.options}
		}
		for x, b := range r.Buttons {
			b.ID.Scope = s
			id := b.ID.String() + strconv.Itoa(y*PerRow+x)
			if b.Series != "" {
				id += seriesMark + string(b.Series) + shape
			}
			out.Buttons = append(out.Buttons, discord.Button{ID: id, URL: b.url, Label: b.Label, Emoji: b.Emoji, Style: b.Style, Disabled: b.Disabled})
		}
		laid = append(laid, out)
	}
	return laid
}

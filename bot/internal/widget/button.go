package widget

import (
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
)

// The icons. Each is a single code point that is an emoji by itself,
// since Discord refuses a whole message over one that it does not know.
const (
	IconStar   = "⭐"
	IconDaily  = "📅"
	IconShare  = "📣"
	IconWatch  = "🎬"
	IconTrophy = "🏆"
	IconPuzzle = "🧩"
)

// Icons lists them all.
var Icons = []string{IconStar, IconDaily, IconShare, IconWatch, IconTrophy, IconPuzzle}

// Button is a button on its way into a row. The zero value takes no place.
type Button struct {
	ID       ID
	Label    string
	Emoji    string
	Style    discord.Style
	Disabled bool
	url      string
	Series   Series
}

// New returns a button.
func New(label string, v Verb, game play.Ref, arg string) Button {
	return Button{Label: label, ID: ID{Verb: v, Game: game, Arg: arg}}
}

// Plain returns a button that belongs to no game. Its argument is these numbers.
func Plain(label string, v Verb, arg ...int64) Button {
	return New(label, v, play.Ref{}, Numbers(arg...))
}

const idleVerb Verb = "none"

// Idle stands for a column that has no move, so that the others keep their places.
func Idle(label string) Button { return Plain(label, idleVerb).EnabledIf(false) }

// Link returns a button that opens a page.
func Link(label, url string) Button { return Button{Label: label, ID: ID{Verb: "link"}, url: url} }

// In makes the button one of a series.
func (b Button) In(s Series) Button {
	b.Series = s
	return b
}

// Styled gives the button a colour.
func (b Button) Styled(s discord.Style) Button { return b.StyledIf(true, s) }

// StyledIf gives the button a colour if the condition holds.
func (b Button) StyledIf(condition bool, s discord.Style) Button {
	if condition {
		b.Style = s
	}
	return b
}

// Icon gives the button one of the [Icons].
func (b Button) Icon(emoji string) Button {
	b.Emoji = emoji
	return b
}

// EnabledIf greys the button out unless the condition holds.
func (b Button) EnabledIf(condition bool) Button {
	b.Disabled = b.Disabled || !condition
	return b
}

// OnlyIf leaves the button out unless the condition holds.
func (b Button) OnlyIf(condition bool) Button {
	if !condition {
		return Button{}
	}
	return b
}

// present leaves out the buttons that take no place.
func present(buttons []Button) []Button {
	return slices.DeleteFunc(slices.Clone(buttons), func(b Button) bool { return b.ID.Verb == "" })
}

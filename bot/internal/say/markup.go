package say

import (
	"fmt"
	"strings"
	"time"
)

// Messages are written in a small part of Discord's markdown: **bold**, `code`,
// "-# " before small print, headings, lists, links, and a backslash before a mark
// in a player's name. Translations hold such marks too. The <…> tags for users,
// roles, channels and times come only from this file, and never from a catalogue.

var markup = strings.NewReplacer("**", "", "`", "", "-# ", "", "⚠️ ", "", "💡 ", "", "⭐ ", "", "✅ ", "", "⬜ ", "", "🏁 ", "")

// Plain takes the markdown and icons out of a message, for the picture.
func Plain(text string) string { return markup.Replace(text) }

func bold(text string) string { return "**" + text + "**" }

func code(text string) string { return "`" + text + "`" }

// small makes a line of small print.
func small(text string) string { return when(text != "", "-# "+text) }

// Mention is the form of a name that can ping.
func Mention(id string) string { return "<@" + id + ">" }

// RoleMention mentions a role. The role whose id is the server's own is @everyone.
func RoleMention(server, role string) string {
	if role == server {
		return "@everyone"
	}
	return "<@&" + role + ">"
}

func channel(id string) string { return "<#" + id + ">" }

// soon shows a time as Discord's "in 3 hours", in the reader's own language.
func soon(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

func (p Printer) moment(t time.Time) string {
	return p.text("format.moment", "{{.Time}} ({{.Soon}})", "Time", fmt.Sprintf("<t:%d:f>", t.Unix()), "Soon", soon(t))
}

package say

import (
	"strconv"
	"strings"
	"unicode"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/visible"
	"spiderbot/storage"

	"golang.org/x/text/unicode/bidi"
)

// The lengths of a name, in characters.
const (
	longestName = 32 // Discord's limit
	listedName  = 16 // where it must share a phone's line with figures
)

const (
	zeroWidthSpace  = '\u200b'
	leftToRightMark = '\u200e'
)

// Name shows a player's name so that it stays plain text. With no name to show,
// it gives their mention, which pings nobody but which a client may not resolve.
func Name(id, name string) string { return clippedName(id, name, longestName) }

// tidied drops from a name what cannot be shown, and all but single spaces.
func tidied(name string) string {
	return strings.Join(strings.Fields(strings.Map(printable, name)), " ")
}

func clippedName(id, name string, most int) string {
	letters := []rune(tidied(name))
	if !visible.Name(string(letters)) {
		return Mention(id)
	}
	if len(letters) > most {
		letters = append(letters[:most-1], '…')
	}
	var b strings.Builder
	rightToLeft := false
	for i, r := range letters {
		if strings.ContainsRune("\\*_~`|<>#[]", r) || i == 0 && r == '-' {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		// Discord finds mentions, links, invites and emoji in the raw text, where
		// a backslash would not stop it.
		if next := letters[min(i+1, len(letters)-1)]; r == '@' ||
			i+1 < len(letters) && (r == ':' && next != ' ' || r == '.' && unicode.IsLetter(next)) {
			b.WriteRune(zeroWidthSpace)
		}
		kind, _ := bidi.LookupRune(r)
		rightToLeft = rightToLeft || kind.Class() == bidi.R || kind.Class() == bidi.AL
	}
	if rightToLeft {
		b.WriteRune(leftToRightMark) // Or the figures after the name would join it, backwards.
	}
	return b.String()
}

// printable drops control characters, those that set the direction of text among
// them. It keeps the joiners that emoji and some scripts need.
func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == '\u200c' || r == '\u200d' || r >= '\U000e0020' && r <= '\U000e007f':
		return r
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Cs):
		return -1
	}
	return r
}

// roster shows the players of one message, with names cut to a length.
type roster struct {
	names   play.Names
	most    int
	deleted string // what a player who has deleted their data is called
}

func (p Printer) roster(names play.Names, most int) roster {
	return roster{names, most, p.text("player.deleted", "Deleted player")}
}

// name takes an empty id for a player who has deleted their data.
func (r roster) name(id string) string {
	if id == "" || storage.IsDeleted(id) {
		return r.deleted
	}
	return clippedName(id, r.names.Known[id], r.most)
}

// bare is name for a menu, which shows markup and mentions as the characters that they are.
func (r roster) bare(id string) string {
	switch name := tidied(r.names.Known[id]); {
	case id == "" || storage.IsDeleted(id):
		return r.deleted
	case visible.Name(name):
		return name
	}
	return "…"
}

// fit returns the message with the longest names that leave it within room.
func (p Printer) fit(names play.Names, room int, write func(roster) string) (text string) {
	for most := longestName; most > 0; most /= 2 {
		if text = write(p.roster(names, most)); Length(text) <= room {
			break
		}
	}
	return text
}

// typed quotes a player's text so that nothing in it can format or mention.
func typed(text string) string {
	const most = 40
	var kept []rune
	for _, r := range text {
		if r != '`' && strconv.IsPrint(r) && len(kept) < most {
			kept = append(kept, r)
		}
	}
	return code(" " + string(kept) + " ")
}

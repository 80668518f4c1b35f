// Package say holds what players read: messages, labels and the descriptions
// of commands. Keeping them together is what would let them be translated.
//
// Nothing here takes a person's name. A player is a mention, which Discord
// draws and which pings nobody, so no name can bring in markdown.
package say

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// Lines joins the parts that are not empty, one to a line.
func Lines(parts ...string) string { return join("\n", parts) }

func dotted(parts ...string) string { return join(" · ", parts) }

func sentences(parts ...string) string { return join(" ", parts) }

func join(separator string, parts []string) string {
	var b strings.Builder
	for _, part := range parts {
		if b.Len() > 0 && part != "" {
			b.WriteString(separator)
		}
		b.WriteString(part)
	}
	return b.String()
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// count gives "1 move" or "3 moves".
func count(n int, noun string) string {
	return strconv.Itoa(n) + " " + noun + when(n != 1, "s")
}

// list gives "a", "a and b" or "a, b and c".
func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

func columns(set engine.ColumnSet) string {
	var letters []string
	for _, c := range set.List() {
		letters = append(letters, c.String())
	}
	return "column" + when(len(letters) > 1, "s") + " " + list(letters)
}

// cards shows a card, or a run by its ends. In a code span Discord leaves the
// suits as text, where its emoji would be black on black.
func cards(run ...engine.Card) string {
	if len(run) > 1 {
		return "`" + run[0].String() + "…" + run[len(run)-1].String() + "`"
	}
	return "`" + run[0].String() + "`"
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
	return "` " + string(kept) + " `"
}

func suitName(s engine.Suit) string { return [...]string{"spades", "hearts", "diamonds", "clubs"}[s] }

func player(id string) string { return "<@" + id + ">" }

func channel(id string) string { return "<#" + id + ">" }

// soon shows a time as Discord's "in 3 hours", in the reader's own language.
func soon(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

func moment(t time.Time) string { return fmt.Sprintf("<t:%d:f> (%s)", t.Unix(), soon(t)) }

func clock(d time.Duration) string {
	s := int(d.Seconds())
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

// Deal names a deal, such as "Intermediate ⭐ #12".
func Deal(d play.Deal) string {
	if d.Daily != 0 {
		return fmt.Sprintf("%s ⭐ Daily %d", d.Difficulty, d.Daily)
	}
	return fmt.Sprintf("%s%s #%d", d.Difficulty, when(d.Winning, " ⭐"), d.Number)
}

// Caption names a deal on the picture.
func Caption(d play.Deal) string {
	if d.Daily != 0 {
		return fmt.Sprintf("Daily %d · %s", d.Daily, d.Difficulty)
	}
	return fmt.Sprintf("%s #%d", d.Difficulty, d.Number)
}

package say

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
)

// LongestMessage is the most that Discord takes in one message, as [Length] counts.
const LongestMessage = 2000

// noteRoom is the most that a note under a board's first line may take.
const noteRoom = LongestMessage - 150

// Length counts text in UTF-16 units, which is the strictest way that Discord might.
func Length(text string) (n int) {
	for _, r := range text {
		n += max(utf16.RuneLen(r), 1)
	}
	return n
}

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

func warning(text string) string { return "⚠️ " + text }

func (p Printer) letters(set engine.ColumnSet) string {
	var letters []string
	for _, c := range set.List() {
		letters = append(letters, c.String())
	}
	return p.list(letters)
}

// cards shows a card, or a run by its ends. In a code span Discord leaves the
// suits as text, where its emoji would be black on black.
func cards(run ...engine.Card) string {
	if len(run) > 1 {
		return code(run[0].String() + "…" + run[len(run)-1].String())
	}
	return code(run[0].String())
}

// The counts that stand by themselves, in a list of figures.

func (p Printer) moves(n int) string {
	return p.plural("count.moves", n, "{{.Count}} move", "{{.Count}} moves")
}

func (p Printer) hints(n int) string {
	return p.plural("count.hints", n, "{{.Count}} hint", "{{.Count}} hints")
}

func (p Printer) points(n int64) string {
	return p.plural("count.points", int(n), "{{.Count}} point", "{{.Count}} points")
}

func (p Printer) par(n int) string { return p.text("figure.par", "par {{.Par}}", "Par", p.number(n)) }

func (p Printer) score(n int) string {
	return p.text("figure.score", "Score {{.Score}}", "Score", p.number(n))
}

// Level names a difficulty.
func (p Printer) Level(d engine.Difficulty) string {
	switch d {
	case engine.Beginner:
		return p.text("level.beginner", "Beginner")
	case engine.Intermediate:
		return p.text("level.intermediate", "Intermediate")
	default:
		return p.text("level.advanced", "Advanced")
	}
}

func (p Printer) daily(number int) string {
	return p.text("deal.daily", "Daily {{.Number}}", "Number", p.number(number))
}

func (p Printer) race() string { return p.text("deal.race", "Race") }

// Deal names a deal, such as "Intermediate ⭐ #12".
func (p Printer) Deal(d play.Deal) string {
	if d.Kind == daily.Kind {
		return p.Level(d.Difficulty) + " ⭐ " + p.daily(d.Serial)
	}
	if d.Kind == race.Kind {
		return p.Level(d.Difficulty) + " ⭐ " + p.race()
	}
	return sentences(p.Level(d.Difficulty), when(d.Winning, "⭐"), dealNumber(d.Number))
}

// Caption names a deal on the picture.
func (p Printer) Caption(d play.Deal) string {
	if d.Kind == daily.Kind {
		return dotted(p.daily(d.Serial), p.Level(d.Difficulty))
	}
	if d.Kind == race.Kind {
		return dotted(p.race(), p.Level(d.Difficulty))
	}
	return sentences(p.Level(d.Difficulty), dealNumber(d.Number))
}

// dealNumber is the same in every language, since players type it back.
func dealNumber(n int) string { return fmt.Sprintf("#%d", n) }

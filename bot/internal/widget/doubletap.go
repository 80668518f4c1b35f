package widget

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"spiderbot/bot/internal/discord"
)

// The second tap of a double tap lands on whatever has taken the first button's place.
// So a reply to a press writes into its buttons' ids who pressed, when, and for how long
// their presses are to be ignored. That needs no memory, and holds across replicas.

// DoubleTap is how long after a reply a press is taken for a second tap.
const DoubleTap = 700 * time.Millisecond

// Series names buttons that are meant to be pressed in quick succession. A press of
// one does not hold back the next screen's buttons of the same series.
type Series string

// The series. Each is one letter.
const (
	Moves Series = "m" // one-tap moves, and Undo
	Picks Series = "p" // the two taps of a picked move
	Steps Series = "s" // through a solution, a list of hints or pages
)

// The marks in an id's slot.
const (
	seriesMark = "+" // then the series, and the shape of the screen
	guardMark  = "@" // then the presser, the time of the press, and the length of the guard
)

// clockCycle keeps the time in an id to six digits. It is 25 days, in milliseconds.
const clockCycle = 36 * 36 * 36 * 36 * 36 * 36

// Press is a tap on a button, or a pick from a menu.
type Press struct {
	ID, Player string
	At         time.Time // by Discord's clock
}

// shortHash has at most three digits.
func shortHash(text string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))%(36*36*36)), 36)
}

// shapeOf is the same for two screens whose other buttons, those in no series, stand in the same places.
func shapeOf(rows []Row) string {
	var shape strings.Builder
	for _, r := range rows {
		shape.WriteString("\n")
		for _, b := range r.Buttons {
			if b.Series == "" && b.ID.Verb != idleVerb {
				shape.WriteString(string(b.ID.Verb) + " ")
			}
		}
	}
	return shortHash(shape.String())
}

// seriesOf returns the series of the button with that id, and the shape of its screen.
// Both are empty for a button in no series.
func seriesOf(id string) (series Series, shape string) {
	id, _, _ = strings.Cut(id, guardMark)
	if _, tag, _ := strings.Cut(id, seriesMark); tag != "" {
		return Series(tag[:1]), tag[1:]
	}
	return "", ""
}

// Guard marks the buttons of the reply to a press, which took that long to make, so
// that [Press.IsSecondTap] knows them. If the press was one of a series and has left
// every button where it was, none is marked.
func Guard(rows []discord.Row, first Press, took time.Duration) {
	pressed, oldShape := seriesOf(first.ID)
	var exposed []*discord.Button
	for _, r := range rows {
		for x, b := range r.Buttons {
			switch series, shape := seriesOf(b.ID); {
			case pressed == "" || series != pressed:
				exposed = append(exposed, &r.Buttons[x])
			case shape == oldShape:
				return
			}
		}
	}
	guard := fmt.Sprintf("%s%s-%s-%s", guardMark, shortHash(first.Player),
		strconv.FormatInt(first.At.UnixMilli()%clockCycle, 36), strconv.FormatInt((took+DoubleTap).Milliseconds(), 36))
	for _, b := range exposed {
		b.ID += guard
	}
}

// IsSecondTap reports whether the press came too soon after the same player's press that drew its button.
func (p Press) IsSecondTap() bool {
	_, guard, _ := strings.Cut(p.ID, guardMark)
	parts := strings.Split(guard, "-")
	if len(parts) != 3 || parts[0] != shortHash(p.Player) {
		return false
	}
	// The bot wrote these numbers. Any other reads as zero, which holds nothing back.
	from, _ := strconv.ParseInt(parts[1], 36, 64)
	length, _ := strconv.ParseInt(parts[2], 36, 64)
	since := (p.At.UnixMilli() - from) % clockCycle
	return since > 0 && since <= length
}

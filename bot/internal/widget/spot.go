package widget

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The second tap of a double tap lands on whatever has taken the first button's
// place. A client holds either the top or the bottom of the buttons still, and
// wraps each row to its own width. So every button's id says where it may have
// stood, and the next screen keeps what cannot be taken back away from there.

// span is a range of counts of lines, both ends included.
type span struct{ least, most int }

func (s span) meets(other span) bool { return s.least <= other.most && other.least <= s.most }

// Spot is how many lines of buttons lie above and below a button, from a wide
// screen to the narrowest.
type Spot struct{ above, below span }

// Meets reports whether a finger on one spot may be on the other.
func (s Spot) Meets(other Spot) bool { return s.above.meets(other.above) || s.below.meets(other.below) }

var (
	// untapped is the spot of a typed command, which meets no other.
	untapped = Spot{span{-1, -1}, span{-1, -1}}
	// BoardsEnd is the spot of a board's last button.
	BoardsEnd = Spot{above: span{MostRows - 1, math.MaxInt}}
	// BoardsHint is where Hint stands on a board.
	BoardsHint = Spot{span{3, math.MaxInt}, span{1, 3}}
)

// Generous measures in pixels, so that no client wraps a row more than lines says.
const (
	narrowestRow    = 260
	narrowestButton = 60
	buttonGap       = 8
	buttonPadding   = 32
	letterWidth     = 9
	iconWidth       = 26
)

// lines returns the most lines that buttons in one row can take.
func lines(buttons []Button) int {
	n, x := 1, 0
	for i := range buttons {
		b := &buttons[i]
		width := buttonPadding + letterWidth*utf8.RuneCountInString(b.Label)
		if b.Emoji != "" {
			width += iconWidth
		}
		if width = max(width, narrowestButton); x > 0 && x+width > narrowestRow {
			n, x = n+1, 0
		}
		x += width + buttonGap
	}
	return n
}

// spotOf returns the spot of the button at x in row y.
func spotOf(rows []Row, y, x int) Spot {
	own := rows[y].Buttons
	s := Spot{span{y, lines(own[:x+1]) - 1}, span{len(rows) - 1 - y, lines(own[x:]) - 1}}
	if x > 0 && x < len(own)-1 && lines(own) > 1 {
		// It may end a line, with all that follow it below.
		s.below.most = min(lines(own[x+1:]), lines(own)-1)
	}
	for _, r := range rows[:y] {
		s.above.most += lines(r.Buttons)
	}
	for _, r := range rows[y+1:] {
		s.below.most += lines(r.Buttons)
	}
	return s
}

// spotMark comes before a spot, at the end of a button's id.
const spotMark = "~"

// String gives each of the four counts one digit, in base 36.
func (s Spot) String() string {
	text := append(make([]byte, 0, 8), spotMark...)
	for _, n := range [...]int{s.above.least, s.above.most, s.below.least, s.below.most} {
		text = strconv.AppendInt(text, int64(n), 36)
	}
	return string(text)
}

// Tapped returns the spot of the button with that id. A typed command has no id.
func Tapped(customID string) Spot {
	if customID == "" {
		return untapped
	}
	if _, digits, _ := strings.Cut(customID, spotMark); len(digits) == 4 {
		var n [4]int
		for i := range n {
			digit, _ := strconv.ParseUint(digits[i:i+1], 36, 8) // A wrong spot can only change a layout.
			n[i] = int(digit)
		}
		return Spot{span{n[0], n[1]}, span{n[2], n[3]}}
	}
	// A menu, or a button of the first release, has only its slot, which gives its row.
	slot, _ := strconv.Atoi(customID[strings.LastIndexAny(customID, ":.")+1:])
	return Spot{span{slot / PerRow, slot/PerRow + 1}, span{0, 2}}
}

// Lifted allows for a footer under the next screen's buttons, which a private message has.
func (s Spot) Lifted() Spot {
	s.below.least--
	return s
}

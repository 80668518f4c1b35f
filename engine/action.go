package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Kind tells the three actions apart.
type Kind uint8

// The kinds of action. The zero value is no action.
const (
	Move Kind = iota + 1
	DealRow
	Undo
)

// Action is something that a player does. Only a Move uses the other fields.
type Action struct {
	Kind     Kind
	From, To Column
	// Count is the number of cards to move. Zero means the only number that
	// fits or, into an empty column, the whole run.
	Count uint8
}

// String returns the action in move notation: cf, cf3, deal or undo.
func (a Action) String() string {
	switch {
	case a.Kind == DealRow:
		return "deal"
	case a.Kind == Undo:
		return "undo"
	case a.Kind != Move:
		return ""
	case a.Count > 0:
		return a.From.String() + a.To.String() + strconv.Itoa(int(a.Count))
	}
	return a.From.String() + a.To.String()
}

// Line is a sequence of actions.
type Line []Action

// String returns the line in move notation, with spaces between the actions.
func (l Line) String() string {
	words := make([]string, len(l))
	for i, a := range l {
		words[i] = a.String()
	}
	return strings.Join(words, " ")
}

// CardMoves returns the number of actions that move cards.
func (l Line) CardMoves() int {
	n := 0
	for _, a := range l {
		if a.Kind == Move {
			n++
		}
	}
	return n
}

// NotationError reports text that is not an action.
type NotationError struct {
	Place int    // which action of the line, from 1
	Text  string // what stood there, shortened
}

func (e *NotationError) Error() string {
	return fmt.Sprintf("move %d is %q, which is not a move: write two columns a to j (cf, or cf3 for three cards), deal or undo",
		e.Place, e.Text)
}

// typedAction matches one action as people type it, and the separator after it.
var typedAction = regexp.MustCompile(
	`^(?:(deal|undo)|([a-j]) *(?:(?:[-–—=]*>|[-–—→⇒➡➔]|to) *)?([a-j])(?: *x? *([0-9]{1,2}))?)(?:[ ,]|$)`)

// ParseLine reads actions in move notation. It also accepts what people type:
// any letter case, c>f, c→f, c-f and "c to f", and commas, semicolons or line
// breaks between actions. Its error is a *[NotationError].
func ParseLine(text string) (Line, error) {
	rest := strings.Map(foldTyped, text)
	line := make(Line, 0, len(rest)/3+1)
	for {
		if rest = strings.TrimLeft(rest, " ,"); rest == "" {
			return line, nil
		}
		action, size := parsePlain(rest)
		if size == 0 {
			action, size = parseTyped(rest)
		}
		if size == 0 {
			word, _, _ := strings.Cut(strings.ReplaceAll(rest, ",", " "), " ")
			return nil, &NotationError{Place: len(line) + 1, Text: clip(word)}
		}
		line, rest = append(line, action), rest[size:]
	}
}

// foldTyped leaves lower case, with a space for any blank and a comma for
// anything that ends an action.
func foldTyped(r rune) rune {
	switch r {
	case ';', '.', '\n', '\r', '，', '、':
		return ','
	case '\ufe0f', '\ufeff', '\u200b':
		return -1
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	return unicode.ToLower(r)
}

// parsePlain reads "cf " or "undo " before another word. Stored logs are
// almost all of this form and are read on every tap, so they skip the regexp.
func parsePlain(s string) (Action, int) {
	isColumn := func(b byte) bool { return b >= 'a' && b < 'a'+Columns }
	if len(s) > 3 && isColumn(s[0]) && isColumn(s[1]) && s[2] == ' ' && s[3] >= 'a' && s[3] <= 'u' {
		return Action{Kind: Move, From: Column(s[0] - 'a'), To: Column(s[1] - 'a')}, 3
	}
	if strings.HasPrefix(s, "undo ") {
		return Action{Kind: Undo}, 5
	}
	return Action{}, 0
}

func parseTyped(s string) (Action, int) {
	m := typedAction.FindStringSubmatch(s)
	switch {
	case m == nil:
		return Action{}, 0
	case m[1] == "deal":
		return Action{Kind: DealRow}, len(m[0])
	case m[1] == "undo":
		return Action{Kind: Undo}, len(m[0])
	}
	action := Action{Kind: Move, From: Column(m[2][0] - 'a'), To: Column(m[3][0] - 'a')}
	if m[4] != "" {
		count, err := strconv.Atoi(m[4])
		if err != nil || count == 0 {
			return Action{}, 0
		}
		action.Count = uint8(count)
	}
	return action, len(m[0])
}

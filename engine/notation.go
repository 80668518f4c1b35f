package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// NotationError reports text that is not an action.
type NotationError struct {
	Number int    // which action of the line, from 1
	Text   string // what stood there, shortened
}

func (e *NotationError) Error() string {
	return fmt.Sprintf("move %d is %q, which is not a move: write two columns a to j (cf, or cf3 for three cards), deal or undo",
		e.Number, e.Text)
}

// link is what people put between two columns. Every arrow is folded to ">".
const link = `(?:[-=]*>+|-+|to|onto|on)`

var (
	// typedAction matches one action as people type it, and the separator after it.
	// There a ">" is a closing bracket, unless another column follows it at once.
	typedAction = regexp.MustCompile(
		`^(?:(deal|undo)|([a-j]) *(?:` + link + ` *)?([a-j])(?: *x? *([0-9]{1,2}))?)(?:>*(?:[ ,]|$)|><)`)
	// attemptedMove matches a move in several words, whatever its columns are.
	attemptedMove = regexp.MustCompile(`^(?:[^ ,]{1,2} *` + link + ` +[^ ,]+|[^ ,]{1,2} +` + link + `[^ ,]{1,3}|[^ ,] +[^ ,])(?:[ ,]|$)`)
	// padding matches what may stand before an action and means nothing.
	padding = regexp.MustCompile(`^(?:[-<>+]+|(?:then|and|from|moves?|spider|text)(?:[ ,]|$))`)
	// itemNumber matches the "2." or "2)" of a numbered list, once folded.
	itemNumber = regexp.MustCompile(`\b([0-9]{1,4}),`)
	markdown   = strings.NewReplacer("`", " ", "*", " ", "_", " ", "~", " ")
	loneNumber = regexp.MustCompile(`(?:^|[ ,])[0-9]`)
)

// ParseLine reads actions in move notation. It also accepts what people type
// and paste: any letter case, c>f, c→f with any arrow, c-f and "c to f";
// punctuation, line breaks, "and" or "then" between actions; quotes, brackets,
// markdown, bullets and numbered lists. Its error is a *[NotationError].
func ParseLine(text string) (Line, error) {
	folded := strings.Map(foldTyped, text)
	rest := unnumbered(markdown.Replace(folded)) // Both keep every byte's place.
	line := make(Line, 0, len(rest)/3+1)
	for {
		if rest = strings.TrimLeft(rest, " ,"); rest == "" {
			return line, nil
		}
		action, size := parsePlain(rest)
		if size == 0 {
			action, size = parseTyped(rest)
		}
		if size > 0 {
			line = append(line, action)
		} else if size = len(padding.FindString(rest)); size == 0 {
			return nil, &NotationError{Number: len(line) + 1, Text: clip(culprit(rest, folded[len(folded)-len(rest):]))}
		}
		rest = rest[size:]
	}
}

// culprit returns the start of text that is not an action: all of "c to k", and
// not only its "c".
func culprit(text, withMarkdown string) string {
	if attempt := attemptedMove.FindString(text); attempt != "" {
		return strings.TrimRight(attempt, " ,>")
	}
	word, _, _ := strings.Cut(strings.ReplaceAll(withMarkdown, ",", " "), " ")
	return strings.TrimRight(word, ">")
}

// unnumbered takes the numbers out of a numbered list. If any other number then
// stands alone, it might be an item's or a count, and the text stays as it is.
func unnumbered(text string) string {
	if start := strings.TrimLeft(text, " ,<"); start == "" || start[0] < '0' || start[0] > '9' {
		return text
	}
	next := -1
	bare := itemNumber.ReplaceAllStringFunc(text, func(item string) string {
		n, _ := strconv.Atoi(strings.TrimSuffix(item, ",")) // It is four digits at most.
		if next >= 0 && n != next {
			return item
		}
		next = n + 1
		return strings.Repeat(",", len(item))
	})
	if loneNumber.MatchString(bare) {
		return text
	}
	return bare
}

// foldTyped leaves lower case, with a space for any blank or quote, ">" for any
// arrow, "-" for any dash, and a comma for anything that ends an action.
func foldTyped(r rune) rune {
	switch {
	case r >= 'a' && r <= 'z' || r == ' ':
		return r
	case r >= '！' && r <= '～': // the full-width forms of ASCII
		return foldTyped(r - '！' + '!')
	case strings.ContainsRune(";.:!/|()[]{}\n\r、。…•·", r):
		return ','
	case strings.ContainsRune("→⇒⟶⟹⇨⇾↦⮕⭢›▶►▸👉", r) || r >= '➔' && r <= '➾':
		return '>'
	case unicode.IsSpace(r) || strings.ContainsRune("\"'“”„‘’«»", r):
		return ' '
	case r == '‹':
		return '<'
	case r == '×':
		return 'x'
	case r < utf8.RuneSelf:
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case unicode.In(r, unicode.Ps, unicode.Pe): // brackets
		return ','
	case unicode.Is(unicode.Dash, r):
		return '-'
	}
	// These Cyrillic letters cannot be told from the columns' own.
	switch r = unicode.ToLower(r); r {
	case 'а':
		return 'a'
	case 'с':
		return 'c'
	case 'е':
		return 'e'
	}
	return r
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

// clip shortens a piece of input for an error message.
func clip(s string) string {
	const most = 20
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}

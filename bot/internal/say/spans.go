package say

import (
	"regexp"
	"strconv"
	"strings"
)

// Span is a piece of a message for a front end that shows no markdown. Its text is to be shown as it is.
type Span struct {
	Text string `json:"text,omitempty"`
	Bold bool   `json:"bold,omitempty"`
	// Time, in seconds since 1970, is to be shown as "in 3 hours" or "3 hours ago".
	Time int64 `json:"time,omitempty"`
}

// mark matches an escaped sign, a time, a mention, and the marks that only change the look of text.
var mark = regexp.MustCompile(`(?m)\\(.)|<t:(\d+):[a-zA-Z]>|<[@#]&?\d+>|\*\*|^-# |^## |` + "`")

// Spans takes a message apart at its marks. A mention, which stands for a name that is not known, becomes an ellipsis.
func Spans(message string) (spans []Span) {
	bold, from := false, 0
	write := func(text string) {
		switch last := len(spans) - 1; {
		case text == "":
		case last >= 0 && spans[last].Time == 0 && spans[last].Bold == bold:
			spans[last].Text += text
		default:
			spans = append(spans, Span{Text: text, Bold: bold})
		}
	}
	for _, at := range mark.FindAllStringSubmatchIndex(message, -1) {
		write(message[from:at[0]])
		switch found := message[at[0]:at[1]]; {
		case at[2] >= 0:
			write(message[at[2]:at[3]])
		case at[4] >= 0:
			seconds, _ := strconv.ParseInt(message[at[4]:at[5]], 10, 64) // The pattern lets only digits through.
			spans = append(spans, Span{Time: seconds, Bold: bold})
		case strings.HasPrefix(found, "<"):
			write("…")
		case found == "**":
			bold = !bold
		}
		from = at[1]
	}
	write(message[from:])
	return spans
}

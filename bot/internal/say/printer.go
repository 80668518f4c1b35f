// Package say holds what players read: messages, labels and the descriptions
// of commands. A [Printer] gives them in one reader's language.
//
// Each message is a whole sentence or label, with an id and its English beside
// the code that fills it in. Its values have names, as in {{.Column}}, so that a
// translation can put them in any order. Never build a sentence from fragments.
//
// What a player wrote reaches a message only through [Name] or typed.
package say

import (
	"strconv"
	"strings"
)

// Printer writes in one language. The zero value writes English.
type Printer struct{}

// In returns the printer for the first of the locales that is not empty.
// English is the only language so far.
func In(...string) Printer { return Printer{} }

// Language names the printer's language, for storing with what must keep it.
func (Printer) Language() string { return "en" }

// Phrase is a message that takes no values.
type Phrase struct{ id, english string }

// Say returns a phrase in the printer's language.
func (p Printer) Say(phrase Phrase) string { return p.text(phrase.id, phrase.english) }

// text fills in a message. values holds each value's name, then its text.
func (Printer) text(_, english string, values ...string) string {
	if len(values) == 0 {
		return english
	}
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(english, "{{.")
		if b.WriteString(before); !found {
			return b.String()
		}
		var name string
		name, english, _ = strings.Cut(rest, "}}")
		for i := 0; i < len(values); i += 2 {
			if values[i] == name {
				b.WriteString(values[i+1])
			}
		}
	}
}

// plural is text for a message whose form depends on a number, which is its {{.Count}}.
func (p Printer) plural(id string, n int, one, other string, values ...string) string {
	if n == 1 {
		other = one
	}
	return p.text(id, other, append(values, "Count", p.number(n))...)
}

func (Printer) number(n int) string { return strconv.Itoa(n) }

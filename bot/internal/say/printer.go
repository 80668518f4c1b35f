// Package say holds what players read: messages, labels and the descriptions
// of commands. A [Printer] gives them in one reader's language.
//
// Each message is a whole sentence or label, with an id and its English beside
// the code that fills it in, and its translations in the folder catalogues. Its
// values have names, as in {{.Column}}, so that a translation can put them in
// any order. Never build a sentence from fragments.
//
// What a player wrote reaches a message only through [Name] or typed.
package say

import (
	"cmp"
	"strings"
)

// Printer writes in one language. The zero value writes English.
type Printer struct {
	chosen   func() string // asked before each message, if set
	fallback *catalogue
}

// In returns the printer for the first of the locales that has a catalogue, and
// else for English. Each is one of Discord's, or what [Printer.Language] gave.
func In(locales ...string) Printer {
	for _, locale := range locales {
		if c := catalogueFor(locale); c != nil {
			return Printer{fallback: c}
		}
	}
	return Printer{}
}

// Unless returns a printer that writes in the language that chosen names, if it
// names one. It is not asked until there is something to write.
func (p Printer) Unless(chosen func() string) Printer {
	p.chosen = chosen
	return p
}

func (p Printer) catalogue() *catalogue {
	if p.chosen == nil {
		return cmp.Or(p.fallback, english)
	}
	return cmp.Or(catalogueFor(p.chosen()), p.fallback, english)
}

// Language names the printer's language, for storing with what must keep it.
func (p Printer) Language() string { return p.catalogue().language }

// Phrase is a message that takes no values.
type Phrase struct{ id, english string }

// Say returns a phrase in the printer's language. The zero phrase is empty.
func (p Printer) Say(phrase Phrase) string { return p.text(phrase.id, phrase.english) }

// text fills in a message. values holds each value's name, then its text.
func (p Printer) text(id, english string, values ...string) string {
	return fill(cmp.Or(p.catalogue().message(id), english), values)
}

// plural is text for a message whose form depends on a number, which is its
// {{.Count}}. Both forms must show that, since in Russian "one" also serves 21.
func (p Printer) plural(id string, n int, one, other string, values ...string) string {
	if n == 1 {
		other = one
	}
	return fill(cmp.Or(p.catalogue().form(id, n), other), append(values, "Count", p.number(n)))
}

// fill puts values in their places. It does all that a message needs of
// text/template, without keeping a parsed tree for each message of each language.
func fill(message string, values []string) string {
	if len(values) == 0 {
		return message
	}
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(message, "{{.")
		if b.WriteString(before); !found {
			return b.String()
		}
		var name string
		name, message, _ = strings.Cut(rest, "}}")
		for i := 0; i < len(values); i += 2 {
			if values[i] == name {
				b.WriteString(values[i+1])
			}
		}
	}
}

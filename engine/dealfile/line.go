package dealfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"spiderbot/engine"
)

// maxDealLine bounds a deal line, in bytes. The wordiest spelling of 104 cards
// takes about 1,300.
const maxDealLine = 4096

var errNoCards = errors.New("no cards found: a deal is a name and 104 cards such as AS TH 9D (below the first deal, put # before a title or a header row)")

// NamedDeal is one deal of a deal file.
type NamedDeal struct {
	Name string
	Deal engine.Deal
}

// String returns the deal line.
func (n NamedDeal) String() string { return n.Name + " " + n.Deal.String() }

// parseLine reads one deal line. The name may be missing.
func parseLine(line string) (NamedDeal, error) {
	if len(line) > maxDealLine {
		return NamedDeal{}, lineTooLong(len(line))
	}
	words := strings.FieldsFunc(line, separatesCards)
	start := slices.IndexFunc(words, func(w string) bool { _, ok := engine.ParseCard(w); return ok })
	if start < 0 {
		return NamedDeal{}, errNoCards
	}
	if end := slices.IndexFunc(words[start:], func(w string) bool { return w[0] == '#' }); end >= 0 {
		words = words[:start+end]
	}
	if start > 1 && len(words) == engine.Cards+1 {
		start = 1 // A misspelt first card, not a name of several words.
	}
	deal := NamedDeal{Name: strings.Clone(strings.Join(words[:start], " "))}
	for i, word := range words[start:] {
		card, ok := engine.ParseCard(word)
		if !ok {
			return NamedDeal{}, notACard(i+1, word)
		}
		if i < engine.Cards {
			deal.Deal[i] = card
		}
	}
	if n := len(words) - start; n != engine.Cards {
		return NamedDeal{}, wrongCount(n)
	}
	if err := deal.Deal.Check(); err != nil {
		return NamedDeal{}, err
	}
	if !strings.Contains(line, "|") {
		return deal, nil
	}
	// Face-down marks show whether the cards come column by column.
	if row, err := readRow(line); err == nil && len(row.cards) == engine.Cards && row.hasMarks() {
		if deal.Deal, err = (block{row}).deal(); err != nil {
			return NamedDeal{}, err
		}
	}
	return deal, nil
}

func lineTooLong(size int) error {
	return fmt.Errorf("%d bytes is too long for a deal line, which may have %d", size, maxDealLine)
}

func notACard(place int, word string) error {
	return fmt.Errorf("card %d is %q, which is not a rank (A23456789TJQK) and a suit (SHDC)", place, clip(word))
}

func wrongCount(cards int) error {
	return fmt.Errorf("%d cards, and a deal needs %d", cards, engine.Cards)
}

// separatesCards also covers what spreadsheets and editors leave between
// cells: quotes, byte-order marks, zero-width spaces and DOS's end-of-file mark.
func separatesCards(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;|\"\ufeff\u200b\x1a", r)
}

// clip shortens a piece of input for an error message.
func clip(s string) string {
	const most = 20
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}

package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// maxDealLine bounds a deal line, in bytes. The wordiest spelling of 104 cards
// takes about 1,300.
const maxDealLine = 4096

// NamedDeal is one line of a deal file.
type NamedDeal struct {
	Name string
	Deal Deal
}

// String returns the 104 cards as a deal line without a name.
func (d Deal) String() string {
	codes := make([]string, Cards)
	for i, c := range d {
		codes[i] = c.code()
	}
	return strings.Join(codes, " ")
}

// String returns the deal line.
func (n NamedDeal) String() string { return n.Name + " " + n.Deal.String() }

// ParseDeals reads a deal file: a deal a line, with blank lines and # comments
// passed over. A deal without a name is called deal-N, after its place among
// the deals. An error names the line and the cause.
func ParseDeals(file []byte) ([]NamedDeal, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decodeText(file))
	var deals []NamedDeal
	for i, line := range strings.Split(text, "\n") {
		if first := strings.TrimLeftFunc(line, separatesCards); first == "" || first[0] == '#' {
			continue
		}
		deal, err := ParseDeal(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		if deal.Name == "" {
			deal.Name = fmt.Sprintf("deal-%d", len(deals)+1)
		}
		deals = append(deals, deal)
	}
	return deals, nil
}

// ParseDeal reads one deal line. The name may be missing.
func ParseDeal(line string) (NamedDeal, error) {
	if len(line) > maxDealLine {
		return NamedDeal{}, fmt.Errorf("%d bytes is too long for a deal line, which may have %d", len(line), maxDealLine)
	}
	words := strings.FieldsFunc(line, separatesCards)
	start := slices.IndexFunc(words, func(w string) bool { _, ok := ParseCard(w); return ok })
	if start < 0 {
		return NamedDeal{}, errors.New("no cards found: a deal is a name and 104 cards such as AS TH 9D (put # before a title or a header row)")
	}
	if end := slices.IndexFunc(words[start:], func(w string) bool { return w[0] == '#' }); end >= 0 {
		words = words[:start+end]
	}
	if start > 1 && len(words) == Cards+1 {
		start = 1 // A misspelt first card, not a name of several words.
	}
	deal := NamedDeal{Name: strings.Join(words[:start], " ")}
	for i, word := range words[start:] {
		card, ok := ParseCard(word)
		if !ok {
			return NamedDeal{}, fmt.Errorf("card %d is %q, which is not a rank (%s) and a suit (%s)",
				i+1, clip(word), rankLetters, suitLetters)
		}
		if i < Cards {
			deal.Deal[i] = card
		}
	}
	if n := len(words) - start; n != Cards {
		return NamedDeal{}, fmt.Errorf("%d cards, and a deal needs %d", n, Cards)
	}
	if err := deal.Deal.check(); err != nil {
		return NamedDeal{}, err
	}
	return deal, nil
}

// separatesCards also covers what spreadsheets and editors leave between
// cells: quotes, byte-order marks, zero-width spaces and DOS's end-of-file mark.
func separatesCards(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;|\"\ufeff\u200b\x1a", r)
}

// decodeText returns a file as UTF-8. Windows tools often save UTF-16, always
// with a byte-order mark.
func decodeText(file []byte) string {
	var order binary.ByteOrder
	switch string(file[:min(2, len(file))]) {
	case "\xff\xfe":
		order = binary.LittleEndian
	case "\xfe\xff":
		order = binary.BigEndian
	default:
		return string(file)
	}
	units := make([]uint16, len(file)/2)
	for i := range units {
		units[i] = order.Uint16(file[2*i:])
	}
	return string(utf16.Decode(units))
}

// clip shortens a piece of input for an error message.
func clip(s string) string {
	const most = 20
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}

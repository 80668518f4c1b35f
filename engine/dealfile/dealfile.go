// Package dealfile reads files of deals, in the layouts that people and other
// programs write.
package dealfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"

	"spiderbot/engine"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read reads a deal file, holding no more of it than a line and the deals.
// A deal is one line, or is wrapped over several, or has a line for each column
// and stock row with the face-down cards marked. Blank lines, # comments and
// titles above the deals are passed over. A deal without a name is called
// deal-N, after its place among the deals. An error names the line and the cause.
func Read(r io.Reader) ([]NamedDeal, error) {
	// Windows tools often save UTF-16, always with a byte-order mark.
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, math.MaxInt)
	lines.Split(new(lineSplitter).split)
	var f dealFile
	for number := 1; lines.Scan(); number++ {
		if first := bytes.TrimLeftFunc(lines.Bytes(), separatesCards); len(first) == 0 || first[0] == '#' {
			continue
		}
		if n := len(lines.Bytes()); n > maxDealLine {
			return nil, onLine(number, lineTooLong(n))
		}
		if err := f.read(number, lines.Text()); err != nil {
			return nil, err
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, lines.Err()
	case len(f.open) > 0:
		return nil, f.open.miscounted()
	case f.title.line > 0:
		return nil, onLine(f.title.line, errNoCards)
	}
	return f.deals, nil
}

// lineSplitter ends a line at LF, CRLF or CR.
type lineSplitter struct {
	// searched is how much of an unfinished line holds no line end. The scanner
	// offers the whole line again after every read, and a line may be huge.
	searched int
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	from := s.searched
	s.searched = 0
	for i := from; i < len(data); i++ {
		switch b := data[i]; {
		case b == '\n':
			return i + 1, data[:i], nil
		case b != '\r':
		case bytes.HasPrefix(data[i+1:], []byte("\n")):
			return i + 2, data[:i], nil
		case i+1 < len(data) || atEOF:
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	s.searched = max(len(data)-1, 0) // The last byte may be a CR.
	return 0, nil, nil
}

func onLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }

// dealFile is a deal file, as far as it has been read.
type dealFile struct {
	deals []NamedDeal
	open  block   // the lines so far of a deal that has several
	title dealRow // the latest line without cards, until a deal follows it
}

func (f *dealFile) read(number int, text string) error {
	deal, notADeal := parseLine(text)
	if notADeal == nil {
		switch {
		case len(f.open) > 0:
			return f.open.miscounted()
		case f.title.line > 0 && len(f.deals) > 0: // It may well be a deal that is misspelt.
			return onLine(f.title.line, errNoCards)
		}
		f.add(deal)
		return nil
	}
	row, err := readRow(text)
	row.line = number
	switch {
	case err == nil && len(row.cards) == 0 && strings.HasSuffix(row.label, ":") && (len(f.open) > 0 || len(f.deals) > 0):
		return nil // A heading such as "Stock:", or an empty pile such as "Off:".
	case len(f.open) == 0 && isTitle(text):
		f.title = dealRow{line: number, label: strings.Join(strings.FieldsFunc(text, separatesCards), " ")}
		return nil
	case len(f.open) == 0 && len(row.cards) == engine.Cards-1 && len(rowWords(text)) > engine.Cards:
		return onLine(number, notADeal) // It can tell a misspelt first card from a name.
	case err != nil:
		return onLine(number, err)
	case len(row.cards) == 0, len(f.open) > 0 && f.open.size()+len(row.cards) > engine.Cards && len(row.cards) > engine.Columns:
		return f.open.miscounted()
	}
	if f.open = append(f.open, row); f.open.size() < engine.Cards {
		return nil
	}
	if f.open.size() > engine.Cards {
		return f.open.miscounted()
	}
	if deal.Deal, err = f.open.deal(); err != nil {
		return onLine(f.open[0].line, err)
	}
	const longestName = 4 // words; more make a title or a header row
	if deal.Name = f.open.name(); deal.Name == "" && f.title.line == f.open[0].line-1 && strings.Count(f.title.label, " ") < longestName {
		deal.Name = f.title.label
	}
	f.add(deal)
	return nil
}

func (f *dealFile) add(deal NamedDeal) {
	if deal.Name == "" {
		deal.Name = fmt.Sprintf("deal-%d", len(f.deals)+1)
	}
	f.deals, f.open, f.title = append(f.deals, deal), nil, dealRow{}
}

// isTitle reports whether a line is words. One or two may happen to spell a
// card, as "as" and "4s" do.
func isTitle(text string) bool {
	var cards, others int
	for _, word := range rowWords(text) {
		if spelt, _ := readCards(word); len(spelt) > 0 {
			cards += len(spelt)
		} else {
			others++
		}
	}
	return cards <= min(others, 2)
}

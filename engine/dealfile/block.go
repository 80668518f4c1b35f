package dealfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"spiderbot/engine"
)

// tableCards is how many cards of a deal go on the table.
const tableCards = engine.Cards - engine.Deals*engine.Columns

// faceDownMarks are the characters before or round a face-down card.
const faceDownMarks = "|[]<>()*"

const workingLayouts = `These layouts work:
  - 104 cards in dealing order, on one line or wrapped evenly, such as ten to a line
  - a line for each column from its deepest card, six cards in the first four and five in the rest, with the face-down cards marked as |QS or [QS], and then a line for each row of the stock, first row first`

// dealRow is one line of a deal that may have several.
type dealRow struct {
	line   int
	label  string // the words before the first card
	cards  []engine.Card
	marked []bool // for each card, whether it is marked as face down
}

// rowWords splits a line into words, up to a comment. A bar that starts a word
// stays on it, as a mark; any other separates.
func rowWords(text string) (words []string) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '|' && separatesCards(r) }) {
		parts := strings.FieldsFunc(field, separatesCards)
		for _, word := range parts {
			if word[0] == '#' && len(words) > 0 {
				if last, _ := readCards(words[len(words)-1]); len(last) > 0 || strings.HasSuffix(words[len(words)-1], ":") {
					return words
				}
			}
			if field == "|"+word {
				word = field
			}
			words = append(words, word)
		}
	}
	return words
}

// readCards reads a word as a card, or as a run such as 7S..5S.
func readCards(word string) (cards []engine.Card, marked bool) {
	bare := strings.Trim(word, faceDownMarks)
	first, last, isRun := strings.Cut(bare, "..")
	if !isRun {
		last = first
	}
	high, isHigh := engine.ParseCard(first)
	low, isLow := engine.ParseCard(last)
	for card := high; isHigh && isLow && high.Suit() == low.Suit() && card >= low; card-- {
		cards = append(cards, card)
	}
	return cards, bare != word
}

// readRow reads a label and cards. A word that ends in a colon is a label
// wherever it stands.
func readRow(text string) (dealRow, error) {
	var row dealRow
	for _, word := range rowWords(text) {
		switch cards, marked := readCards(word); {
		case len(cards) > 0:
			row.cards = append(row.cards, cards...)
			row.marked = append(row.marked, slices.Repeat([]bool{marked}, len(cards))...)
		case len(row.cards) == 0:
			row.label = strings.TrimSpace(row.label + " " + word)
		case !strings.HasSuffix(word, ":"):
			return row, notACard(len(row.cards)+1, word)
		}
	}
	return row, nil
}

// hasMarks tells face-down marks, which come several in a row and then stop, from
// bars that separate all the cards or groups of them.
func (r dealRow) hasMarks() bool {
	return len(r.marked) > 2 && r.marked[1] && r.marked[2] && slices.Contains(r.marked[3:], false)
}

// block is the lines of one deal.
type block []dealRow

func (b block) size() (cards int) {
	for _, row := range b {
		cards += len(row.cards)
	}
	return cards
}

// name returns the first line's label, unless the labels belong to the lines.
func (b block) name() string {
	if strings.HasSuffix(b[0].label, ":") || slices.ContainsFunc(b[1:], func(r dealRow) bool { return r.label != "" }) {
		return ""
	}
	return b[0].label
}

// barsSeparate reports whether every card but a line's first has a bar before it.
func (b block) barsSeparate() bool {
	return !slices.ContainsFunc(b, func(r dealRow) bool { return slices.Contains(r.marked[1:], false) })
}

func (b block) miscounted() error {
	if len(b) == 1 {
		return onLine(b[0].line, wrongCount(b.size()))
	}
	return onLine(b[0].line, fmt.Errorf("from here to line %d there are %w. %s", b[len(b)-1].line, wrongCount(b.size()), workingLayouts))
}

// deal puts a block's 104 cards in dealing order. It never guesses: the same
// cards in another order are another deal, and as good a pack.
func (b block) deal() (engine.Deal, error) {
	var cards []engine.Card
	var marked []bool
	var lengths []int
	for _, row := range b {
		cards, marked, lengths = append(cards, row.cards...), append(marked, row.marked...), append(lengths, len(row.cards))
	}
	deal, byColumn, columnMarks := engine.Deal(cards), engine.Deal(cards), make([]bool, 0, tableCards)
	for c := range engine.Columns {
		for i := c; i < tableCards; i += engine.Columns {
			byColumn[i] = cards[len(columnMarks)]
			columnMarks = append(columnMarks, i+engine.Columns < tableCards)
		}
	}
	const hidden = tableCards - engine.Columns
	table, stock := splitAt(lengths, tableCards)
	inDealingOrder := slices.Index(marked, false) == hidden && !slices.Contains(marked[hidden:tableCards], true)
	var err error
	switch {
	case slices.Equal(marked[:tableCards], columnMarks):
		if deal = byColumn; !inRows(stock) {
			err = errors.New("the stock is not in rows of ten")
		} else if len(table) == engine.Columns {
			err = errors.Join(b[:engine.Columns].checkOrder(), b[engine.Columns:].checkOrder())
		}
	case !inDealingOrder && (dealRow{marked: marked}).hasMarks() && !b.barsSeparate():
		err = errors.New("the cards marked as face down are not those of an opening table")
	case !evenlyWrapped(lengths) && (table == nil || !inRows(table[:len(table)-1]) || !inRows(stock)):
		err = errors.New("the lines differ in length and do not mark the face-down cards of ten columns, so the order of the cards is unclear")
	}
	if err != nil {
		return engine.Deal{}, fmt.Errorf("%w. %s", err, workingLayouts)
	}
	return deal, deal.Check()
}

// splitAt parts the lengths of lines after that many cards, if a line ends there.
func splitAt(lengths []int, cards int) (before, after []int) {
	for i, n := range lengths {
		if cards -= n; cards == 0 {
			return lengths[:i+1], lengths[i+1:]
		}
	}
	return nil, nil
}

// inRows reports whether each line holds whole rows of ten.
func inRows(lengths []int) bool {
	return !slices.ContainsFunc(lengths, func(n int) bool { return n%engine.Columns != 0 })
}

// evenlyWrapped reports whether the lines are of one length. The last may be
// shorter, and so may the first, which can share its line with a name. Lines as
// short as a column are not taken for wrapping.
func evenlyWrapped(lengths []int) bool {
	const longestOpeningColumn = 6
	width := slices.Max(lengths)
	return width > longestOpeningColumn && (len(lengths) < 3 || slices.Min(lengths[1:len(lengths)-1]) == width)
}

// checkOrder refuses lines whose labels count backwards, as "Deal1:" before "Deal0:".
func (b block) checkOrder() error {
	for i := 1; i < len(b); i++ {
		if before, label := b[i-1].label, b[i].label; len(label) == len(before) && label < before && hasSameStem(label, before) {
			return fmt.Errorf("%q comes after %q", clip(label), clip(before))
		}
	}
	return nil
}

// hasSameStem reports whether two labels of one length differ only in their last
// letter or digit.
func hasSameStem(a, b string) bool {
	stem := max(len(strings.TrimRight(a, ":.)"))-1, 0)
	return a[:stem] == b[:stem]
}

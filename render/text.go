package render

import (
	"fmt"
	"strings"

	"spiderbot/engine"
)

// The longest texts, in characters. No table from a real pack comes near them.
const (
	altLimit  = 1024
	textLimit = 1300
)

// Alt returns the picture's alt text: the whole visible table, in a fixed
// format and within Discord's 1,024 characters.
func (w *Words) Alt(v engine.View) string {
	var b strings.Builder
	b.Grow(512)
	for c, pile := range v.Columns {
		b.WriteString(w.Column(engine.Column(c)))
		b.WriteByte(' ')
		w.writeUnseen(&b, pile)
		writeCards(&b, pile.Cards)
		b.WriteString(". ")
	}
	b.WriteString(w.Progress(v.DealsLeft, len(v.Runs)))
	return shorten(b.String(), altLimit)
}

// Text returns the table as a Discord message of at most 1,300 characters.
//
// Each column is a line of text, so that a screen reader can follow it and a
// phone can wrap it. Each run is a code span, which shows what moves together
// and keeps Discord from turning the suits into emoji.
func (w *Words) Text(v engine.View) string {
	var b strings.Builder
	for c, pile := range v.Columns {
		fmt.Fprintf(&b, "**%s** ", w.Column(engine.Column(c)))
		w.writeUnseen(&b, pile)
		for start := 0; start < len(pile.Cards); {
			end := runEnd(pile.Cards, start)
			if start > 0 {
				b.WriteString(", ")
			}
			b.WriteByte('`')
			writeCards(&b, pile.Cards[start:end])
			b.WriteByte('`')
			start = end
		}
		b.WriteByte('\n')
	}
	b.WriteString(w.Progress(v.DealsLeft, len(v.Runs)))
	return shorten(b.String(), textLimit)
}

// runEnd returns the index just past the run that starts at cards[start].
func runEnd(cards []engine.Card, start int) int {
	end := start + 1
	for end < len(cards) && cards[end].Follows(cards[end-1]) {
		end++
	}
	return end
}

func writeCards(b *strings.Builder, cards []engine.Card) {
	for i, card := range cards {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(card.Rank().String())
		b.WriteString(card.Suit().String())
	}
}

// writeUnseen tells of a column's hidden cards, or that it has no cards at all.
func (w *Words) writeUnseen(b *strings.Builder, pile engine.Pile) {
	if pile.Hidden > 0 {
		b.WriteString(w.Hidden(pile.Hidden))
		b.WriteString(", ")
	}
	if pile.Empty() {
		b.WriteString(w.Empty)
	}
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

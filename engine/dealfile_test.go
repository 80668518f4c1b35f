package engine_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"spiderbot/engine"
)

// wrapped returns the cards as lines of those lengths. The last length repeats.
func wrapped(cards []string, lengths ...int) string {
	var text strings.Builder
	for i := 0; len(cards) > 0; i++ {
		n := min(lengths[min(i, len(lengths)-1)], len(cards))
		text.WriteString(strings.Join(cards[:n], " ") + "\n")
		cards = cards[n:]
	}
	return text.String()
}

// inColumns returns a line for each column and stock row. mark is the format of
// a face-down card.
func inColumns(deal engine.Deal, mark string, labelled bool) []string {
	cards := strings.Fields(deal.String())
	lines := make([]string, 15)
	for i, card := range cards {
		line, label := i%10, fmt.Sprintf("Play%d:", i%10)
		if i >= 54 {
			line, label = 10+(i-54)/10, fmt.Sprintf("Deal%d:", (i-54)/10)
		}
		if lines[line] == "" && labelled {
			lines[line] = label
		}
		if i < 44 {
			card = fmt.Sprintf(mark, card)
		}
		lines[line] += " " + card
	}
	return lines
}

func TestDealLayouts(t *testing.T) {
	deal := numbered(t, engine.Advanced, 1)
	line, cards := deal.String(), strings.Fields(deal.String())
	columns := strings.Join(inColumns(deal, "|%s", true), "\n")
	bare := inColumns(deal, "|%s", false)
	for name, c := range map[string]struct{ file, name string }{
		"ten to a line":         {wrapped(cards, 10), "deal-1"},
		"after a name":          {"mine " + wrapped(cards, 10), "mine"},
		"under a name":          {"Game 12\r\n" + wrapped(cards, 13), "Game 12"},
		"wrapped by an editor":  {"mine " + wrapped(cards, 24, 26), "mine"},
		"table, then stock":     {wrapped(cards[:54], 10) + "\nStock:\n" + wrapped(cards[54:], 10), "deal-1"},
		"columns":               {"# 3.1\n" + columns + "\nOff: \n", "deal-1"},
		"columns, no labels":    {strings.Join(bare, "\r"), "deal-1"},
		"columns, in brackets":  {strings.Join(inColumns(deal, "[%s]", false), "\n"), "deal-1"},
		"columns, joined":       {"mine" + strings.Join(bare, ""), "mine"},
		"joined, with labels":   {strings.ReplaceAll(columns, "\n", " ") + " Off:", "deal-1"},
		"marked, dealing order": {"|" + strings.Replace(line, " ", " |", 43), "deal-1"},
		"bars between cards":    {"mine |" + strings.ReplaceAll(line, " ", " |"), "mine"},
		"bars between rows":     {strings.ReplaceAll(wrapped(cards, 10), "\n", " |"), "deal-1"},
		"bars, wrapped":         {strings.ReplaceAll(wrapped(cards, 10), " ", " |"), "deal-1"},
		"a name in brackets":    {"(4s) " + line, "(4s)"},
		"a title":               {"My deals as of May\n\nmine " + line, "mine"},
		"a header row":          {"Deals\nname,card 1,card 2\n" + line, "deal-1"},
	} {
		got, err := engine.ReadDeals(iotest.OneByteReader(strings.NewReader(c.file)))
		if err != nil || len(got) != 1 || got[0] != (engine.NamedDeal{Name: c.name, Deal: deal}) {
			t.Errorf("%s: got %v and %v", name, got, err)
		}
	}
}

func TestLayoutsMixInOneFile(t *testing.T) {
	var deal engine.Deal // Each suit from King down, twice over.
	for i := range deal {
		deal[i] = engine.NewCard(engine.King-engine.Rank(i%13), engine.Suit(i/26))
	}
	columns := strings.Replace(strings.Join(inColumns(deal, "|%s", true), "\n"), "JD TD 9D 8D", "JD..8D", 1)
	got, err := engine.ParseDeals([]byte(columns + "\nOff:\none " + deal.String() + "\ntwo\n" + wrapped(strings.Fields(deal.String()), 10)))
	want := []engine.NamedDeal{{Name: "deal-1", Deal: deal}, {Name: "one", Deal: deal}, {Name: "two", Deal: deal}}
	if err != nil || !slices.Equal(got, want) || !strings.Contains(columns, "..") {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestUnclearLayoutsAreRefused(t *testing.T) {
	deal := numbered(t, engine.Advanced, 1)
	cards, lines := strings.Fields(deal.String()), inColumns(deal, "|%s", true)
	swapped := func(i, j int) string {
		s := slices.Clone(lines)
		s[i], s[j] = s[j], s[i]
		return strings.Join(s, "\n")
	}
	bare := inColumns(deal, "|%s", false)
	for name, c := range map[string]struct{ file, want string }{
		"columns with no marks":  {strings.Join(inColumns(deal, "%s", true), "\n"), "order of the cards is unclear"},
		"columns with the stock": {wrapped(cards, 11, 11, 11, 11, 10), "order of the cards is unclear"},
		"long columns elsewhere": {swapped(1, 6), "not those of an opening table"},
		"the same on one line":   {strings.Join(slices.Concat(bare[1:10], bare[:1], bare[10:]), ""), "not those of an opening table"},
		"stock rows backwards":   {swapped(10, 14), `"Deal1:" comes after "Deal4:"`},
		"stock by column":        {strings.Join(lines[:10], "\n") + "\n" + wrapped(cards[54:], 5), "not in rows of ten"},
		"a row missing":          {strings.Join(lines[:14], "\n"), "to line 14 there are 94 cards"},
		"a card missing":         {wrapped(cards[1:], 10) + wrapped(cards, 10), "to line 12 there are 113 cards"},
	} {
		_, err := engine.ParseDeals([]byte(c.file))
		if err == nil || !strings.HasPrefix(err.Error(), "line 1: ") || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "These layouts work") {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestBlankLinesTakeNoMemory(t *testing.T) {
	blank := strings.Repeat("\n \r\n# nothing\n", 20_000)
	if n := testing.AllocsPerRun(1, func() { _, _ = engine.ReadDeals(strings.NewReader(blank)) }); n > 100 {
		t.Errorf("%.0f allocations", n)
	}
	if _, err := engine.ReadDeals(iotest.ErrReader(io.ErrClosedPipe)); err == nil {
		t.Error("a failed read went unreported")
	}
}

// Searching the line from its start after each read would take minutes.
func TestAHugeLineIsRefusedThoughItComesByteByByte(t *testing.T) {
	file := "# one\r\n# two\r# three\n" + strings.Repeat("x", 1_000_000) + "\r\n"
	_, err := engine.ReadDeals(iotest.OneByteReader(strings.NewReader(file)))
	if err == nil || !strings.HasPrefix(err.Error(), "line 4: 1000000 bytes is too long") {
		t.Errorf("got %v", err)
	}
}

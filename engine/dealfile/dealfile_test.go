package dealfile_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
	"spiderbot/engine/enginetest"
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
	deal := enginetest.Numbered(t, engine.Advanced, 1)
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
		got, err := dealfile.Read(iotest.OneByteReader(strings.NewReader(c.file)))
		if err != nil || len(got) != 1 || got[0] != (dealfile.NamedDeal{Name: c.name, Deal: deal}) {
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
	got, err := dealfile.Read(strings.NewReader(columns + "\nOff:\none " + deal.String() + "\ntwo\n" + wrapped(strings.Fields(deal.String()), 10)))
	want := []dealfile.NamedDeal{{Name: "deal-1", Deal: deal}, {Name: "one", Deal: deal}, {Name: "two", Deal: deal}}
	if err != nil || !slices.Equal(got, want) || !strings.Contains(columns, "..") {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestUnclearLayoutsAreRefused(t *testing.T) {
	deal := enginetest.Numbered(t, engine.Advanced, 1)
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
		_, err := dealfile.Read(strings.NewReader(c.file))
		if err == nil || !strings.HasPrefix(err.Error(), "line 1: ") || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "These layouts work") {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestBlankLinesTakeNoMemory(t *testing.T) {
	blank := strings.Repeat("\n \r\n# nothing\n", 20_000)
	if n := testing.AllocsPerRun(1, func() { _, _ = dealfile.Read(strings.NewReader(blank)) }); n > 100 {
		t.Errorf("%.0f allocations", n)
	}
	if _, err := dealfile.Read(iotest.ErrReader(io.ErrClosedPipe)); err == nil {
		t.Error("a failed read went unreported")
	}
}

// Searching the line from its start after each read would take minutes.
func TestAHugeLineIsRefusedThoughItComesByteByByte(t *testing.T) {
	file := "# one\r\n# two\r# three\n" + strings.Repeat("x", 1_000_000) + "\r\n"
	_, err := dealfile.Read(iotest.OneByteReader(strings.NewReader(file)))
	if err == nil || !strings.HasPrefix(err.Error(), "line 4: 1000000 bytes is too long") {
		t.Errorf("got %v", err)
	}
}

func TestDealFilesAsPeopleSaveThem(t *testing.T) {
	deal := enginetest.Numbered(t, engine.Advanced, 1)
	cards := deal.String()
	line := "mine " + cards
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(line + "\r\n")) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	for name, c := range map[string]struct{ file, name string }{
		"clean":           {line + "\n", "mine"},
		"no name":         {cards, "deal-1"},
		"a longer name":   {"my best\t" + cards, "my best"},
		"ten as 10":       {strings.ReplaceAll(line, "T", "10"), "mine"},
		"lower case":      {strings.ToLower(line), "mine"},
		"symbols":         {strings.NewReplacer("S", "♠", "H", "♥️", "D", "♦", "C", "♣").Replace(line), "mine"},
		"commas and tabs": {strings.Replace(strings.ReplaceAll(line, " ", ", "), ", ", "\t", 9), "mine"},
		"a spreadsheet":   {`"` + strings.ReplaceAll(line, " ", `";"`) + "\";;\r\n;;;\r\n", "mine"},
		"Windows":         {"\ufeff# a comment\r\n\r\n" + line + " # another\r\n", "mine"},
		"UTF-16":          {string(wide), "mine"},
	} {
		got, err := dealfile.Read(strings.NewReader(c.file))
		if err != nil || len(got) != 1 || got[0] != (dealfile.NamedDeal{Name: c.name, Deal: deal}) {
			t.Errorf("%s: got %v and %v", name, got, err)
		}
	}
}

func TestBadDealFilesNameTheLineAndTheCause(t *testing.T) {
	cards := enginetest.Numbered(t, engine.Beginner, 1).String()
	for line, want := range map[string]string{
		"x " + cards[3:]:   "103 cards",
		"x AS " + cards:    "105 cards",
		"x 1S" + cards[2:]: `card 1 is "1S"`,
		"x " + strings.Replace(cards, "KS", "AS", 1): "it holds 9 of AS, and a 1-suit pack holds 8",
		"x " + strings.Replace(cards, "KS", "KH", 1): "it holds 1 of KH",
		"x " + cards[:30] + "joker" + cards[32:]:     `card 11 is "joker"`,
		"name,first,second":                          "no cards found",
		"x " + cards + strings.Repeat(" ", 4096):     "too long",
	} {
		_, err := dealfile.Read(strings.NewReader("# deals\n" + cards + "\n" + line))
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want line 3 and %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("one " + enginetest.Numbered(f, engine.Intermediate, 1).String() + "\r\n# two\n"))
	f.Add([]byte("\xff\xfeA\x00S"))
	f.Fuzz(func(t *testing.T, file []byte) {
		deals, err := dealfile.Read(bytes.NewReader(file))
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Fatalf("the error names no line: %v", err)
		}
		for _, deal := range deals {
			if again, err := engine.ParseDeal(deal.Deal.String()); err != nil || again != deal.Deal {
				t.Fatalf("%s does not read back: %v", deal, err)
			}
		}
	})
}

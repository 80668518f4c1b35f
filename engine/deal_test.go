package engine_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func numbered(t testing.TB, d engine.Difficulty, number int) engine.Deal {
	t.Helper()
	deal, err := engine.Numbered(d, number)
	if err != nil {
		t.Fatal(err)
	}
	return deal
}

func readDeals(t *testing.T, path string) []engine.NamedDeal {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	deals, err := engine.ParseDeals(file)
	if err != nil || len(deals) == 0 {
		t.Fatalf("%s: %d deals, error %v", path, len(deals), err)
	}
	return deals
}

// If this fails, mend the shuffle and leave the file: players share these numbers.
func TestDealNumbersAreFrozen(t *testing.T) {
	for _, want := range readDeals(t, "testdata/numbered.txt") {
		var suits engine.Difficulty
		var number int
		if _, err := fmt.Sscanf(want.Name, "%dsuit-%d", &suits, &number); err != nil {
			t.Fatal(err)
		}
		if got := numbered(t, suits, number); got != want.Deal || got.Difficulty() != suits {
			t.Errorf("%s is now %s", want.Name, got)
		}
	}
}

func TestNumberedRefusesWhatDoesNotExist(t *testing.T) {
	for _, c := range [][2]int{{3, 1}, {0, 1}, {1, 0}, {4, engine.MaxDealNumber + 1}} {
		if _, err := engine.Numbered(engine.Difficulty(c[0]), c[1]); err == nil {
			t.Errorf("%d suits, number %d: no error", c[0], c[1])
		}
	}
}

func TestOpeningTable(t *testing.T) {
	deal := numbered(t, engine.Advanced, 7)
	position := deal.Position()
	layout := position.Layout()
	for c, pile := range layout.Columns {
		hidden := 4
		if c < 4 {
			hidden = 5
		}
		if pile.Hidden != hidden || len(pile.Cards) != 1 || pile.Top() != deal[10*hidden+c] || layout.Hidden[c][0] != deal[c] {
			t.Errorf("column %d is %v over %v", c, pile, layout.Hidden[c])
		}
	}
	if layout.DealsLeft != 5 || layout.Stock[0] != deal[54] {
		t.Errorf("the stock is %v", layout.Stock)
	}
}

func TestDealFilesAsPeopleSaveThem(t *testing.T) {
	deal := numbered(t, engine.Advanced, 1)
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
		got, err := engine.ParseDeals([]byte(c.file))
		if err != nil || len(got) != 1 || got[0] != (engine.NamedDeal{Name: c.name, Deal: deal}) {
			t.Errorf("%s: got %v and %v", name, got, err)
		}
	}
}

func TestBadDealFilesNameTheLineAndTheCause(t *testing.T) {
	cards := numbered(t, engine.Beginner, 1).String()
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
		_, err := engine.ParseDeals([]byte("# deals\n" + cards + "\n" + line))
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want line 3 and %q", err, want)
		}
	}
}

func FuzzParseDeals(f *testing.F) {
	f.Add([]byte("one " + numbered(f, engine.Intermediate, 1).String() + "\r\n# two\n"))
	f.Add([]byte("\xff\xfeA\x00S"))
	f.Fuzz(func(t *testing.T, file []byte) {
		deals, err := engine.ParseDeals(file)
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Fatalf("the error names no line: %v", err)
		}
		for _, deal := range deals {
			if again, err := engine.ParseDeal(deal.Deal.String()); err != nil || again.Deal != deal.Deal {
				t.Fatalf("%s does not read back: %v", deal, err)
			}
		}
	})
}

// The lines are Stephan Kulow's, from github.com/coolo/spider, and are not part of this project.
func TestPublishedLinesWin(t *testing.T) {
	shared := os.Getenv("SPIDER_SHARED")
	if shared == "" {
		t.Skip("SPIDER_SHARED does not name a folder with the published deals")
	}
	deals := readDeals(t, filepath.Join(shared, "deals", "record-2suit.txt"))
	file, err := os.ReadFile(filepath.Join(shared, "deals", "record-2suit-solutions.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	solutions := strings.Split(strings.TrimSpace(string(file)), "\n")
	if len(deals) != 51 || len(solutions) != 51 {
		t.Fatalf("%d deals and %d lines, want 51 of each", len(deals), len(solutions))
	}
	for i, deal := range deals {
		fields := strings.Split(solutions[i], "\t")
		game := engine.NewGame(deal.Deal.Position())
		_, err := game.Play(enginetest.Line(t, fields[2]), standard)
		if err != nil || fields[0] != deal.Name || !game.Won() || strconv.Itoa(game.Moves()) != fields[1] || game.Score() != 1300-game.Moves() {
			t.Errorf("%s: won %t in %d moves, want %s (error %v)", deal.Name, game.Won(), game.Moves(), fields[1], err)
		}
	}
}

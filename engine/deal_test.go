package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// If this fails, mend the shuffle and leave the file: players share these numbers.
func TestDealNumbersAreFrozen(t *testing.T) {
	for _, want := range enginetest.Deals(t, "testdata/numbered.txt") {
		var suits engine.Difficulty
		var number int
		if _, err := fmt.Sscanf(want.Name, "%dsuit-%d", &suits, &number); err != nil {
			t.Fatal(err)
		}
		if got := enginetest.Numbered(t, suits, number); got != want.Deal || got.Difficulty() != suits {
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
	deal := enginetest.Numbered(t, engine.Advanced, 7)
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

// The lines are Stephan Kulow's, from github.com/coolo/spider, and are not part of this project.
func TestPublishedLinesWin(t *testing.T) {
	shared := os.Getenv("SPIDER_SHARED")
	if shared == "" {
		t.Skip("SPIDER_SHARED does not name a folder with the published deals")
	}
	deals := enginetest.Deals(t, filepath.Join(shared, "deals", "record-2suit.txt"))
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

func TestParseDealRefusesWhatStringDoesNotWrite(t *testing.T) {
	cards := enginetest.Numbered(t, engine.Beginner, 1).String()
	for text, want := range map[string]string{
		cards[3:]:        "not 103",
		cards + " AS":    "not 105",
		"1S" + cards[2:]: `"1S" is not a card`,
		"KH" + cards[2:]: "impossible pack",
	} {
		if _, err := engine.ParseDeal(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

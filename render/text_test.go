package render

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestTextFormats(t *testing.T) {
	v := enginetest.View(t, "a: [x] [x] [x] [x] [x] 8♥ 7♥", "b:", "c: K♠ 10♦", "j: [x] 7♣", "rest: A♠", "stock:", "runs: ♠ ♥")
	alt := "a: 5 hidden, 8♥ 7♥. b: empty. c: K♠ 10♦. d: A♠. e: A♠. f: A♠. g: A♠. h: A♠. i: A♠. j: 1 hidden, 7♣. Deals left: 1. Runs: 2 of 8."
	if got := sampleWords.Alt(v); got != alt {
		t.Errorf("Alt:\n%s\nwant:\n%s", got, alt)
	}
	text := strings.Join([]string{
		"**a:** 5 hidden, `8♥ 7♥`", "**b:** empty", "**c:** `K♠`, `10♦`",
		"**d:** `A♠`", "**e:** `A♠`", "**f:** `A♠`", "**g:** `A♠`", "**h:** `A♠`", "**i:** `A♠`",
		"**j:** 1 hidden, `7♣`", "Deals left: 1. Runs: 2 of 8.",
	}, "\n")
	if got := sampleWords.Text(v); got != text {
		t.Errorf("Text:\n%s\nwant:\n%s", got, text)
	}
}

func TestTextsNameEveryCardOfAWholePack(t *testing.T) {
	cardName := regexp.MustCompile(`(?:10|[2-9AJQK])[♠♥♦♣]`)
	rapid.Check(t, func(t *rapid.T) {
		deal, err := engine.Numbered(engine.Advanced, rapid.IntRange(1, engine.MaxDealNumber).Draw(t, "number"))
		if err != nil {
			t.Fatal(err)
		}
		// More than any game can show: all 104 face up, and hidden cards too.
		var v engine.View
		for i, card := range deal {
			pile := &v.Columns[i*engine.Columns/engine.Cards]
			pile.Hidden, pile.Cards = 5, append(pile.Cards, card)
		}
		for limit, text := range map[int]string{1024: sampleWords.Alt(v), 1300: sampleWords.Text(v)} {
			names := cardName.FindAllString(text, -1)
			complete := slices.EqualFunc(names, deal[:], func(name string, card engine.Card) bool { return name == card.String() })
			if !complete || utf8.RuneCountInString(text) > limit || !strings.HasSuffix(text, "of 8.") {
				t.Fatalf("%d cards in %d characters:\n%s", len(names), utf8.RuneCountInString(text), text)
			}
		}
	})
}

func TestTextsKeepTheirLimitsBeyondAPack(t *testing.T) {
	var v engine.View
	for c := range v.Columns {
		v.Columns[c] = tallestColumn()
	}
	for limit, text := range map[int]string{1024: sampleWords.Alt(v), 1300: sampleWords.Text(v)} {
		if n := utf8.RuneCountInString(text); n > limit || !utf8.ValidString(text) {
			t.Errorf("%d characters where %d are allowed", n, limit)
		}
	}
}

package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"spiderbot/engine"
)

func TestParseLineTakesWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{
		"":                            "",
		"cf cf3 deal undo":            "cf cf3 deal undo",
		"CF, Deal;UNDO\r\nab\n":       "cf deal undo ab",
		"c>f c→f c-f c to f C TO F":   "cf cf cf cf cf",
		"c -> f, c => f, c – f, c f.": "cf cf cf cf",
		"c→f3 c>f 2 cf x12 ab":        "cf3 cf2 cf12 ab",
		"c➡️f\u00a0de\tda":            "cf de da",
		"`be`":                        "be",
		"**cf**, _de_ and “ab”, then «deal»!": "cf de ab deal",
		"```text\ncf\nde\n```":                "cf de",
		"b➜e b⟶e b ⇒ e b−e b--e":              "be be be be be",
		"\u200eｃｆ３ с→е":                       "cf3 ce",
		"- cf\n• de\n> ab | (ba)":             "cf de ab ba",
		"1. cf\n2. de3\n3) deal":              "cf de3 deal",
		"12. c→f 13. d→e":                     "cf de",
		"/spider move moves:cf":               "cf",
		"move from c onto f":                  "cf",
		"<be,cf>":                             "be cf",
		"<b>e, c > f2>.":                      "be cf2",
		"<be> <deal><cf>, c>f":                "be deal cf cf",
		"<1. be 2. cf>":                       "be cf",
		"[be, cf] (de) {ab}.":                 "be cf de ab",
		`["be", 'cf']`:                        "be cf",
		"⟨be⟩ ‹cf› 「de」 ＜ab＞":                 "be cf de ab",
		"cf 3 de deal":                        "cf3 de deal",
	} {
		line, err := engine.ParseLine(typed)
		if err != nil || line.String() != want {
			t.Errorf("%q: got %q and %v, want %q", typed, line, err, want)
		}
	}
}

func TestParseLineNamesWhatIsWrong(t *testing.T) {
	for typed, want := range map[string]engine.NotationError{
		"ck":           {Number: 1, Text: "ck"},
		"cf c":         {Number: 2, Text: "c"},
		"ab cf0":       {Number: 2, Text: "cf0"},
		"cf300":        {Number: 1, Text: "cf300"},
		"c to k":       {Number: 1, Text: "c to k"},
		"ab k -> c de": {Number: 2, Text: "k -> c"},
		"ab, c k":      {Number: 2, Text: "c k"},
		"c←f":          {Number: 1, Text: "c←f"},
		"<be,ck>":      {Number: 2, Text: "ck"},
		"<b><e>":       {Number: 1, Text: "b><e"},
		"c<f":          {Number: 1, Text: "c<f"},
		"c <- f":       {Number: 1, Text: "c"},
		"a>b>c":        {Number: 1, Text: "a>b>c"},
		"ab>cd":        {Number: 1, Text: "ab>cd"},
		"face":         {Number: 1, Text: "face"},
		"ab,dealer":    {Number: 2, Text: "dealer"},
		"c,f":          {Number: 1, Text: "c"},
		"1. cf 2 ab":   {Number: 1, Text: "1"},
	} {
		var got *engine.NotationError
		if _, err := engine.ParseLine(typed); !errors.As(err, &got) || *got != want {
			t.Errorf("%q: got %v, want %v", typed, err, &want)
		}
	}
}

func FuzzParseLine(f *testing.F) {
	for _, seed := range []string{"cf cf3 deal undo", "C to F; a→b,\n", "cf x12", "\xff"} {
		f.Add(seed)
	}
	deal, err := engine.Numbered(engine.Beginner, 1)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		line, err := engine.ParseLine(typed)
		if err != nil {
			return
		}
		if again, err := engine.ParseLine(line.String()); err != nil || !slices.Equal(again, line) {
			t.Fatalf("%q reads as %q, and that as %q (%v)", typed, line, again, err)
		}
		game := engine.NewGame(deal.Position())
		if _, err := game.Play(line, standard); err != nil && game.Position() != deal.Position() {
			t.Fatalf("%q was refused and changed the table", typed)
		}
	})
}

func ExampleGame_Play() {
	deal, _ := engine.Numbered(engine.Intermediate, 12)
	game := engine.NewGame(deal.Position())
	line, _ := engine.ParseLine("deal, undo")
	_, err := game.Play(line, engine.Rules{})
	fmt.Println(err)
	fmt.Println(game.Score(), game.View().DealsLeft)
	// Output:
	// move 2 (undo): a deal cannot be undone
	// 500 5
}

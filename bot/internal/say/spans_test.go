package say

import (
	"slices"
	"strings"
	"testing"
)

func TestSpansTakeTheMarksOut(t *testing.T) {
	for message, want := range map[string][]Span{
		"":                             nil,
		"## Head\n-# `cf` is **good**": {{Text: "Head\ncf is "}, {Text: "good", Bold: true}},
		"**Closes <t:90:R>**.":         {{Text: "Closes ", Bold: true}, {Time: 90, Bold: true}, {Text: "."}},
		"<@1>, <@&2> and <#3>":         {{Text: "…, … and …"}},
	} {
		if got := Spans(message); !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, want %+v", message, got, want)
		}
	}
}

func TestANameStaysTextInSpans(t *testing.T) {
	for _, name := range []string{
		"**loud**", "*", `\`, `a\`, `\\**`, "`code`", "<t:1:R>", "<@1>", "<#1>", "-# small", "## big", "[a](b)", "<img src=x onerror=f()>", "&amp;", "{{.Count}}",
	} {
		got := Spans(Name("1", name) + " and " + bold(Name("1", name)) + " won")
		for i := range got {
			got[i].Text = strings.ReplaceAll(got[i].Text, string(zeroWidthSpace), "")
		}
		if want := []Span{{Text: name + " and "}, {Text: name, Bold: true}, {Text: " won"}}; !slices.Equal(got, want) {
			t.Errorf("%q: got %+v", name, got)
		}
	}
}

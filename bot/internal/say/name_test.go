package say

import (
	"strings"
	"testing"
)

func TestANameStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"Plain name":             "Plain name",
		"*a* _b_ ~c~ `d` ||e||":  "\\*a\\* \\_b\\_ \\~c\\~ \\`d\\` \\|\\|e\\|\\|",
		`\*`:                     `\\\*`,
		"-# a\n> b":              `\-\# a \> b`,
		"<@1> <#2> <t:3>":        `\<@^1\> \<\#2\> \<t:^3\>`,
		"@everyone":              "@^everyone",
		"[a](https://b.example)": `\[a\](https:^//b.^example)`,
		"discord.gg/abc":         "discord.^gg/abc",
		"discord.\u202egg/abc":   "discord.^gg/abc",
		"\u202eabc\u2067\u200f":  "abc",
		"שלום":                   "שלום\u200e",
		"👩\u200d🚀":               "👩\u200d🚀",
		"\u200b\u200d ":          "<@7>",
		"\u3164\u2800":           "<@7>",
		"":                       "<@7>",
	} {
		if got := Name("7", name); got != strings.ReplaceAll(want, "^", "\u200b") {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

package say

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

func readCatalogue(t *testing.T, name string) (messages map[string]forms) {
	t.Helper()
	file, err := os.ReadFile("catalogues/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(file, &messages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

var (
	valuePattern = regexp.MustCompile(`{{\.(\w+)}}`)
	// Commands, moves and cards are in code spans, and are the same in every language.
	codePattern = regexp.MustCompile("`[^`]*`")
)

func distinct(found []string) []string { return slices.Compact(slices.Sorted(slices.Values(found))) }

func valuesIn(text string) (names []string) {
	for _, match := range valuePattern.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return distinct(names)
}

// formsOf returns the plural forms that a language has for counts in a game.
func formsOf(name string) []string {
	names := map[plural.Form]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other"}
	needed := []string{"other"}
	for n := range 200 {
		needed = append(needed, names[plural.Cardinal.MatchPlural(language.Make(name), n, 0, 0, 0, 0)])
	}
	return distinct(needed)
}

// eachTranslation runs check on each language but English.
func eachTranslation(t *testing.T, check func(t *testing.T, name string, original, translated map[string]forms)) {
	t.Helper()
	original := readCatalogue(t, "en")
	for _, p := range Languages()[1:] {
		t.Run(p.Language(), func(t *testing.T) { check(t, p.Language(), original, readCatalogue(t, p.Language())) })
	}
}

func TestNoMessageIsMissingOrUnused(t *testing.T) {
	eachTranslation(t, func(t *testing.T, name string, original, translated map[string]forms) {
		counted := formsOf(name)
		for _, id := range slices.Sorted(maps.Keys(original)) {
			needed := []string{"other"}
			if original[id].plural() {
				needed = counted
			} else if translated[id].plural() {
				t.Errorf("%s has plural forms, but no number", id)
			}
			if missing := slices.DeleteFunc(slices.Clone(needed), func(form string) bool { return translated[id][form] != "" }); len(missing) > 0 {
				t.Errorf("%s lacks %v; in English it is %q", id, missing, original[id]["other"])
			}
		}
		for id := range translated {
			if original[id] == nil {
				t.Errorf("%s is not used", id)
			}
		}
	})
}

func TestTranslationsKeepTheValuesAndTheMarkdown(t *testing.T) {
	eachTranslation(t, func(t *testing.T, _ string, original, translated map[string]forms) {
		for id, message := range translated {
			want, known := original[id]["other"]
			for _, text := range message {
				switch rest := valuePattern.ReplaceAllString(text, ""); {
				case !known:
				case !slices.Equal(valuesIn(text), valuesIn(want)) || strings.ContainsAny(rest, "{}"):
					t.Errorf("%s must show %v, each written as {{.Name}}: %q", id, valuesIn(want), text)
				case !slices.Equal(distinct(codePattern.FindAllString(text, -1)), distinct(codePattern.FindAllString(want, -1))):
					t.Errorf("%s must keep %v as they are: %q", id, codePattern.FindAllString(want, -1), text)
				case strings.Count(text, "**") != strings.Count(want, "**") || strings.Count(text, "\n") != strings.Count(want, "\n"):
					t.Errorf("%s must have the bold parts and the lines of %q: %q", id, want, text)
				case strings.HasPrefix(id, "format.months") && strings.Count(text, ",") != 11:
					t.Errorf("%s must be twelve names with commas between: %q", id, text)
				}
			}
		}
	})
}

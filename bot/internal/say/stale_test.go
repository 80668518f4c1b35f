package say

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// staleList names the translations whose English has changed, one to a line, as
// in "de board.first". It exists only until they have been looked at.
const staleList = "catalogues/stale.txt"

func readStale(path string) ([]string, error) {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.FieldsFunc(string(file), func(r rune) bool { return r == '\n' || r == '\r' }), err
}

// markStale adds to a list every translation of each message whose English has changed.
func markStale(path string, before, after map[string]forms) error {
	stale, err := readStale(path)
	for id, english := range after {
		if old := before[id]; old != nil && !maps.Equal(old, english) {
			for _, p := range Languages()[1:] {
				stale = append(stale, p.Language()+" "+id)
			}
		}
	}
	if err != nil || len(stale) == 0 {
		return err
	}
	return os.WriteFile(path, fmt.Appendln(nil, strings.Join(distinct(stale), "\n")), 0o644)
}

func TestNoTranslationIsStale(t *testing.T) {
	stale, err := readStale(staleList)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range stale {
		t.Errorf("the English has changed under %s: mend that translation, and delete its line in %s", line, staleList)
	}
}

func TestOnlyAChangeOfTheEnglishMarksTranslationsStale(t *testing.T) {
	path := filepath.Join(t.TempDir(), "stale.txt")
	before := map[string]forms{"same": {"other": "a"}, "changed": {"other": "b"}, "gone": {"other": "c"}}
	after := map[string]forms{"same": {"other": "a"}, "changed": {"other": "B"}, "new": {"other": "d"}}
	// A second update, with nothing new, keeps the marks of the first.
	err := errors.Join(markStale(path, before, after), markStale(path, after, after))
	stale, unread := readStale(path)
	if err = errors.Join(err, unread); err != nil || len(stale) != len(Languages())-1 || !slices.Contains(stale, "de changed") {
		t.Errorf("got %q, %v", stale, err)
	}
}

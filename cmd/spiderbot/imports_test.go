package main

import (
	"errors"
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport is the architecture: what each package may import from the
// project. Tests may import more, and a command may import anything.
var mayImport = map[string][]string{
	"engine":               {},
	"engine/enginetest":    {"engine"},
	"solver/puzzle":        {"engine", "solver"},
	"solver/review":        {"engine", "solver"},
	"solver":               {"engine"},
	"render":               {"engine"},
	"storage":              {"engine"},
	"bot/play":             {"engine", "solver", "solver/puzzle", "solver/review", "storage"},
	"bot/internal/discord": {},
	"bot/internal/problem": {"bot/internal/discord"},
	"bot/internal/zones":   {},
	"bot/internal/say":     {"engine", "render", "solver/puzzle", "solver/review", "bot/play", "bot/internal/discord", "bot/internal/problem", "bot/internal/zones"},
	"bot":                  {"engine", "render", "bot/play", "bot/internal/discord", "bot/internal/problem", "bot/internal/say", "bot/internal/zones"},
	"bot/discordtest":      {},
	"bot/demo":             {"bot/discordtest"},
}

// soleImporter keeps each of these libraries behind one package.
var soleImporter = map[string]string{
	"github.com/bwmarrin/discordgo": "bot/internal/discord",
	"github.com/fogleman/gg":        "render",
	"database/sql":                  "storage",
	"modernc.org/sqlite":            "storage",
}

// partOf returns the package of the graph that a package is a part of: itself
// if it is listed, and else the nearest listed one above it. Those under bot
// are each listed.
func partOf(name string) string {
	for above := name; above != "." && above != "bot"; above = path.Dir(above) {
		if _, listed := mayImport[above]; listed {
			return above
		}
	}
	return name
}

func TestImportGraph(t *testing.T) {
	packages := projectImports(t)
	for name := range mayImport {
		if _, found := packages[name]; !found {
			t.Errorf("%s is in the graph but not in the project", name)
		}
	}
	for name, imports := range packages {
		allowed, placed := mayImport[partOf(name)]
		command := strings.HasPrefix(name, "cmd/")
		if !placed && !command {
			t.Errorf("%s has no place in the graph: add it here and to docs/architecture.md", name)
		}
		for _, path := range imports {
			if own, ok := strings.CutPrefix(path, "spiderbot/"); ok && placed && partOf(own) != partOf(name) && !slices.Contains(allowed, own) {
				t.Errorf("%s imports %s, and may import only %v", name, own, allowed)
			}
			if owner, guarded := soleImporter[path]; guarded && owner != partOf(name) {
				t.Errorf("%s imports %s, which only %s may", name, path, owner)
			}
		}
	}
}

// projectImports reads the files itself: had "go list" read them, the test
// cache would not notice when one changes.
func projectImports(t *testing.T) map[string][]string {
	t.Helper()
	const root = "../.."
	packages := map[string][]string{}
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == root {
			return err
		}
		if entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		pkg, err := build.ImportDir(dir, 0)
		if noGo := new(build.NoGoError); errors.As(err, &noGo) {
			return nil
		}
		packages[strings.TrimPrefix(filepath.ToSlash(dir), root+"/")] = pkg.Imports
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

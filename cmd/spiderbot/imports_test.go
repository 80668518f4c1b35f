package main

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// layers is the architecture, from the top down. A package may import only from
// the layers below its own. One that is not listed is a part of the nearest listed
// folder above it, but each package under bot/internal has to be listed.
var layers = [][]string{
	{"cmd"},
	{"bot", "bot/demo"},
	{"bot/internal/chat", "bot/internal/web"},
	{"bot/internal/courier", "bot/discordtest"},
	{"bot/internal/widget"},
	{"bot/internal/say", "bot/internal/discord"},
	{"bot/internal/play/modes", "render"},
	{"bot/internal/play/daily", "bot/internal/play/race", "bot/internal/play/shared", "bot/internal/play/puzzle"},
	{"bot/internal/play/contest"},
	{"bot/internal/play"},
	{"bot/internal/outbox", "bot/internal/dealer"},
	{"bot/internal/queue", "bot/internal/calendar", "bot/internal/calendar/zones", "bot/internal/visible", "bot/internal/gate"},
	{"storage", "solver"},
	{"engine"},
}

// mayOnlyImport narrows that down for the packages that stand to one side.
var mayOnlyImport = map[string][]string{
	"bot/demo":              {"bot/discordtest"},
	"bot/discordtest":       {},
	"bot/internal/discord":  {"bot/internal/visible", "bot/internal/gate"},
	"bot/internal/calendar": {},
	"render":                {"engine"},
}

// importedOnlyBy keeps each of these behind a few packages.
var importedOnlyBy = map[string][]string{
	"github.com/bwmarrin/discordgo": {"bot/internal/discord"},
	"github.com/fogleman/gg":        {"render"},
	"database/sql":                  {"storage"},
	"modernc.org/sqlite":            {"storage"},
	"bot/internal/discord":          {"bot", "bot/internal/chat", "bot/internal/courier", "bot/internal/widget"},
	"bot/discordtest":               {"cmd", "bot/demo"},
}

// layerOf returns the listed package that name is a part of, and its depth in layers.
func layerOf(name string) (part string, depth int) {
	for part = name; part != "."; part = path.Dir(part) {
		depth = slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, part) })
		if depth >= 0 || strings.HasPrefix(part, "bot/internal/") {
			return part, depth
		}
	}
	return name, -1
}

func TestImportsRunDownwards(t *testing.T) {
	project := readProject(t)
	for _, name := range slices.Concat(layers...) {
		if project[name] == nil && name != "cmd" {
			t.Errorf("%s is in the graph but not in the project", name)
		}
	}
	for name, pkg := range project {
		part, depth := layerOf(name)
		if depth < 0 {
			t.Errorf("%s has no place in the graph: add it here and to docs/architecture.md", name)
		}
		for imported := range pkg.imports {
			other, otherDepth := layerOf(imported)
			if other == part {
				continue
			}
			if owners, guarded := importedOnlyBy[imported]; guarded && !slices.Contains(owners, part) {
				t.Errorf("%s imports %s, which only %v may", name, imported, owners)
			}
			if only, narrowed := mayOnlyImport[part]; project[imported] != nil && (otherDepth <= depth || narrowed && !slices.Contains(only, other)) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
	}
}

func TestTheBotIsBuiltWithoutTheDevelopersTools(t *testing.T) {
	project := readProject(t)
	importer := map[string]string{}
	for queue := []string{"cmd/spiderbot"}; len(queue) > 0; queue = queue[1:] {
		for imported := range project[queue[0]].imports {
			if importer[imported] == "" && project[imported] != nil {
				queue = append(queue, imported)
			}
			importer[imported] = queue[0]
		}
	}
	if importer["solver"] == "" {
		t.Fatalf("the walk reached only %v", slices.Sorted(maps.Keys(importer)))
	}
	for imported, by := range importer {
		if strings.Contains(imported, "jsonschema") || strings.HasPrefix(imported, "solver/tune") {
			t.Errorf("%s brings %s into spiderbot", by, imported)
		}
	}
}

// A type that embeds a lower layer hands all of that layer's methods and fields upwards.
func TestNoTypeEmbedsALowerLayer(t *testing.T) {
	project := readProject(t)
	for name, pkg := range project {
		part, _ := layerOf(name)
		for _, e := range pkg.embeddings {
			target := e.of
			for project[target.pkg] != nil && project[target.pkg].aliases[target.name] != (typeName{}) {
				target = project[target.pkg].aliases[target.name]
			}
			if other, _ := layerOf(target.pkg); project[target.pkg] != nil && other != part {
				t.Errorf("%s embeds %s.%s: give the field a name", e.at, target.pkg, target.name)
			}
		}
	}
}

// packageSource is what these tests need of a package's files, for every system and
// without their tests. The project's own packages are named by their folders.
type packageSource struct {
	imports    map[string]bool
	aliases    map[string]typeName
	embeddings []embedding
}

type typeName struct{ pkg, name string }

type embedding struct {
	at gotoken.Position
	of typeName
}

// readProject reads the files itself: had "go list" read them, the test cache
// would not notice when one changes.
func readProject(t *testing.T) map[string]*packageSource {
	t.Helper()
	project, err := parsedProject()
	if err != nil {
		t.Fatal(err)
	}
	return project
}

var parsedProject = sync.OnceValues(func() (map[string]*packageSource, error) {
	const root = "../.."
	project, positions := map[string]*packageSource{}, gotoken.NewFileSet()
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == root:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		syntax, err := parser.ParseFile(positions, file, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(file)), root+"/")
		if project[name] == nil {
			project[name] = &packageSource{imports: map[string]bool{}, aliases: map[string]typeName{}}
		}
		project[name].add(name, syntax, positions)
		return nil
	})
	return project, err
})

func (p *packageSource) add(name string, file *ast.File, positions *gotoken.FileSet) {
	known := map[string]string{} // imports, by their names in this file
	for _, spec := range file.Imports {
		imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "spiderbot/")
		p.imports[imported] = true
		if spec.Name != nil {
			known[spec.Name.Name] = imported
		} else {
			known[path.Base(imported)] = imported
		}
	}
	var named func(ast.Expr) typeName
	named = func(e ast.Expr) typeName {
		switch e := e.(type) {
		case *ast.Ident:
			return typeName{name, e.Name}
		case *ast.SelectorExpr:
			return typeName{known[named(e.X).name], e.Sel.Name}
		case *ast.StarExpr:
			return named(e.X)
		case *ast.IndexExpr:
			return named(e.X)
		case *ast.IndexListExpr:
			return named(e.X)
		}
		return typeName{}
	}
	for node := range ast.Preorder(file) {
		var fields []*ast.Field
		switch node := node.(type) {
		case *ast.TypeSpec:
			if node.Assign.IsValid() {
				p.aliases[node.Name.Name] = named(node.Type)
			}
		case *ast.StructType:
			fields = node.Fields.List
		case *ast.InterfaceType:
			fields = node.Methods.List
		}
		for _, field := range fields {
			if field.Names == nil {
				p.embeddings = append(p.embeddings, embedding{positions.Position(field.Pos()), named(field.Type)})
			}
		}
	}
}

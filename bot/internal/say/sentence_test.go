package say

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// method names what a call calls, if that is a method or a package's function.
func method(n ast.Node) (string, []ast.Expr) {
	if call, ok := n.(*ast.CallExpr); ok {
		switch called := call.Fun.(type) {
		case *ast.SelectorExpr:
			return called.Sel.Name, call.Args
		case *ast.Ident:
			return called.Name, call.Args
		}
	}
	return "", nil
}

// glue returns the literals with which a node joins pieces of text.
func glue(n ast.Node) (pieces []ast.Expr) {
	if sum, ok := n.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		if _, whole := literal(sum); !whole {
			return []ast.Expr{sum.X, sum.Y}
		}
	}
	switch name, args := method(n); name {
	case "Sprintf", "Sprint", "Fprintf", "WriteString", "Join", "join", "when", "dotted", "sentences", "Lines":
		return args
	}
	return nil
}

// Languages differ in these marks and in the spaces around them, so only a catalogue may hold one.
func TestCodeAddsNoPunctuationToWords(t *testing.T) {
	times := regexp.MustCompile(`<t:%d:\w>|:%02d`)
	files := token.NewFileSet()
	for _, file := range parse(t, files, "*.go") {
		ast.Inspect(file, func(n ast.Node) bool {
			for _, piece := range glue(n) {
				if text, _ := literal(piece); strings.ContainsAny(times.ReplaceAllString(text, ""), ":;?!()[]") {
					t.Errorf("%s: %q belongs in a message", files.Position(piece.Pos()), text)
				}
			}
			return true
		})
	}
}

// A button's label is a command, which no language can bend into a part of a sentence.
func TestNoLabelIsPutIntoAMessage(t *testing.T) {
	files := token.NewFileSet()
	code := parse(t, files, "*.go")
	var labels []string // the names of phrases and methods
	holdsLabel := func(root ast.Node) (found bool) {
		ast.Inspect(root, func(n ast.Node) bool {
			if e, ok := n.(ast.Expr); ok {
				text, _ := literal(e)
				found = found || strings.HasPrefix(text, "label.")
			}
			return !found
		})
		return found
	}
	for _, file := range code {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if holdsLabel(n) {
					labels = append(labels, n.Name.Name)
				}
			case *ast.ValueSpec:
				if holdsLabel(n) {
					labels = append(labels, n.Names[0].Name)
				}
			}
			return true
		})
	}
	if !slices.Contains(labels, "Undo") || !slices.Contains(labels, "DealsLeft") {
		t.Fatalf("the labels found are only %v", labels)
	}
	for _, file := range code {
		ast.PreorderStack(file, nil, func(n ast.Node, around []ast.Node) bool {
			name, args := method(n)
			if name == "Say" {
				if phrase, ok := args[0].(*ast.Ident); ok {
					name = phrase.Name
				}
			}
			if slices.Contains(labels, name) && slices.ContainsFunc(around, isMessage) {
				t.Errorf("%s: the label %s is a value of a message", files.Position(n.Pos()), name)
			}
			return true
		})
	}
}

func isMessage(n ast.Node) bool {
	name, _ := method(n)
	return name == "text" || name == "plural"
}

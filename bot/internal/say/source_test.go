package say

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write catalogues/en.json from the code, and list the translations that this makes stale")

// forms is a message: its text by plural form, or under "other" alone if it has no number.
type forms map[string]string

func (f forms) plural() bool { return len(f) > 1 }

func (f forms) MarshalJSON() ([]byte, error) {
	if f.plural() {
		return plainJSON(map[string]string(f))
	}
	return plainJSON(f["other"])
}

func (f *forms) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*f = forms{"other": text}
		return nil
	}
	err := json.Unmarshal(data, (*map[string]string)(f))
	// Translators' tools add these.
	delete(*f, "description")
	delete(*f, "hash")
	return err
}

func plainJSON(value any) ([]byte, error) {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	err := e.Encode(value)
	return b.Bytes(), err
}

// literal evaluates a string, or a sum of strings.
func literal(e ast.Expr) (string, bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, ok := literal(e.X)
		right, alsoOK := literal(e.Y)
		return left + right, ok && alsoOK
	}
	return "", false
}

// source collects the messages in this package's code.
type source struct {
	*testing.T
	files    *token.FileSet
	messages map[string]forms
}

func parse(t *testing.T, files *token.FileSet, pattern string) (parsed []*ast.File) {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	return parsed
}

func messagesInCode(t *testing.T) map[string]forms {
	t.Helper()
	s := source{t, token.NewFileSet(), map[string]forms{}}
	for _, file := range parse(t, s.files, "*.go") {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				return n.Name.Name != "Say"
			case *ast.CallExpr:
				s.call(n)
			case *ast.CompositeLit:
				s.phrases(n)
			}
			return true
		})
	}
	return s.messages
}

func (s source) call(call *ast.CallExpr) {
	method, ok := call.Fun.(*ast.SelectorExpr)
	switch {
	case ok && method.Sel.Name == "text":
		s.add(call.Args[0], map[string]ast.Expr{"other": call.Args[1]}, call.Args[2:])
	case ok && method.Sel.Name == "plural":
		s.add(call.Args[0], map[string]ast.Expr{"one": call.Args[2], "other": call.Args[3]}, call.Args[4:])
	}
}

func isPhrase(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "Phrase"
}

// phrases reads a Phrase, or a list or map whose phrases leave their type out.
func (s source) phrases(lit *ast.CompositeLit) {
	var inner ast.Expr
	switch kind := lit.Type.(type) {
	case *ast.ArrayType:
		inner = kind.Elt
	case *ast.MapType:
		inner = kind.Value
	}
	if name, ok := lit.Type.(*ast.Ident); ok && name.Name == "pageMessage" && len(lit.Elts) == 2 {
		english, _ := literal(lit.Elts[1])
		var values []ast.Expr // The page fills them in.
		for _, value := range valuesIn(english) {
			values = append(values, &ast.BasicLit{Value: strconv.Quote(value)}, nil)
		}
		s.add(lit.Elts[0], map[string]ast.Expr{"other": lit.Elts[1]}, values)
	}
	if isPhrase(lit.Type) && len(lit.Elts) == 2 {
		s.add(lit.Elts[0], map[string]ast.Expr{"other": lit.Elts[1]}, nil)
	}
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
		}
		if phrase, ok := element.(*ast.CompositeLit); ok && phrase.Type == nil {
			phrase.Type = inner // The walk comes to it next.
		}
	}
}

func (s source) add(idExpr ast.Expr, texts map[string]ast.Expr, values []ast.Expr) {
	at := s.files.Position(idExpr.Pos())
	id, ok := literal(idExpr)
	if !ok || s.messages[id] != nil {
		s.Errorf("%s: the id %q must be a literal, and used in one place", at, id)
	}
	var given []string
	if len(texts) > 1 {
		given = append(given, "Count")
	}
	for pair := range slices.Chunk(values, 2) {
		name, _ := literal(pair[0])
		given = append(given, name)
	}
	slices.Sort(given)
	s.messages[id] = forms{}
	for form, e := range texts {
		text, ok := literal(e)
		if !ok || len(values)%2 != 0 || !slices.Equal(valuesIn(text), given) {
			s.Errorf("%s: each form of %s must be a literal that shows %v, and this shows %v", at, id, given, valuesIn(text))
		}
		s.messages[id][form] = text
	}
}

func TestTheEnglishCatalogueIsWhatTheCodeSays(t *testing.T) {
	const path = "catalogues/en.json"
	inCode := messagesInCode(t)
	if *update {
		file, err := plainJSON(inCode)
		if err == nil {
			err = markStale(staleList, readCatalogue(t, "en"), inCode)
		}
		if err == nil {
			err = os.WriteFile(path, file, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	inFile := readCatalogue(t, "en")
	both := maps.Clone(inFile)
	maps.Copy(both, inCode)
	for id := range both {
		if !maps.Equal(inCode[id], inFile[id]) {
			t.Errorf("%s is %q in the code and %q in %s: run go test ./bot/internal/say -update", id, inCode[id], inFile[id], path)
		}
	}
}

// TestEveryPhraseIsUsed does for exported phrases and methods what the linter does for the rest.
func TestEveryPhraseIsUsed(t *testing.T) {
	files, mentions := token.NewFileSet(), map[string]int{}
	own := parse(t, files, "*.go")
	var declared []string
	for _, file := range slices.Concat(own, parse(t, files, "../chat/*.go"), parse(t, files, "../web/*.go"), parse(t, files, "../widget/*.go"), parse(t, files, "../../*.go")) {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				mentions[n.Name]++
			case *ast.FuncDecl:
				if n.Recv != nil && n.Name.IsExported() && slices.Contains(own, file) {
					declared = append(declared, n.Name.Name)
				}
			case *ast.ValueSpec:
				for i, value := range n.Values {
					if lit, ok := value.(*ast.CompositeLit); ok && isPhrase(lit.Type) {
						declared = append(declared, n.Names[i].Name)
					}
				}
			}
			return true
		})
	}
	for _, name := range declared {
		if mentions[name] < 2 {
			t.Errorf("nothing says %s", name)
		}
	}
}

package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const dotEnv = ".env"

// maxTextFile bounds a .env file or a token file.
const maxTextFile = 64 << 10

// assignment gives a variable a value.
type assignment struct {
	name, value string
	variable
}

// readDotEnv never quotes the file in an error, since it holds the token.
func readDotEnv(path string) (assignments []assignment, err error) {
	// A folder of that name is most likely a Python environment.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil, nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	// A quoted value may span lines, so lines are gathered until they parse.
	lines, first := strings.Split(text, "\n"), 0
	for last := range lines {
		values, ok := parseDotEnv(strings.Join(lines[first:last+1], "\n"))
		if !ok {
			continue
		}
		for name, value := range values {
			assignments = append(assignments, assignment{name, value, variable{path, first + 1}})
		}
		first = last + 1
	}
	if first < len(lines) {
		return nil, fmt.Errorf("%s, line %d: expected NAME=value, with any quotes closed", path, first+1)
	}
	return assignments, nil
}

// godotenv takes $ for a variable and \ for an escape, which would cut a password
// or a Windows path short. So it is given private-use characters in their place.
// It also misses some comments, so each is moved to a line of its own, and is
// moved back if it was inside quotes.
var (
	mask   = strings.NewReplacer(`\"`, `\"`, `\`, "\ue000", "$", "\ue001", " #", "\n#\ue002", "\t#", "\n#\ue003", `='#`, "='\ue004", `="#`, "=\"\ue004")
	unmask = strings.NewReplacer("\ue000", `\`, "\ue001", "$", "\n#\ue002", " #", "\n#\ue003", "\t#", "\ue004", "#")
)

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)

// parseDotEnv drops godotenv's errors, which quote the text. It also refuses
// what godotenv takes for a variable with no name, such as a bare token.
func parseDotEnv(text string) (values map[string]string, ok bool) {
	values, err := godotenv.Unmarshal(mask.Replace(text) + "\n")
	for name, value := range values {
		if !variableName.MatchString(name) {
			return nil, false
		}
		if isSetting(name) && strings.HasPrefix(value, "#") {
			value = "" // It is only a comment. A # that follows a quote is still masked.
		}
		values[name] = unmask.Replace(value)
	}
	return values, err == nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readText reads a small file that a person has saved.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTextFile+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxTextFile {
		return "", tooLarge(path, maxTextFile)
	}
	// Notepad adds a byte-order mark, and PowerShell's > writes UTF-16.
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return "", fmt.Errorf("%s is not text: save it as UTF-8", path)
	}
	return lineEnds.Replace(text), nil
}

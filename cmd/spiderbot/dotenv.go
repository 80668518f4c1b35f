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
	for i, line := range strings.Split(text, "\n") {
		name, value, ok := parseLine(line)
		if !ok {
			return nil, fmt.Errorf("%s, line %d: expected NAME=value, with any quotes closed", path, i+1)
		}
		if name != "" {
			assignments = append(assignments, assignment{name, value, variable{path, i + 1}})
		}
	}
	return assignments, nil
}

// godotenv takes $ for a variable and \ for an escape, which would cut a password
// or a Windows path short, so it gets private-use characters in their place. It
// looks for a comment from the end of a line, so each # gets a line of its own.
var (
	mask   = strings.NewReplacer(`\`, "\ue000", "$", "\ue001", " #", "\n #", "\t#", "\n\t#")
	unmask = strings.NewReplacer("\ue000", `\`, "\ue001", "$", "\n", "")
)

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)

// parseLine reads NAME=value. A blank line or a comment has no name.
func parseLine(line string) (name, value string, ok bool) {
	values, err := godotenv.Unmarshal(mask.Replace(line) + "\n")
	for name, value := range values {
		if isSetting(name) && strings.Contains(line, name+"=#") {
			value = ""
		}
		return name, unmask.Replace(value), err == nil && len(values) == 1 && variableName.MatchString(name)
	}
	return "", "", err == nil
}

// readText reads a small file that a person has saved.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	// Notepad adds a byte-order mark, and PowerShell's > writes UTF-16.
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTextFile+1))
	if len(data) > maxTextFile {
		return "", tooLarge(path, maxTextFile)
	}
	return string(data), err
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxDotEnv = 64 << 10

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)

// loadDotEnv sets the variables of a .env file that the environment leaves
// blank. The file holds the token, so no error may quote it.
func loadDotEnv(path string) error {
	// A folder of that name is a Python environment, and none of our business.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil
	}
	data, err := readFile(path, maxDotEnv)
	if err != nil {
		return err
	}
	// Notepad adds a byte-order mark, and PowerShell's > writes UTF-16.
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return fmt.Errorf("%s is not text: save it as UTF-8", path)
	}
	variables, ok := parseDotEnv(text)
	if !ok {
		return fmt.Errorf("%s, line %d: expected NAME=value, with any quotes closed", path, firstBadLine(text))
	}
	for name, value := range variables {
		if os.Getenv(name) != "" {
			continue
		}
		if err := os.Setenv(name, value); err != nil {
			return fmt.Errorf("%s: a value holds a character that no variable can: save the file as UTF-8", path)
		}
	}
	return nil
}

// parseDotEnv drops godotenv's errors, which quote the file. It also refuses
// what godotenv takes for a variable with no name, such as a bare token.
func parseDotEnv(text string) (variables map[string]string, ok bool) {
	variables, err := godotenv.Unmarshal(text + "\n")
	for name := range variables {
		if !variableName.MatchString(name) {
			return nil, false
		}
	}
	return variables, err == nil
}

// firstBadLine returns the line after the longest start of text that parses.
// A quoted value may span lines, so they cannot be tried one by one.
func firstBadLine(text string) int {
	good, end, number := 0, 0, 0
	for line := range strings.Lines(text) {
		end, number = end+len(line), number+1
		if _, ok := parseDotEnv(text[:end]); ok {
			good = number
		}
	}
	return good + 1
}

// unsetBlankSettings makes "SPIDER_DB=" mean the default. Compose files and
// templates leave variables blank when they have no value for them.
func unsetBlankSettings() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if value == "" && (strings.HasPrefix(name, "SPIDER_") || strings.HasPrefix(name, "DISCORD_")) {
			_ = os.Unsetenv(name) // It fails only for a name that could not have been set.
		}
	}
}

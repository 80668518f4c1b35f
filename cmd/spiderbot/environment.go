package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxTextFile bounds a .env file or a token file.
const maxTextFile = 64 << 10

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)

// assignment matches a line of a .env file that sets a variable.
var assignment = regexp.MustCompile(`^\s*(?:export\s+)?([\w.]+)\s*[=:](.*)`)

// environment knows where each of the bot's variables was set.
type environment map[string]variable

// variable is a setting's value as it was found.
type variable struct {
	file string // empty for the process's environment
	line int
	// verbatim is the value with less done to it: a comment left on, say.
	verbatim string
}

func (v variable) place() string {
	if v.file == "" {
		return "the environment"
	}
	return fmt.Sprintf("%s, line %d", v.file, v.line)
}

func isSetting(name string) bool {
	return strings.HasPrefix(name, "SPIDER_") || strings.HasPrefix(name, "DISCORD_")
}

// loadEnvironment gives each setting its plain value, and takes from a .env
// file the variables that the environment leaves blank. A blank setting is
// unset, so that it means the default: compose files and templates leave
// variables blank when they have no value for them.
func loadEnvironment(dotEnv string) (environment, error) {
	env := environment{}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); isSetting(name) {
			env[name] = variable{verbatim: value}
			if err := setOrUnset(name, plainValue(value)); err != nil {
				return nil, err
			}
		}
	}
	return env, env.loadDotEnv(dotEnv)
}

func setOrUnset(name, value string) error {
	if value == "" {
		return os.Unsetenv(name)
	}
	return os.Setenv(name, value)
}

// loadDotEnv never quotes the file in an error, since it holds the token.
func (env environment) loadDotEnv(path string) error {
	// A folder of that name is most likely a Python environment.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil
	}
	text, err := readText(path)
	if err != nil {
		return err
	}
	values, ok := parseDotEnv(text)
	if !ok {
		return fmt.Errorf("%s, line %d: expected NAME=value, with any quotes closed", path, firstBadLine(text))
	}
	lines, lastSet := strings.Split(text, "\n"), map[string]int{}
	for i, line := range lines {
		if match := assignment.FindStringSubmatch(line); match != nil {
			lastSet[match[1]] = i
		}
	}
	// In the file's order, since a value may refer to one above it.
	for _, name := range slices.SortedFunc(maps.Keys(values), func(a, b string) int { return lastSet[a] - lastSet[b] }) {
		// Go has read GOMEMLIMIT already. Set now, it would only turn off limitMemory.
		if os.Getenv(name) != "" || name == "GOMEMLIMIT" {
			continue
		}
		value := values[name]
		if isSetting(name) {
			env[name] = variable{file: path, line: lastSet[name] + 1, verbatim: value}
			match := assignment.FindStringSubmatch(lines[lastSet[name]])
			if match != nil && match[1] == name && !spansLines(match[2]) {
				value = plainValue(match[2])
			}
		}
		if err := setOrUnset(name, value); err != nil {
			return fmt.Errorf("%s: a value holds a character that no variable can: save the file as UTF-8", path)
		}
	}
	return nil
}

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
	return text, nil
}

var (
	singleQuoted = regexp.MustCompile(`^'([^']*)'\s*(?:#.*)?$`)
	doubleQuoted = regexp.MustCompile(`^"((?:[^"\\]|\\.)*)"\s*(?:#.*)?$`)
	comment      = regexp.MustCompile(`(?:^|\s)#.*`)
	reference    = regexp.MustCompile(`\\\$|\$\{[A-Z_][A-Z0-9_]*\}|\$[A-Z_][A-Z0-9_]*`)
	escapedQuote = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

func spansLines(value string) bool {
	value = strings.TrimSpace(value)
	return strings.IndexAny(value, `"'`) == 0 && !singleQuoted.MatchString(value) && !doubleQuoted.MatchString(value)
}

// plainValue reads what follows "NAME=" as a shell would. It is applied to the
// environment too, because Docker's env files pass on quotes, comments and
// references as they stand, and systemd's pass on comments and references.
func plainValue(text string) string {
	text = strings.TrimSpace(text)
	if match := singleQuoted.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	if match := doubleQuoted.FindStringSubmatch(text); match != nil {
		return expand(escapedQuote.Replace(match[1]))
	}
	text = expand(strings.TrimSpace(comment.ReplaceAllString(text, "")))
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(text, "~/") {
		return home + text[1:]
	}
	return text
}

// expand replaces $NAME and ${NAME}. A bare $NAME that is not set stays, since
// it is more likely part of a name or a password.
func expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(written string) string {
		if written == `\$` {
			return "$"
		}
		value, set := os.LookupEnv(strings.Trim(written, "${}"))
		if !set && !strings.HasPrefix(written, "${") {
			return written
		}
		return value
	})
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

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"spiderbot/storage"
)

// environment knows where each of the bot's variables was set.
type environment map[string]variable

// variable is where one was set.
type variable struct {
	file string // empty for the process's environment
	line int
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
// file the variables that the environment leaves blank.
func loadEnvironment(path string) (environment, error) {
	env := environment{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if !isSetting(name) {
			continue
		}
		// Docker's env files pass on quotes and comments, and systemd's pass on comments.
		if _, plain, ok := parseLine(pair); ok && !namesAFile(value) {
			value = plain
		}
		if err := env.set(assignment{name: name, value: value}); err != nil {
			return nil, err
		}
	}
	assignments, err := readDotEnv(path)
	if err != nil {
		return nil, err
	}
	// Go has read GOMEMLIMIT already. Set now, it would only turn off limitMemory.
	for _, a := range slices.DeleteFunc(assignments, func(a assignment) bool { return os.Getenv(a.name) != "" || a.name == "GOMEMLIMIT" }) {
		if err := env.set(a); err != nil {
			return nil, err
		}
	}
	return env, nil
}

// namesAFile reports whether what looks like a comment or quotes is part of a
// path, since there is a file or a folder of that name.
func namesAFile(value string) bool {
	if folder := filepath.Dir(value); strings.Contains(folder, "#") {
		value = folder
	}
	_, err := os.Stat(value)
	return err == nil
}

var (
	homeFolder = regexp.MustCompile(`^(~|\$HOME|\$\{HOME\})(/|$)`)
	reference  = regexp.MustCompile(`\$\{\w+\}`)
)

// set unsets a blank variable, so that it means the default: compose files and
// templates leave variables blank when they have no value for them.
func (env environment) set(a assignment) error {
	value, unfilled := a.value, false
	switch {
	case isSetting(a.name):
		env[a.name] = a.variable
		home, err := os.UserHomeDir()
		rest := homeFolder.ReplaceAllString(value, "$2")
		if rest != value {
			if err != nil {
				return fmt.Errorf("%s in %s: there is no home folder: %w", a.name, a.place(), err)
			}
			value = home + rest
		}
		// In a URL, a $ is most likely part of the password.
		unfilled = reference.MatchString(rest) || strings.Contains(rest, "$") && !storage.IsURL(rest)
	case strings.HasPrefix(a.name, "PG"):
		unfilled = reference.MatchString(value)
	}
	switch {
	case unfilled:
		return fmt.Errorf("%s in %s refers to another variable, and only $HOME at the start of a path is filled in: write the value out. "+
			"A path that has a $ in its name goes in a flag", a.name, a.place())
	case value == "":
		return os.Unsetenv(a.name)
	case os.Setenv(a.name, value) != nil:
		return fmt.Errorf("%s in %s holds a character that no variable can: save the file as UTF-8", a.name, a.place())
	}
	return nil
}

package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// The words that an error about the command line may quote.
var (
	flagWord   = regexp.MustCompile(`^(-[a-zA-Z]|--[a-z_-]{0,20})$`)
	plainWord  = regexp.MustCompile(`^[a-zA-Z]{0,10}$`)
	numberWord = regexp.MustCompile(`^-?([\d.,]{1,12}[a-z]{0,2}){1,3}$`) // or a duration
)

// usageError says why a command line could not be parsed. kong's errors quote
// what they were given, which may be a token or a password. So the line is parsed
// again with stand-ins for all but the plainest words, and that error is shown.
func usageError(parser *kong.Kong, args []string, env environment) error {
	for name := range env {
		if value := os.Getenv(name); !isPlainValue(value) {
			if err := os.Setenv(name, "<not shown>"); err != nil {
				return err
			}
		}
	}
	_, err := parser.Parse(withStandIns(args))
	if failure, ok := errors.AsType[*kong.ParseError](err); ok {
		err = settings{env, failure.Context}.trace(err)
	}
	if err == nil {
		err = errors.New("the command line cannot be read")
	}
	return fmt.Errorf(`%w (see "spiderbot --help")`, err)
}

func isPlainValue(text string) bool {
	return plainWord.MatchString(text) || numberWord.MatchString(text)
}

// withStandIns keeps the flags' names, their plain values, the command and numbers.
func withStandIns(args []string) []string {
	args = slices.Clone(args)
	afterFlag, afterCommand := false, false
	for i, arg := range args {
		standIn := fmt.Sprintf("<word %d, not shown>", i+1)
		name, value, joined := strings.Cut(arg, "=")
		isFlag := flagWord.MatchString(name)
		switch {
		case isFlag && !isPlainValue(value):
			args[i] = name + "=" + standIn
		case isFlag, arg == standardInput, numberWord.MatchString(arg), afterFlag && plainWord.MatchString(arg):
		case !afterCommand && plainWord.MatchString(arg):
			afterCommand = true
		default:
			args[i] = standIn
		}
		afterFlag = isFlag && !joined
	}
	return args
}

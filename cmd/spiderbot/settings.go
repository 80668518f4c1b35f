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

// settings knows where each flag of the chosen command got its value.
type settings struct {
	env     environment
	command *kong.Context
}

// source is where a value can come from. A later one wins over an earlier one.
type source int

const (
	byDefault source = iota
	fromDotEnv
	fromEnvironment
	fromFlag
)

// origin is where one value came from.
type origin struct {
	source
	name string // of the variable, or of the flag
	variable
}

func (o origin) String() string {
	switch o.source {
	case byDefault:
		return "the default"
	case fromFlag:
		return "--" + o.name
	}
	return o.name + " in " + o.place()
}

func (s settings) origin(flag string) origin {
	if slices.ContainsFunc(s.command.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == flag && !p.Resolved }) {
		return origin{source: fromFlag, name: flag}
	}
	for _, f := range s.command.Flags() {
		if f.Name != flag || len(f.Envs) == 0 {
			continue
		}
		o := origin{name: f.Envs[0], variable: s.env[f.Envs[0]]}
		switch {
		case os.Getenv(o.name) == "":
		case o.file == "":
			o.source = fromEnvironment
		default:
			o.source = fromDotEnv
		}
		return o
	}
	return origin{}
}

// settingError is an error that a flag's value may have caused.
type settingError struct {
	flag string
	error
}

func (e settingError) Unwrap() error { return e.error }

// blameDatabase marks err, unless it is nil, as being about the value of --db.
func blameDatabase(err error) error {
	if err == nil {
		return nil
	}
	return settingError{"db", err}
}

var flagName = regexp.MustCompile(`--[a-z][a-z-]*`)

// trace adds to an error where the values that it speaks of came from.
func (s settings) trace(err error) error {
	if err == nil || s.command == nil {
		return err
	}
	if blamed, ok := errors.AsType[settingError](err); ok {
		o := s.origin(blamed.flag)
		if o.source == byDefault {
			return fmt.Errorf("%w (that is the default: %s or --%s changes it)", err, o.name, blamed.flag)
		}
		return fmt.Errorf("%w (set by %s)", err, o)
	}
	var origins []string
	for _, flag := range slices.Compact(flagName.FindAllString(err.Error(), -1)) {
		if o := s.origin(flag[2:]); o.source == fromDotEnv || o.source == fromEnvironment {
			origins = append(origins, o.String())
		}
	}
	if len(origins) == 0 {
		return err
	}
	return fmt.Errorf("%w (set by %s)", err, strings.Join(origins, " and "))
}

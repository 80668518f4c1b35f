// Package widget holds the buttons of the bot's messages: their ids, their layout,
// and the guard against the second tap of a double tap.
package widget

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"spiderbot/bot/internal/play"
)

// Verb is what a button does. Posted buttons outlive releases, so a verb keeps
// its spelling and its argument for good.
type Verb string

// Scope says what sort of board a message is, and so what its buttons act on.
type Scope uint8

// The scopes.
const (
	Usual    Scope = iota
	Shared         // a board that belongs to its channel
	InPuzzle       // the id's Game is an attempt at a puzzle
)

// ErrBadID means that an id, or its argument, is not one that the bot makes.
var ErrBadID = errors.New("not a button of this bot")

// ID is all that a press needs. As text it is version:verb:game:revision:argument:slot.
// The slot keeps the ids of one message apart, as Discord demands. In front of it
// stands the game's fingerprint, as in 1:move:52:13:cf:1x8k2p.2. After it may come the
// button's [Series], and what [Guard] adds.
type ID struct {
	Scope Scope
	Verb  Verb
	Game  play.Ref // zero for a button that belongs to no game
	Arg   string
}

const (
	idVersion  = "1"
	longestID  = 100
	sharedMark = "t"  // starts the id of each button in scope Shared
	puzzleVerb = "pz" // its argument is attempt.revision.verb.argument
)

// String leaves out the slot, which [Layout] adds.
func (id ID) String() string {
	var prefix, fingerprint string
	switch {
	case id.Scope == Shared:
		prefix = sharedMark
	case id.Scope == InPuzzle && id.Game.ID != 0:
		id = ID{Verb: puzzleVerb, Arg: fmt.Sprintf("%d.%d.%s.%s", id.Game.ID, id.Game.Revision, id.Verb, id.Arg)}
	}
	if id.Game.Fingerprint != 0 {
		fingerprint = strconv.FormatUint(uint64(id.Game.Fingerprint), 36) + "."
	}
	return strings.Join([]string{
		prefix + idVersion, string(id.Verb), strconv.FormatInt(id.Game.ID, 10), strconv.Itoa(id.Game.Revision), id.Arg, fingerprint,
	}, ":")
}

// Prefix is how the id of every usual button with that verb starts.
func Prefix(v Verb) string { return idVersion + ":" + string(v) + ":" }

// Parse reads the id of a button or a menu.
func Parse(text string) (id ID, err error) {
	rest, shared := strings.CutPrefix(text, sharedMark)
	parts := strings.Split(rest, ":")
	if len(text) > longestID || len(parts) != 6 || parts[0] != idVersion {
		return ID{}, ErrBadID
	}
	verb, game, revision, arg, slot := parts[1], parts[2], parts[3], parts[4], parts[5]
	switch inner := strings.Split(arg, "."); {
	case shared:
		id.Scope = Shared
	case verb == puzzleVerb && len(inner) == 4:
		id.Scope, game, revision, verb, arg = InPuzzle, inner[0], inner[1], inner[2], inner[3]
	}
	n, err := ParseNumbers(game+"."+revision, 2)
	if err != nil || n[1] > math.MaxInt32 {
		return ID{}, ErrBadID
	}
	id.Verb, id.Game, id.Arg = Verb(verb), play.Ref{ID: n[0], Revision: int(n[1])}, arg
	if mark, _, marked := strings.Cut(slot, "."); marked {
		if fingerprint, err := strconv.ParseUint(mark, 36, 32); err == nil {
			id.Game.Fingerprint = uint32(fingerprint)
		}
	}
	return id, nil
}

// Numbers writes an argument for [ParseNumbers] to read.
func Numbers(values ...int64) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = strconv.FormatInt(v, 10)
	}
	return strings.Join(parts, ".")
}

// ParseNumbers reads exactly n numbers, none of them negative.
func ParseNumbers(arg string, n int) ([]int64, error) {
	parts := strings.Split(arg, ".")
	if len(parts) != n {
		return nil, ErrBadID
	}
	values := make([]int64, n)
	for i, part := range parts {
		v, err := strconv.ParseUint(part, 10, 63)
		if err != nil {
			return nil, ErrBadID
		}
		values[i] = int64(v)
	}
	return values, nil
}

// Bit is a yes or a no as a number in an argument.
func Bit(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

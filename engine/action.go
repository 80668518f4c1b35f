package engine

import (
	"strconv"
	"strings"
)

// Kind tells the three actions apart.
type Kind uint8

// The kinds of action. The zero value is no action.
const (
	Move Kind = iota + 1
	DealRow
	Undo
)

// Action is something that a player does. Only a Move uses the other fields.
type Action struct {
	Kind     Kind
	From, To Column
	// Count is the number of cards to move. Zero means the only number that
	// fits or, into an empty column, the whole run.
	Count uint8
}

// String returns the action in move notation: cf, cf3, deal or undo.
func (a Action) String() string {
	switch {
	case a.Kind == DealRow:
		return "deal"
	case a.Kind == Undo:
		return "undo"
	case a.Kind != Move:
		return ""
	case a.Count > 0:
		return a.From.String() + a.To.String() + strconv.Itoa(int(a.Count))
	}
	return a.From.String() + a.To.String()
}

// Line is a sequence of actions.
type Line []Action

// String returns the line in move notation, with spaces between the actions.
func (l Line) String() string {
	words := make([]string, len(l))
	for i, a := range l {
		words[i] = a.String()
	}
	return strings.Join(words, " ")
}

// CardMoves returns the number of actions that move cards.
func (l Line) CardMoves() int {
	n := 0
	for _, a := range l {
		if a.Kind == Move {
			n++
		}
	}
	return n
}

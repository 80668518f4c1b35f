package play

import (
	"fmt"

	"spiderbot/engine"
)

// Refusal is an error that changes nothing, and is safe to explain to a player.
// It holds no words: package say has those, in each language.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals of any game.
const (
	ErrNoGame          Refusal = "no-game"
	ErrNotYours        Refusal = "not-yours"
	ErrStale           Refusal = "stale" // the game has moved on
	ErrOver            Refusal = "over"
	ErrNotOver         Refusal = "not-over"
	ErrUnreadable      Refusal = "unreadable" // the stored game is damaged
	ErrLogFull         Refusal = "log-full"
	ErrNothingToReview Refusal = "nothing-to-review"
	ErrNoSolution      Refusal = "no-solution"
	ErrWouldAssist     Refusal = "would-assist" // this would make an open game assisted
	ErrLocked          Refusal = "locked"       // the hidden cards are still secret
	ErrRanked          Refusal = "ranked"       // the ranked attempt has not ended
	ErrUntouched       Refusal = "untouched"    // nothing has been played in the ranked attempt
	ErrNoHintsLeft     Refusal = "no-hints-left"
	ErrJustPublished   Refusal = "just-published"
	ErrAlone           Refusal = "alone"              // that needs a place with other people
	ErrNoGradeToChoose Refusal = "no-grade-to-choose" // the order is for a Random Shuffle, or names its deal
)

// ReplaceError says that starting a game would end one in which something has
// been played. Repeat the order with Replace set to go ahead.
type ReplaceError struct{ Game Summary }

func (e *ReplaceError) Error() string { return fmt.Sprintf("game %d is in progress", e.Game.ID) }

// UnseenError refuses a move in a list because it depends on a card that an
// earlier move of the list would turn up or deal. Saying more would show the
// player that card without their having played for it.
type UnseenError struct {
	Number int // of the move in the list, from 1
	Action engine.Action
	Ranked bool // refused whether or not it is legal
}

func (e *UnseenError) Error() string {
	return fmt.Sprintf("move %d (%s) depends on a card that has not been seen", e.Number, e.Action)
}

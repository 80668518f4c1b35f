package play

import (
	"errors"
	"fmt"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Refusals. None of them changes anything, and each is safe to explain to a player.
var (
	ErrNoGame          = errors.New("no such game")
	ErrNotYours        = errors.New("another player's game")
	ErrStale           = errors.New("the game has moved on")
	ErrOver            = errors.New("the game is over")
	ErrNotOver         = errors.New("the game is not over")
	ErrUnreadable      = errors.New("the stored game cannot be read")
	ErrNotSaved        = storage.ErrNotSaved
	ErrLogFull         = errors.New("the game's log is full")
	ErrTooFast         = errors.New("too many taps")
	ErrTooManyGames    = errors.New("too many new games")
	ErrTooManySearches = errors.New("too many searches")
	ErrBusy            = errors.New("the solver's queue is full")
	ErrWorking         = errors.New("the player already has a job in the queue")
	ErrUncertified     = errors.New("no winning line was found for that deal")
	ErrNoSolution      = errors.New("no such solution")
	ErrWouldAssist     = errors.New("this would make an open game assisted")
	ErrLocked          = errors.New("locked until the daily closes")
	ErrRanked          = errors.New("the ranked attempt has not ended")
	ErrUntouched       = errors.New("nothing has been played in the ranked attempt")
	ErrJustShared      = errors.New("the result was shared a moment ago")
	ErrNoChannel       = errors.New("the daily post has no channel")
	ErrNoEntry         = errors.New("the player is not on that day's board")
)

// ReplaceError says that starting a game would end one in which something has
// been played. Repeat the order with Replace set to go ahead.
type ReplaceError struct{ Game Summary }

func (e *ReplaceError) Error() string { return fmt.Sprintf("game %d is in progress", e.Game.ID) }

// UnseenError refuses a move in a list because it hangs on a card that an
// earlier move of the list would turn up or deal. Saying more would show the
// player that card without their having played for it.
type UnseenError struct {
	Place  int // from 1
	Action engine.Action
	Ranked bool // refused whether or not it is legal
}

func (e *UnseenError) Error() string {
	return fmt.Sprintf("move %d (%s) depends on a card that has not been seen", e.Place, e.Action)
}

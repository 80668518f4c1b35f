package play

import (
	"fmt"

	"spiderbot/engine"
	"spiderbot/storage"
)

// code is a refusal. It holds no words: package say has those, in each language.
type code string

func (c code) Error() string { return string(c) }

// Refusals. None of them changes anything, and each is safe to explain to a player.
var (
	ErrNoGame             error = code("no-game")
	ErrNotYours           error = code("not-yours")
	ErrStale              error = code("stale") // the game has moved on
	ErrOver               error = code("over")
	ErrNotOver            error = code("not-over")
	ErrUnreadable         error = code("unreadable") // the stored game is damaged
	ErrNotSaved                 = storage.ErrNotSaved
	ErrAway                     = storage.ErrAway
	ErrUnconfirmed              = storage.ErrUnconfirmed // the only one that may have changed something
	ErrOverloaded               = storage.ErrBusy        // too many transactions are waiting
	ErrLogFull            error = code("log-full")
	ErrTooFast            error = code("too-fast")
	ErrTooManyGames       error = code("too-many-games")
	ErrTooManySearches    error = code("too-many-searches")
	ErrTooManyPosts       error = code("too-many-posts")
	ErrTooManyDeletions   error = code("too-many-deletions")
	ErrBusy               error = code("busy")        // the solver's queue is full
	ErrWorking            error = code("working")     // the player already has a job in it
	ErrUncertified        error = code("uncertified") // no winning line was found for that deal
	ErrNoPuzzle           error = code("no-puzzle")
	ErrNothingToReview    error = code("nothing-to-review")
	ErrNoSolution         error = code("no-solution")
	ErrWouldAssist        error = code("would-assist") // this would make an open game assisted
	ErrLocked             error = code("locked")       // until the contest closes
	ErrRanked             error = code("ranked")       // the ranked attempt has not ended
	ErrUntouched          error = code("untouched")    // nothing has been played in the ranked attempt
	ErrNoHintsLeft        error = code("no-hints-left")
	ErrJustShared         error = code("just-shared")
	ErrNoChannel          error = code("no-channel") // the daily post has none
	ErrOnNoBoard          error = code("on-no-board")
	ErrNobodyDeletedThere error = code("nobody-deleted-there") // that place is no deleted player's
	ErrNoEntry            error = code("no-entry")             // the player is not on that day's board

	ErrAlone             error = code("alone") // playing together needs a server or a chat between people
	ErrNoRace            error = code("no-race")
	ErrRaceOpen          error = code("race-open")
	ErrRaceClosed        error = code("race-closed")
	ErrRaceFull          error = code("race-full")
	ErrNotInDuel         error = code("not-in-duel")
	ErrNotStarter        error = code("not-starter")
	ErrCannotDecline     error = code("cannot-decline")
	ErrOwnOpponent       error = code("own-opponent")
	ErrNoChallenges      error = code("no-challenges") // the opponent has turned them off
	ErrOpponentDeleted   error = code("opponent-deleted")
	ErrChallenged        error = code("challenged") // that duel is open already
	ErrOwnRacesOpen      error = code("own-races-open")
	ErrChannelRacesOpen  error = code("channel-races-open")
	ErrTooManyRaces      error = code("too-many-races")
	ErrTooManyChallenges error = code("too-many-challenges")
	ErrAwayFromTable     error = code("away-from-table")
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

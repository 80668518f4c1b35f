package say

import (
	"errors"
	"fmt"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// What went wrong, where no error carries it.
const (
	Failure       = "Something went wrong on my side. `/spider resume` shows your game as it was saved."
	UnknownButton = "I do not know that button. `/spider resume` brings your board back."
	NoMoves       = "Type at least one move, such as `cf` to move from column c to column f."
	NeedsManager  = "Only someone with the Manage Server permission can do that, in a server."
)

// MaxTyped is the most characters that typed moves may have.
const MaxTyped = 4000

// TooMuchTyped refuses a list that is over MaxTyped.
func TooMuchTyped() string {
	return fmt.Sprintf("That is more than %d characters, so nothing was played. Send it in parts.", MaxTyped)
}

var refusals = []struct {
	err  error
	text string
}{
	{play.ErrNoGame, "You have no game here yet."},
	{play.ErrNotYours, "That is another player's game, so nothing changed. You can have one of your own."},
	{play.ErrStale, Refreshed},
	{play.ErrOver, AlreadyOver},
	{play.ErrNotOver, "That is for a game that has been won or given up."},
	{play.ErrUnreadable, "That game's record is damaged and I cannot read it. Your other games and your statistics are safe."},
	{play.ErrNotSaved, "**That was not saved**: my database is full or busy. Your game stands as it was. Try again in a moment."},
	{play.ErrLogFull, fmt.Sprintf("A game can have %d moves, deals and undos at most, so nothing was played. You can replay the deal.", play.MaxLog)},
	{play.ErrTooFast, "That is too many taps too quickly, so this one did nothing. Wait a second."},
	{play.ErrTooManyGames, "That is too many new games in a short time. Wait a few seconds."},
	{play.ErrTooManySearches, "You have asked a lot of the solver in a short time. Wait ten seconds."},
	{play.ErrBusy, "Sorry, the solver is busy with other players. Please try again in a moment."},
	{play.ErrWorking, "I am still busy with your last request. One moment."},
	{play.ErrNoSolution, "That solution is no longer stored. Ask for it again with `/spider solution`."},
	{play.ErrLocked, "That stays locked until this daily closes, to keep it fair."},
	{play.ErrRanked, "Your ranked attempt is still open. You can replay once you have won it or given it up (under More)."},
	{play.ErrUntouched, "You have played nothing yet, so there is nothing to give up. The daily waits for you."},
	{play.ErrJustShared, "You shared that a moment ago."},
	{play.ErrNoChannel, "Pick a channel the first time: `/spider-admin daily channel:`"},
	{play.ErrNoEntry, "That player is not on that day's board."},
}

// Refusal explains an error to a player. known is false for one that is nothing
// a player could have caused or can cure. many says that a list was typed.
func Refusal(err error, many bool) (text string, known bool) {
	var (
		line     *engine.LineError
		notation *engine.NotationError
		unseen   *play.UnseenError
	)
	switch {
	case errors.As(err, &line) && many:
		return inList(line.Place, line.Rule.Action, rule(line.Rule)), true
	case errors.As(err, &line):
		return "⚠️ " + rule(line.Rule), true
	case errors.As(err, &notation):
		return fmt.Sprintf("⚠️ I cannot read move %d, %s, so nothing was played. Write two columns from a to j, "+
			"such as `cf` or `c to f`, or `cf3` for three cards into a gap, or `deal` or `undo`.", notation.Place, typed(notation.Text)), true
	case errors.As(err, &unseen) && unseen.Ranked:
		return inList(unseen.Place, unseen.Action, "It depends on a card that the list itself turns up or deals. In a ranked daily, end the list before it."), true
	case errors.As(err, &unseen):
		return inList(unseen.Place, unseen.Action, "It does not fit the cards that the moves before it would uncover."), true
	}
	for _, r := range refusals {
		if errors.Is(err, r.err) {
			return r.text, true
		}
	}
	return Failure, false
}

func inList(place int, a engine.Action, why string) string {
	return fmt.Sprintf("⚠️ Nothing was played, because of move %d, `%s`. %s", place, a, why)
}

func rule(e *engine.RuleError) string {
	from, to := e.Action.From, e.Action.To
	const option = " Unrestricted Undo, in the settings, allows that in a free game."
	switch e.Violation {
	case engine.SameColumn:
		return "A move needs two different columns."
	case engine.EmptySource:
		return fmt.Sprintf("Column %s is empty.", from)
	case engine.NoFit:
		if e.Target.Rank() == engine.Ace {
			return fmt.Sprintf("Nothing goes on an Ace, and column %s ends in %s.", to, cards(e.Target))
		}
		return fmt.Sprintf("The %s in column %s needs a card one rank lower (%s), and column %s can move only %s.",
			cards(e.Target), to, e.Target.Rank()-1, from, cards(e.Run...))
	case engine.WrongCount:
		if e.Target == 0 {
			return fmt.Sprintf("Only %s can move together from column %s: %s.", count(len(e.Run), "card"), from, cards(e.Run...))
		}
		return fmt.Sprintf("That many cards do not fit on the %s in column %s. Leave the number out.", cards(e.Target), to)
	case engine.StockEmpty:
		return "The stock is empty: all five rows have been dealt."
	case engine.EmptyColumns:
		return fmt.Sprintf("You cannot deal while a column is empty. Put a card in %s first.", columns(e.Empty))
	case engine.NothingToUndo:
		return "There is nothing to undo."
	case engine.UndoPastDeal:
		return "A deal cannot be undone." + option
	case engine.UndoPastRun:
		return "A finished run cannot be undone." + option
	case engine.GameWon:
		return "The game would already be won."
	default:
		return "That is not a move."
	}
}

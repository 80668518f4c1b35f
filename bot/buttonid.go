package bot

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// verb is what a button does. Posted buttons outlive releases, so a verb keeps
// its spelling and its argument for good.
type verb string

// The verbs, each with its argument, if it has one. Numbers are joined by dots.
const (
	doBoard         verb = "board"
	doResume        verb = "resume" // opens the game, the one picked from a menu, or else the last
	doGames         verb = "games"  // nothing, or how many to skip
	doMove          verb = "move"   // an action in move notation
	doDeal          verb = "deal"   // nothing, or askFirst
	doUnrestricted  verb = "gap"    // the same
	doPick          verb = "pick"   // nothing, a source, or a source and an empty column
	doOneTap        verb = "taps"
	doHint          verb = "hint"
	doPlan          verb = "plan"
	doLabels        verb = "labels" // 1 by card, 0 by column
	doUnranked      verb = "unranked!"
	doFinish        verb = "finish"
	doMore          verb = "more"
	doAskGiveUp     verb = "quit"
	doGiveUp        verb = "quit!"
	doPlayMenu      verb = "play"  // a difficulty
	doStart         verb = "new"   // see orderArg; the game is the one to replace
	doShare         verb = "share" // nothing, or askFirst
	doWatch         verb = "watch"
	doStar          verb = "star"
	doAskShow       verb = "show"
	doShow          verb = "show!" // 1 from the start, 0 from the position
	doAskCheck      verb = "check"
	doCheck         verb = "check!"
	doStep          verb = "step"  // solution, step
	doAskTakeOver   verb = "take?" // solution, step
	doTakeOver      verb = "take"  // solution, step
	doFilm          verb = "film"  // solution
	doDaily         verb = "daily"
	doDaySolution   verb = "day" // day, 1 if agreed to
	doKeepHidden    verb = "hidden"
	doLeaderboard   verb = "top"     // a period or "hall", page
	doPostBoard     verb = "top!"    // the same
	doJoin          verb = "join"    // race
	doRefresh       verb = "race"    // race
	doDecline       verb = "decline" // race
	doAskClose      verb = "close"   // race
	doClose         verb = "close!"  // race
	doKeepOpen      verb = "open"
	doRematch       verb = "rematch"  // race
	doRacePage      verb = "racers"   // race, page
	doTogether      verb = "together" // difficulty, 1 for turns
	doOpenSolver    verb = "solver!"
	doStats         verb = "stats"
	doPostStats     verb = "stats!"
	doAskReset      verb = "reset"
	doReset         verb = "reset!"
	doSettings      verb = "set" // nothing, or name=value; a menu gives the value
	doStopReminders verb = "quiet"
	doHelp          verb = "help" // a chapter, or a chapter and a page
	doPrivacy       verb = "privacy"
	doExport        verb = "export"
	doAskDelete     verb = "delete"
	doDelete        verb = "delete!"
	doReview        verb = "review" // a page: see reviewChart
	doPuzzle        verb = "puzzle" // nothing, or a level's name
	doDayPuzzle     verb = "daypuzzle"
	doInPuzzle      verb = "pz" // attempt, revision, then the verb and argument of a board's button
	doNothing       verb = "none"
)

const (
	idVersion = "1"
	longestID = 100
	// tableMark starts the id of each button on a shared table's own message. The
	// rest is the id of the same button on any board.
	tableMark = "t"
)

var errBadButton = errors.New("not a button of this bot")

// buttonID is all that a press needs: version:verb:game:revision:argument:slot.
// The slot keeps the ids of one message apart, as Discord demands, and ends in
// a [spot]. On a board it also holds a fingerprint: see [stamp].
type buttonID struct {
	verb verb
	game play.Ref // zero for a button that belongs to no game
	arg  string
}

// String leaves out the slot, which layout adds.
func (id buttonID) String() string {
	return fmt.Sprintf("%s:%s:%d:%d:%s:", idVersion, id.verb, id.game.ID, id.game.Revision, id.arg)
}

func parseButtonID(text string) (buttonID, error) {
	parts := strings.Split(text, ":")
	if len(text) > longestID || len(parts) != 6 || parts[0] != idVersion {
		return buttonID{}, errBadButton
	}
	game, gameErr := strconv.ParseUint(parts[2], 10, 63)
	revision, revisionErr := strconv.ParseUint(parts[3], 10, 31)
	if gameErr != nil || revisionErr != nil {
		return buttonID{}, errBadButton
	}
	return buttonID{verb(parts[1]), play.Ref{ID: int64(game), Revision: int(revision)}, parts[4]}, nil
}

// parseCustomID reads the id of a button that may be on a shared table.
func parseCustomID(text string) (id buttonID, atTable bool, err error) {
	text, atTable = strings.CutPrefix(text, tableMark)
	id, err = parseButtonID(text)
	return id, atTable, err
}

// parseAction reads an argument that is one move, deal or undo.
func parseAction(arg string) (engine.Action, error) {
	line, err := engine.ParseLine(arg)
	if err != nil || len(line) != 1 {
		return engine.Action{}, errBadButton
	}
	return line[0], nil
}

// numbers writes an argument for parseNumbers to read.
func numbers(values ...int64) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = strconv.FormatInt(v, 10)
	}
	return strings.Join(parts, ".")
}

// parseNumbers reads exactly n numbers, none of them negative.
func parseNumbers(arg string, n int) ([]int64, error) {
	parts := strings.Split(arg, ".")
	if len(parts) != n {
		return nil, errBadButton
	}
	values := make([]int64, n)
	for i, part := range parts {
		v, err := strconv.ParseUint(part, 10, 63)
		if err != nil {
			return nil, errBadButton
		}
		values[i] = int64(v)
	}
	return values, nil
}

func bit(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

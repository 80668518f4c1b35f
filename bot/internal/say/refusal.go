package say

import (
	"errors"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/storage"
)

// What went wrong, where no error carries it.
var (
	Failure       = Phrase{"refusal.failure", "Something went wrong on my side. `/spider resume` shows your game as it was saved."}
	ResumeFailure = Phrase{"waiting.resumeFailure", "Something went wrong on my side, and I could not show your game. Nothing was changed. Please try again in a minute."}
	Overloaded    = Phrase{"waiting.overloaded", "Sorry, I am busy with too many players just now, so that did nothing. Please try again in a minute."}
	UnknownButton = Phrase{"refusal.unknownButton", "I do not know that button. `/spider resume` brings your board back."}
	NoMoves       = Phrase{"refusal.noMoves", "Type at least one move, such as `cf` to move from column c to column f."}
	ForcedPrivate = Phrase{"place.forcedPrivate", "**The others cannot see that.** Discord made it private. " +
		"Slow mode, AutoMod or a permission that you lack here, such as Use External Apps, can cause that."}
)

// MaxTyped is the most characters that typed moves may have.
const MaxTyped = 4000

// TooMuchTyped refuses a list that is over MaxTyped.
func (p Printer) TooMuchTyped() string {
	return p.text("refusal.tooMuchTyped", "That is more than {{.Most}} characters, so nothing was played. Send it in parts.", "Most", p.number(MaxTyped))
}

// Remedy is what should come with a refusal's words.
type Remedy uint8

// The remedies.
const (
	WordsAlone Remedy = iota
	TheBoard          // the game as it now stands
	OwnGame           // a way to start a game of one's own
	AnyGame           // ways to start a game, since there is none to show
)

// Refusal is an error as a player meets it.
type Refusal struct {
	Text   string
	Remedy Remedy
	Fault  bool // the bot or its database failed, which the host should know
}

// refusals gives the words and the remedy for each error of play and the modes.
var refusals = []struct {
	err    error
	remedy Remedy
	fault  bool
	words  Phrase
}{
	{play.ErrNoGame, AnyGame, false, Phrase{"refusal.noGame", "You have no game here yet."}},
	{play.ErrNotYours, OwnGame, false, Phrase{"refusal.notYours", "That is another player's game, so nothing changed. You can have one of your own."}},
	{play.ErrStale, TheBoard, false, Phrase{"refusal.stale", "That board was out of date. This is the game as it stands."}},
	{play.ErrOver, TheBoard, false, Phrase{"refusal.over", "This game has ended, so nothing changed."}},
	{play.ErrNotOver, WordsAlone, false, Phrase{"refusal.notOver", "That is for a game that has been won or given up."}},
	{play.ErrUnreadable, AnyGame, true, Phrase{"refusal.unreadable", "That game's record is damaged and I cannot read it. Your other games and your statistics are safe."}},
	{storage.ErrUnconfirmed, WordsAlone, true, Phrase{"refusal.unconfirmed", "My database went away just as I was saving that, so **I cannot tell whether it was saved**. In a moment, `/spider resume` will show how your game stands."}},
	{storage.ErrNotSaved, WordsAlone, true, Phrase{"refusal.notSaved", "**That was not saved**: my database is full or busy. Your game stands as it was. Try again in a moment."}},
	{storage.ErrAway, WordsAlone, true, Phrase{"refusal.away", "I cannot reach my database just now, so **nothing can be saved** or shown. Try again in a moment."}},
	{storage.ErrBusy, WordsAlone, true, Overloaded},
	{play.ErrLogFull, TheBoard, false, Phrase{"refusal.logFull", "A game can have 5000 moves, deals and undos at most, so nothing was played. You can replay the deal."}},
	{play.Taps, WordsAlone, false, Phrase{"refusal.tooFast", "That is too many taps too quickly, so this one did nothing. Wait a second."}},
	{play.NewGames, WordsAlone, false, Phrase{"refusal.tooManyGames", "That is too many new games in a short time. Wait a few seconds."}},
	{play.Searches, WordsAlone, false, Phrase{"refusal.tooManySearches", "You have asked a lot of the solver in a short time. Wait ten seconds."}},
	{play.Deletions, WordsAlone, false, Phrase{"refusal.tooManyDeletions", "You have just deleted your data several times. Wait a minute."}},
	{play.Publications, WordsAlone, false, Phrase{"refusal.tooManyPosts", "You have posted a lot in a short time. Wait a minute."}},
	{queue.ErrBusy, WordsAlone, false, Phrase{"refusal.busy", "Sorry, the solver is busy with other players. Please try again in a moment."}},
	{queue.ErrWorking, WordsAlone, false, Phrase{"refusal.working", "I am still busy with your last request. One moment."}},
	{play.ErrElsewhere, WordsAlone, false, Phrase{"refusal.elsewhere", "You have a game open that began somewhere else, and this page cannot give it up. `/spider new` in Discord can."}},
	{play.ErrNotInView, WordsAlone, false, Phrase{"refusal.notInView", "I cannot tell which board you mean, so nothing changed. `/spider resume` brings your game here."}},
	{play.ErrSolutionInView, WordsAlone, false, Phrase{"refusal.solutionInView", "You last looked at a solution, which takes no command, so nothing changed. `/spider resume` brings your game here."}},
	{play.ErrOtherChannel, WordsAlone, false, Phrase{"refusal.otherChannel", "You last looked at a shared table in another channel, so nothing changed. `/spider resume` brings your own game here."}},
	{puzzle.ErrOneMove, WordsAlone, false, Phrase{"refusal.oneMove", "A puzzle takes one card move at a time, and no deal. Nothing was played."}},
	{puzzle.ErrNoMoreMoves, WordsAlone, false, Phrase{"refusal.noMoreMoves", "This try at the puzzle is over, so nothing was played. `/spider resume` goes back to your game."}},
	{puzzle.ErrNoUndo, WordsAlone, false, Phrase{"refusal.noPuzzleUndo", "The day's puzzle has no Undo. Try again starts over, and uses up a try."}},
	{daily.ErrNoSuchDay, WordsAlone, false, Phrase{"refusal.noSuchDay", "No daily here has had that number. The calendar, under `/spider stats`, lists them all."}},
	{contest.ErrNoWinner, WordsAlone, false, Phrase{"refusal.noWinner", "There is no winning game to watch: its result has been removed, or its player has deleted their data."}},
	{puzzle.ErrNoPuzzle, WordsAlone, false, Phrase{"refusal.noPuzzle", "That puzzle is no longer stored for you. `/spider puzzle` gives you a new one."}},
	{play.ErrNothingToReview, AnyGame, false, Phrase{"refusal.nothingToReview", "You have no finished game to review yet. Win one, or give one up."}},
	{play.ErrNoGradeToChoose, WordsAlone, false, Phrase{"refusal.noGradeToChoose", "A numbered deal has its own grade, and a Random Shuffle has none, so nothing was started. Give `grade` without them."}},
	{play.ErrNoSolution, WordsAlone, false, Phrase{"refusal.noSolution", "That solution is no longer stored. Ask for it again with `/spider solution`."}},
	{play.ErrLocked, WordsAlone, false, Phrase{"refusal.locked", "That stays locked until this deal closes, to keep it fair."}},
	{play.ErrRanked, TheBoard, false, Phrase{"refusal.ranked", "Your ranked attempt is still open. You can replay once you have won it or given it up (under More)."}},
	{play.ErrUntouched, TheBoard, false, Phrase{"refusal.untouched", "You have played nothing yet, so there is nothing to give up. The deal waits for you."}},
	{play.ErrNoHintsLeft, TheBoard, false, Phrase{"refusal.noHintsLeft", "You have no hints left in this ranked attempt."}},
	{play.ErrJustPublished, WordsAlone, false, Phrase{"refusal.justShared", "You have shared that already."}},
	{daily.ErrNoChannel, WordsAlone, false, Phrase{"refusal.noChannel", "Pick a channel the first time: `/spider-admin daily channel:`"}},
	{contest.ErrOnNoBoard, WordsAlone, false, Phrase{"refusal.onNoBoard", "That player is on no board of this server."}},
	{daily.ErrNobodyDeletedThere, WordsAlone, false, Phrase{"refusal.nobodyDeletedThere", "Name a `player`, or give the `place` of a deleted player on that day's board."}},
	{daily.ErrNoEntry, WordsAlone, false, Phrase{"refusal.noEntry", "That player is not on that day's board."}},
	{play.ErrAlone, WordsAlone, false, Phrase{"refusal.alone", "That takes other people. Try it in a server or a group chat."}},
	{race.ErrNoRace, WordsAlone, false, Phrase{"refusal.noRace", "That race is no longer stored. `/spider race` starts one."}},
	{race.ErrNoWeekday, WordsAlone, false, Phrase{"refusal.noWeekday", "Pick a day the first time: `/spider-admin race weekday:`"}},
	{race.ErrOpen, WordsAlone, false, Phrase{"refusal.raceOpen", "That race is still open."}},
	{race.ErrClosed, WordsAlone, false, Phrase{"refusal.raceClosed", "That race has closed. Rematch starts another like it."}},
	{race.ErrFull, WordsAlone, false, Phrase{"refusal.raceFull", "That race is full: it takes 1000 players at most."}},
	{race.ErrNotInDuel, WordsAlone, false, Phrase{"refusal.notInDuel", "That duel is between two other players. `/spider race` starts one of your own."}},
	{race.ErrNotStarter, WordsAlone, false, Phrase{"refusal.notStarter", "Only whoever started the race, or an admin, can close it."}},
	{race.ErrCannotDecline, WordsAlone, false, Phrase{"refusal.cannotDecline", "Only the player who was challenged can decline, and only before joining."}},
	{race.ErrOwnOpponent, WordsAlone, false, Phrase{"refusal.ownOpponent", "You cannot challenge yourself."}},
	{race.ErrNoChallenges, WordsAlone, false, Phrase{"refusal.noChallenges", "That player does not take challenges."}},
	{race.ErrOpponentDeleted, WordsAlone, false, Phrase{"refusal.opponentDeleted", "The other player has deleted their data, so there is no rematch."}},
	{race.ErrChallenged, WordsAlone, false, Phrase{"refusal.challenged", "You have challenged that player already, and that duel is still open."}},
	{race.ErrOwnRacesOpen, WordsAlone, false, Phrase{"refusal.ownRacesOpen", "You have 3 races open, which is the most. Close one, or wait for one to end."}},
	{race.ErrChannelRacesOpen, WordsAlone, false, Phrase{"refusal.channelRacesOpen", "This channel has 5 races open, which is the most. Join one, or wait for one to end."}},
	{race.NewRaces, WordsAlone, false, Phrase{"refusal.tooManyRaces", "You have started a lot of races in a short time. Wait two minutes."}},
	{race.Challenges, WordsAlone, false, Phrase{"refusal.tooManyChallenges", "You have sent a lot of challenges in a short time. Wait ten minutes."}},
	{shared.ErrNoReplay, WordsAlone, false, Phrase{"refusal.noSharedReplay", "A shared table cannot be replayed. `/spider resume` goes back to your own game."}},
	{shared.ErrOneAtATime, WordsAlone, false, Phrase{"refusal.oneMoveATurn", "This table is played in turns, so type one move at a time. Nothing was played."}},
	{shared.ErrOwnMotion, WordsAlone, false, Phrase{"refusal.ownMotion", "You asked for that, so it takes another player to agree."}},
}

// Refusal explains an error to a player. many says that a list of moves was typed.
func (p Printer) Refusal(err error, many bool) Refusal {
	if line, ok := errors.AsType[*engine.LineError](err); ok {
		if many {
			return Refusal{Text: p.inList(line.Number, line.Rule.Action, p.rule(line.Rule)), Remedy: TheBoard}
		}
		return Refusal{Text: warning(p.rule(line.Rule)), Remedy: TheBoard}
	}
	if notation, ok := errors.AsType[*engine.NotationError](err); ok {
		return Refusal{Text: p.notation(notation)}
	}
	if unseen, ok := errors.AsType[*play.UnseenError](err); ok {
		return Refusal{Text: p.unseen(unseen), Remedy: TheBoard}
	}
	if kept, ok := errors.AsType[*play.ChannelError](err); ok {
		return Refusal{Text: p.wrongChannel(kept.Channel)}
	}
	if turn, ok := errors.AsType[*shared.TurnError](err); ok {
		return Refusal{Text: p.notYourTurn(turn.Until)}
	}
	if _, ok := errors.AsType[*shared.ConsentError](err); ok {
		return Refusal{Text: p.text("refusal.needsConsent", "A deal needs the table's starter, a moderator or a second player's agreement, so nothing was played. Type it by itself to ask.")}
	}
	for _, r := range refusals {
		if errors.Is(err, r.err) {
			return Refusal{p.Say(r.words), r.remedy, r.fault}
		}
	}
	return Refusal{Text: p.Say(Failure), Fault: true}
}

package say

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"sync"

	"spiderbot/engine"
)

// pageMessage is a message that only the web board's page shows. The page fills in its values.
type pageMessage struct{ id, english string }

var pageMessages = []pageMessage{
	{"page.title", "Spider Solitaire"},
	{"page.tip", "Tap a card to move it, or drag it."},
	{"page.close", "Close"},
	{"page.finish", "Finish"},
	{"page.nextHint", "Next hint"},
	{"page.time", "Time"},

	// The chat's names for these are cut to fit its buttons.
	{"page.askDeal", "Ask before dealing"},
	{"page.unrestrictedDeal", "Unrestricted Deal"},
	{"page.unrestrictedUndo", "Unrestricted Undo"},

	{"page.grades", "A grade tells how far a simple computer player gets, and has not been checked against people."},

	{"page.faceDown", "A hidden card turns up once nothing lies on it."},
	{"page.covered", "The {{.Card}} is covered by cards that do not continue its run."},
	{"page.noPlace", "The {{.Card}} needs a card one rank higher ({{.Rank}}), or an empty column."},
	{"page.kingNoPlace", "A King can go only to an empty column."},
	{"page.noGain", "Moving a whole column to an empty one gains nothing."},

	{"page.unsaved", "Not saved yet"},
	{"page.offline", "No connection. I keep trying, and your moves wait here."},
	{"page.overtaken", "This game has changed elsewhere, so your last moves here may not have counted. This is how it stands."},
	{"page.caughtUp", "Caught up with your moves elsewhere."},
	{"page.failed", "That got no answer. Try again in a moment."},
	{"page.outOfReach", "This link does not reach that game. Open it again from Discord."},
	{"page.stranded", "Another game of yours has unsaved moves. They are sent when you open it in this browser again."},
	{"page.broken", "The page has not started. Reload it, or play on in Discord."},

	{"page.needLink", "You need a new link"},
	{"page.howLink", "In Discord, open your game with `/spider resume`, and press Full screen. Each link works for an hour."},
	{"page.keptMoves", "Your unsaved moves are kept in this browser, and are sent when you open that game here again."},
	{"page.askSignOut", "Sign out all your browsers? You then need a new link from Discord."},
	{"page.signedOut", "Signed out"},
	{"page.signedOutHere", "This browser is signed out, but others may not be. Sign them out under `/spider privacy`."},
	{"page.reallySignOut", "Yes, sign out"},

	{"page.playOn", "Play on"},
	{"page.pause", "Pause"},
	{"page.stepBack", "One step back"},
	{"page.stepOn", "One step on"},

	{"page.keys", "Keys"},
	{"page.keyNumbers", "Choose a column, and then its destination"},
	{"page.keyArrows", "Go to a column, and choose it"},
	{"page.keyDeal", "Deal a row"},
	{"page.keyPlan", "Play the hint's moves"},
	{"page.keyCount", "Take more or fewer cards, or spread out a tall column"},
}

// sharedWithPage are the ids of the chat's messages that the page shows too.
var sharedWithPage = strings.Fields(`
	label.undo label.hint label.deal label.dealAnyway label.reallyUnrestricted label.finish label.plan label.more label.cancel
	label.play label.playAgain label.winningDeal label.randomShuffle label.replay label.giveUp label.scores label.settings label.signOut
	label.showMe label.fromTheStart label.takeOver label.tryAgain label.showPuzzle label.nextPuzzle
	level.beginner level.intermediate level.advanced label.easy label.medium label.hard play.kinds play.grades picture.score picture.moves
	alt.column alt.empty alt.progress step.moved step.dealt step.turned lesson.caption
	board.pickTarget board.solverLocked board.tookOver waiting.dealing waiting.searching web.signedOut
	rule.mixedSuits rule.emptySource rule.noFit rule.onAce rule.stockEmpty rule.emptyColumn rule.emptyColumns
	rule.nothingToUndo rule.undoPastDeal rule.undoPastRun refusal.noPuzzleUndo
	tip.firstBoard effect.askDeal effect.unrestrictedDeal effect.unrestrictedUndo
	deck.auto deck.classic deck.fourColour table.green table.blue table.wine table.dark table.contrast`)

// englishByID reads the English catalogue, which a test keeps the same as the code.
var englishByID = sync.OnceValue(func() (messages map[string]json.RawMessage) {
	file, _ := catalogueFiles.ReadFile("catalogues/en.json") // It is part of the build, and the tests read it.
	_ = json.Unmarshal(file, &messages)
	return messages
})

// PageWords returns the messages of the web board's page by id, with no markdown and with their values
// still to fill in. One that depends on a number comes once for each, as in "alt.hidden.5".
func (p Printer) PageWords() map[string]string {
	words := map[string]string{}
	for _, m := range pageMessages {
		words[m.id] = Plain(cmp.Or(p.catalogue().message(m.id), m.english))
	}
	for _, id := range sharedWithPage {
		var english string
		_ = json.Unmarshal(englishByID()[id], &english) // The tests find a message that is missing.
		words[id] = Plain(cmp.Or(p.catalogue().message(id), english))
	}
	const mostHidden = 5
	for n := 1; n <= mostHidden; n++ {
		words["alt.hidden."+strconv.Itoa(n)] = p.TableWords().Hidden(n)
	}
	for _, d := range []engine.Difficulty{engine.Beginner, engine.Intermediate, engine.Advanced} {
		words["count.suits."+strconv.Itoa(int(d))] = p.Suits(d)
	}
	return words
}

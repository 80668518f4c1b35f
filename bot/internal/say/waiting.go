package say

import "spiderbot/bot/play"

// What a player hears when the bot is short of time or room.
var (
	Overloaded     = Phrase{"waiting.overloaded", "Sorry, I am busy with too many players just now, so that did nothing. Please try again in a minute."}
	ResumeFailure  = Phrase{"waiting.resumeFailure", "Something went wrong on my side, and I could not show your game. Nothing was changed. Please try again in a minute."}
	ExportTooLarge = Phrase{"waiting.exportTooLarge", "Your data is larger than a file on Discord can be. Please ask my host for it: my profile says how to reach them."}
)

var waits = map[play.Work]Phrase{
	play.Dealing:   {"waiting.dealing", "Searching for a deal that can be won…"},
	play.Searching: {"waiting.searching", "Searching for a way to win…"},
	play.Packing:   {"waiting.packing", "Making your file…"},
}

// Waiting tells a player what their reply is waiting for.
func (p Printer) Waiting(w play.Work) string { return "⏳ " + p.Say(waits[w]) }

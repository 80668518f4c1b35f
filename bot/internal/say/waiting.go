package say

import "spiderbot/bot/play"

var waits = map[play.Work]Phrase{
	play.Dealing:   {"waiting.dealing", "Searching for a deal that can be won…"},
	play.Searching: {"waiting.searching", "Searching for a way to win…"},
	play.Packing:   {"waiting.packing", "Making your file…"},
}

// Waiting tells a player what their reply is waiting for.
func (p Printer) Waiting(w play.Work) string { return "⏳ " + p.Say(waits[w]) }

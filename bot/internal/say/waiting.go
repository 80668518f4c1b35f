package say

import "spiderbot/bot/internal/queue"

var waits = map[queue.Work]Phrase{
	queue.Dealing:   {"waiting.dealing", "Searching for a deal that can be won…"},
	queue.Reviewing: {"waiting.reviewing", "Going over your game…"},
	queue.Searching: {"waiting.searching", "Searching for a way to win…"},
	queue.Packing:   {"waiting.packing", "Making your file…"},
}

// Waiting tells a player what their reply is waiting for.
func (p Printer) Waiting(w queue.Work) string { return "⏳ " + p.Say(waits[w]) }

package say

import "spiderbot/bot/internal/play"

var tips = map[play.Tip]Phrase{
	play.TipFirstBoard:  {"tip.firstBoard", "Build runs from King down to Ace in one suit. A card goes on any card one rank higher."},
	play.TipEmptyColumn: {"tip.emptyColumn", "An empty column takes any card or run, so use it to sort your suits. Fill it before you deal."},
	play.TipDeal:        {"tip.deal", "A deal covers every column, and Undo stops there. Grey cards are stuck until those on them move."},
	play.TipFold:        {"tip.fold", "Three dots are the middle of a run in one suit, folded to save room. Its cards are all still there."},
	play.TipBreak:       {"tip.break", "A red move takes only part of a run, and so breaks it up. That is seldom worth it."},
	play.TipFinishedRun: {"tip.finishedRun", "A run from King to Ace leaves the table and earns 100 points. Eight of them win the game."},
}

// Tip is what a new player is told at one of their firsts.
func (p Printer) Tip(tip play.Tip) string {
	return "💡 " + p.text("tip.line", "**Tip:** {{.Tip}}", "Tip", p.Say(tips[tip]))
}

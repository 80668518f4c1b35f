package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
)

// Around the link to the web board.
var (
	FullScreen = Phrase{"label.fullScreen", "Full screen"}
	SignOut    = Phrase{"label.signOut", "Sign out my browsers"}
	WebLink    = Phrase{"web.link", "**Play this in your browser**, by touching the cards. The link works for an hour, and whoever has it can play your games, so keep it to yourself."}
	NoWebBoard = Phrase{"web.off", "My host has turned the web board off. Your game goes on here."}
	SignedOut  = Phrase{"web.signedOut", "All your browsers are signed out, and your links no longer work."}
)

// Title says what a game is, for the head of the web board.
func (p Printer) Title(g play.Game) string {
	return dotted(p.gameName(g), p.marks(g), p.graded(g.Grade))
}

// News is what the player of a game must read just now, apart from its ending.
func (p Printer) News(g play.Game) string {
	if g.Status != play.Playing {
		return sentences(p.standing(g), p.whyUnranked(g))
	}
	d := contest.Of(g)
	return sentences(when(g.Ranked && g.Revision == 0 && d.Contest.Number == 0, p.raceGoal(d.Contest.Terms)),
		when(g.Revision == 0, p.firstAttempt(g)), p.standing(g), p.whyUnranked(g), p.Impasse(g))
}

// AskReplaceOf is [Printer.AskReplace] under the table of the game shown, which may be another.
func (p Printer) AskReplaceOf(g play.Summary, shown int64) string {
	if g.ID == shown {
		return p.AskReplace(play.Game{Summary: g})
	}
	return sentences(p.text("ask.replaceOther", "**Give up your other game, {{.Deal}}, and start anew?**", "Deal", p.Deal(g.Deal)), p.cost(play.Game{Summary: g}))
}

package say

import (
	"fmt"
	"strconv"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// The labels of buttons. Scripts rely on those of Undo, Hint, Deal, Deal anyway
// and Play starting with these words.
var (
	Undo             = Phrase{"label.undo", "Undo"}
	Pick             = Phrase{"label.pick", "Pick"}
	OneTap           = Phrase{"label.oneTap", "One tap"}
	Cancel           = Phrase{"label.cancel", "Cancel"}
	Hint             = Phrase{"label.hint", "Hint"}
	DealNow          = Phrase{"label.dealNow", "Deal"}
	DealAnyway       = Phrase{"label.dealAnyway", "Deal anyway"}
	UnrestrictedDeal = Phrase{"label.unrestrictedDeal", "Use Unrestricted Deal"}
	Play             = Phrase{"label.play", "Play"}
	PlayAgain        = Phrase{"label.playAgain", "Play again"}
	PlayThisDeal     = Phrase{"label.playThisDeal", "Play this deal"}
	PlayYourDaily    = Phrase{"label.playYourDaily", "Play your daily"}
	PlayOwnGame      = Phrase{"label.playOwnGame", "Play my own game"}
	NewGame          = Phrase{"label.newGame", "New game"}
	More             = Phrase{"label.more", "More"}
	Back             = Phrase{"label.back", "Back"}
	Resume           = Phrase{"label.resume", "Resume"}

	WinningDeal   = Phrase{"label.winningDeal", "Winning Deal"}
	RandomShuffle = Phrase{"label.randomShuffle", "Random Shuffle"}
	Replay        = Phrase{"label.replay", "Replay"}
	Daily         = Phrase{"label.daily", "Daily"}
	GiveUp        = Phrase{"label.giveUp", "Give up"}
	ReallyGiveUp  = Phrase{"label.reallyGiveUp", "Yes, give up"}
	KeepPlaying   = Phrase{"label.keepPlaying", "Keep playing"}
	ReplaceGame   = Phrase{"label.replaceGame", "Yes, start anew"}
	Share         = Phrase{"label.share", "Share"}
	Watch         = Phrase{"label.watch", "Watch"}

	ShowMe       = Phrase{"label.showMe", "Show Me How To Win"}
	CanIWin      = Phrase{"label.canIWin", "Can I still win?"}
	FromHere     = Phrase{"label.fromHere", "Show from here"}
	FromTheStart = Phrase{"label.fromTheStart", "Show from the start"}
	Check        = Phrase{"label.check", "Yes, check"}
	ShowIt       = Phrase{"label.showIt", "Yes, show it"}
	GoBack       = Phrase{"label.goBack", "Go back there"}
	ShowTheWay   = Phrase{"label.showTheWay", "Show the way"}
	First        = Phrase{"label.first", "Start"}
	Next         = Phrase{"label.next", "Next"}
	Last         = Phrase{"label.last", "End"}
	TakeOver     = Phrase{"label.takeOver", "Take over from here"}
	MyGame       = Phrase{"label.myGame", "My game"}

	Settings           = Phrase{"label.settings", "Settings"}
	Help               = Phrase{"label.help", "Help"}
	Statistics         = Phrase{"label.statistics", "Statistics"}
	Leaderboard        = Phrase{"label.leaderboard", "Leaderboard"}
	YesterdaysSolution = Phrase{"label.yesterdaysSolution", "Yesterday's solution"}
	Previous           = Phrase{"label.previous", "Previous"}
	Older              = Phrase{"label.older", "Older"}
	Reset              = Phrase{"label.reset", "Reset"}
	ReallyReset        = Phrase{"label.reallyReset", "Yes, reset"}
	Export             = Phrase{"label.export", "Export my data"}
	Delete             = Phrase{"label.delete", "Delete my data"}
	ReallyDelete       = Phrase{"label.reallyDelete", "Yes, delete it all"}

	PickGame = Phrase{"label.pickGame", "Pick a game to resume"}
)

// The labels that are the same in every language.
const (
	Blank = "·"
	Jump  = "+10"
)

// Action labels a move, as c→f or c→f3, or a deal.
func (p Printer) Action(a engine.Action) string {
	switch a.Kind {
	case engine.DealRow:
		return p.Say(DealNow)
	case engine.Undo:
		return p.Say(Undo)
	default:
		return a.From.String() + "→" + a.To.String() + when(a.Count > 0, strconv.Itoa(int(a.Count)))
	}
}

// Split labels a counted move into an empty column with its highest card.
func (p Printer) Split(a engine.Action, head engine.Card) string {
	return fmt.Sprintf("%s (%s)", p.Action(a), head.Rank())
}

// DealsLeft labels the Deal button.
func (p Printer) DealsLeft(n int) string { return fmt.Sprintf("%s (%d)", p.Say(DealNow), n) }

// Finish labels the Finish button with what it costs.
func (p Printer) Finish(moves int) string {
	return p.text("label.finish", "Finish ({{.Moves}})", "Moves", p.number(moves))
}

// OtherGames labels the way to a player's other open games.
func (p Printer) OtherGames(others []play.Summary) string {
	switch {
	case len(others) > 1:
		return p.text("label.otherGames", "Other games ({{.Number}})", "Number", p.number(len(others)))
	case others[0].Daily != 0:
		return p.text("label.resumeDaily", "Resume daily {{.Number}}", "Number", p.number(others[0].Daily))
	}
	return p.text("label.resumeFree", "Resume free game")
}

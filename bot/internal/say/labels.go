package say

import (
	"fmt"
	"strconv"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// The labels of buttons. Scripts rely on those of Undo, Hint, Deal, Deal anyway
// and Play starting with these words.
const (
	Undo             = "Undo"
	Pick             = "Pick"
	OneTap           = "One tap"
	Cancel           = "Cancel"
	Hint             = "Hint"
	DealNow          = "Deal"
	DealAnyway       = "Deal anyway"
	UnrestrictedDeal = "Use Unrestricted Deal"
	Play             = "Play"
	PlayAgain        = "Play again"
	PlayThisDeal     = "Play this deal"
	PlayYourDaily    = "Play your daily"
	PlayOwnGame      = "Play my own game"
	NewGame          = "New game"
	More             = "More"
	Blank            = "·"
	Back             = "Back"
	Resume           = "Resume"

	WinningDeal   = "Winning Deal"
	RandomShuffle = "Random Shuffle"
	Replay        = "Replay"
	Daily         = "Daily"
	GiveUp        = "Give up"
	ReallyGiveUp  = "Yes, give up"
	KeepPlaying   = "Keep playing"
	ReplaceGame   = "Yes, start anew"
	Share         = "Share"
	Watch         = "Watch"

	ShowMe       = "Show Me How To Win"
	CanIWin      = "Can I still win?"
	FromHere     = "Show from here"
	FromTheStart = "Show from the start"
	Check        = "Yes, check"
	ShowIt       = "Yes, show it"
	GoBack       = "Go back there"
	ShowTheWay   = "Show the way"
	First        = "Start"
	Next         = "Next"
	Jump         = "+10"
	Last         = "End"
	TakeOver     = "Take over from here"
	MyGame       = "My game"

	Settings           = "Settings"
	Help               = "Help"
	Statistics         = "Statistics"
	Leaderboard        = "Leaderboard"
	YesterdaysSolution = "Yesterday's solution"
	Previous           = "Previous"
	Older              = "Older"
	Reset              = "Reset"
	ReallyReset        = "Yes, reset"
	Export             = "Export my data"
	Delete             = "Delete my data"
	ReallyDelete       = "Yes, delete it all"

	PickGame = "Pick a game to resume"
)

// Action labels a move, as c→f or c→f3, or a deal.
func Action(a engine.Action) string {
	switch a.Kind {
	case engine.DealRow:
		return DealNow
	case engine.Undo:
		return Undo
	default:
		return a.From.String() + "→" + a.To.String() + when(a.Count > 0, strconv.Itoa(int(a.Count)))
	}
}

// Split labels a counted move into an empty column with its highest card.
func Split(a engine.Action, head engine.Card) string {
	return fmt.Sprintf("%s (%s)", Action(a), head.Rank())
}

// DealsLeft labels the Deal button.
func DealsLeft(n int) string { return fmt.Sprintf("%s (%d)", DealNow, n) }

// PlayDaily labels the button of a daily post, which always opens the open day.
func PlayDaily(p play.Post) string { return Play + when(p.Closed, " today's") }

// Finish labels the Finish button with what it costs.
func Finish(moves int) string { return fmt.Sprintf("Finish (%d)", moves) }

// OtherGames labels the way to a player's other open games.
func OtherGames(others []play.Summary) string {
	switch {
	case len(others) > 1:
		return fmt.Sprintf("Other games (%d)", len(others))
	case others[0].Daily != 0:
		return fmt.Sprintf("Resume daily %d", others[0].Daily)
	}
	return "Resume free game"
}

// Difficulty labels a difficulty with its number of suits.
func Difficulty(d engine.Difficulty) string {
	return fmt.Sprintf("%s (%s)", d, count(int(d), "suit"))
}

// Period labels a leaderboard's period.
func Period(p play.Period) string {
	switch p {
	case play.Today:
		return "Today"
	case play.Yesterday:
		return "Yesterday"
	case play.ThisWeek:
		return "This week"
	case play.ThisMonth:
		return "This month"
	default:
		return "All time"
	}
}

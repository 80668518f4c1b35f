package say

import (
	"fmt"
	"slices"
	"strconv"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
)

// The labels of buttons. Scripts rely on those of Undo, Hint, Deal, Deal anyway
// and Play starting with these words.
var (
	Undo               = Phrase{"label.undo", "Undo"}
	Pick               = Phrase{"label.pick", "Pick"}
	OneTap             = Phrase{"label.oneTap", "One tap"}
	Cancel             = Phrase{"label.cancel", "Cancel"}
	Hint               = Phrase{"label.hint", "Hint"}
	DealNow            = Phrase{"label.dealNow", "Deal"}
	DealAnyway         = Phrase{"label.dealAnyway", "Deal anyway"}
	UnrestrictedDeal   = Phrase{"label.unrestrictedDeal", "Use Unrestricted Deal"}
	Play               = Phrase{"label.play", "Play"}
	PlayAgain          = Phrase{"label.playAgain", "Play again"}
	PlayThisDeal       = Phrase{"label.playThisDeal", "Play this deal"}
	PlayYourDaily      = Phrase{"label.playYourDaily", "Play your daily"}
	PlayOwnGame        = Phrase{"label.playOwnGame", "Play my own game"}
	NewGame            = Phrase{"label.newGame", "New game"}
	More               = Phrase{"label.more", "More"}
	Back               = Phrase{"label.back", "Back"}
	BackToGame         = Phrase{"label.backToGame", "Back to my game"}
	Scores             = Phrase{"label.scores", "Scores"}
	ByCard             = Phrase{"label.byCard", "Card labels"}
	ByColumn           = Phrase{"label.byColumn", "Column labels"}
	ReallyUnrestricted = Phrase{"label.reallyUnrestricted", "Yes, deal"}
	Resume             = Phrase{"label.resume", "Resume"}

	WinningDeal   = Phrase{"label.winningDeal", "Winning Deal"}
	RandomShuffle = Phrase{"label.randomShuffle", "Random Shuffle"}
	Replay        = Phrase{"label.replay", "Replay"}
	Daily         = Phrase{"label.daily", "Daily"}
	GiveUp        = Phrase{"label.giveUp", "Give up"}
	ReallyGiveUp  = Phrase{"label.reallyGiveUp", "Yes, give up"}
	KeepPlaying   = Phrase{"label.keepPlaying", "Keep playing"}
	ReplaceGame   = Phrase{"label.replaceGame", "Yes, start anew"}
	Share         = Phrase{"label.share", "Share"}
	ReallyShare   = Phrase{"label.reallyShare", "Yes, post it"}
	Watch         = Phrase{"label.watch", "Watch"}

	ShowMe         = Phrase{"label.showMe", "Show Me How To Win"}
	CanIWin        = Phrase{"label.canIWin", "Can I still win?"}
	FromHere       = Phrase{"label.fromHere", "Show from here"}
	FromTheStart   = Phrase{"label.fromTheStart", "Show from the start"}
	Check          = Phrase{"label.check", "Yes, check"}
	ShowIt         = Phrase{"label.showIt", "Yes, show it"}
	GoBack         = Phrase{"label.goBack", "Go back there"}
	ShowTheWay     = Phrase{"label.showTheWay", "Show the way"}
	First          = Phrase{"label.first", "Start"}
	Next           = Phrase{"label.next", "Next"}
	Last           = Phrase{"label.last", "End"}
	TakeOver       = Phrase{"label.takeOver", "Take over from here"}
	ReallyTakeOver = Phrase{"label.reallyTakeOver", "Yes, take over"}
	MyGame         = Phrase{"label.myGame", "My game"}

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

// line lists actions, as in "c→f, Deal".
func (p Printer) line(line engine.Line) string {
	labels := make([]string, len(line))
	for i, a := range line {
		labels[i] = p.Action(a)
	}
	return join(", ", labels)
}

// Move labels an action on a game's table as its player has chosen: as c→f, or
// by the highest card that moves, as 9♠→f. A card whose twin could go to the
// same place has its column in front.
func (p Printer) Move(g play.Board, a engine.Action) string {
	moving := g.View.Moving(a)
	if !g.Settings.CardLabels || len(moving) == 0 {
		return p.Action(a)
	}
	label := moving[0].String() + "→" + a.To.String()
	for c := range engine.Column(engine.Columns) {
		if c != a.From && c != a.To && slices.Contains(g.View.Columns[c].Run(), moving[0]) {
			return a.From.String() + " " + label
		}
	}
	return label
}

// Split labels a counted move into an empty column with its highest card.
func (p Printer) Split(g play.Board, a engine.Action, head engine.Card) string {
	if g.Settings.CardLabels {
		return head.String() + "→" + a.To.String()
	}
	return fmt.Sprintf("%s (%s)", p.Action(a), head)
}

// Idle labels a column that has no move to offer. It is about as wide as a
// move's label, so that the buttons beside it stay in place.
func Idle(c engine.Column) string { return c.String() + " —" }

// Picked labels the picked column, as widely as [Idle].
func Picked(c engine.Column) string { return c.String() + " ✓" }

// PlanLabel labels the button that plays a whole plan, with what that costs.
func (p Printer) PlanLabel(moves int) string {
	return p.text("label.plan", "Do plan ({{.Moves}})", "Moves", p.number(moves))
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
	case others[0].Kind == race.Kind:
		return p.text("label.resumeRace", "Resume race")
	case others[0].Kind == daily.Kind:
		return p.text("label.resumeDaily", "Resume daily {{.Number}}", "Number", p.number(others[0].Serial))
	}
	return p.text("label.resumeFree", "Resume free game")
}

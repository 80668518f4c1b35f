package say

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
)

// The labels of buttons. Scripts rely on those of Undo, Hint, Deal, Deal anyway
// and Play starting with these words.
var (
	Undo               = Phrase{"label.undo", "Undo"}
	Pick               = Phrase{"label.pick", "Pick"}
	OneTap             = Phrase{"label.oneTap", "1 tap"}
	Cancel             = Phrase{"label.cancel", "Cancel"}
	Hint               = Phrase{"label.hint", "Hint"}
	DealAnyway         = Phrase{"label.dealAnyway", "Deal anyway"}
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
	ReallyUnrestricted = Phrase{"label.reallyUnrestricted", "Yes, deal"}

	WinningDeal   = Phrase{"label.winningDeal", "Winning Deal"}
	RandomShuffle = Phrase{"label.randomShuffle", "Random Shuffle"}
	Replay        = Phrase{"label.replay", "Replay"}
	Daily         = Phrase{"label.daily", "Daily"}
	GiveUp        = Phrase{"label.giveUp", "Give up"}
	ReallyGiveUp  = Phrase{"label.reallyGiveUp", "Yes, give up"}
	ReplaceGame   = Phrase{"label.replaceGame", "Yes, start anew"}
	Share         = Phrase{"label.share", "Share"}
	Watch         = Phrase{"label.watch", "Watch"}

	ShowMe         = Phrase{"label.showMe", "Show Me How To Win"}
	CanIWin        = Phrase{"label.canIWin", "Can I still win?"}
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
	StepBack = "−1"
	Jump     = "+10"
)

// Action labels a move, as c→f or c→f3. A deal or an undo needs a sentence of its
// own, since a button's label is no noun. Here it is only given as it is typed.
func (p Printer) Action(a engine.Action) string {
	if a.Kind != engine.Move {
		return code(a.String())
	}
	return a.From.String() + "→" + a.To.String() + when(a.Count > 0, strconv.Itoa(int(a.Count)))
}

// line lists card moves, as in "c→f, a→b".
func (p Printer) line(b play.Board, line engine.Line) string {
	labels := make([]string, len(line))
	for i, a := range line {
		labels[i], b = p.moveInText(b, a), b.After(a)
	}
	return join(", ", labels)
}

// moveInText is a move's label, with any suit kept from becoming an emoji.
func (p Printer) moveInText(b play.Board, move engine.Action) string {
	if label := p.move(b, move); label != p.Action(move) {
		return code(label)
	}
	return p.Action(move)
}

// move labels a move as the player has chosen: as c→f, or by the highest card that moves, as 9♠f.
// A card whose twin could go to the same place is labelled by column.
func (p Printer) move(b play.Board, move engine.Action) string {
	moving := b.View.Moving(move)
	if !b.Settings.CardLabels || len(moving) == 0 {
		return p.Action(move)
	}
	for c := range engine.Column(engine.Columns) {
		if c != move.From && c != move.To && slices.Contains(b.View.Columns[c].Run(), moving[0]) {
			return p.Action(move)
		}
	}
	return moving[0].String() + move.To.String()
}

// wideLabels is how many labels of four characters, such as 10♠f, leave room for five in a phone's row.
const wideLabels = 3

// MoveRow labels a row of moves so that it does not wrap.
func (p Printer) MoveRow(b play.Board, moves []engine.Action) []string {
	labels, wide := make([]string, len(moves)), 0
	for i, move := range moves {
		if labels[i] = p.move(b, move); utf8.RuneCountInString(labels[i]) > 3 {
			if wide++; wide > wideLabels {
				labels[i] = p.Action(move)
			}
		}
	}
	return labels
}

// Split labels a counted move into an empty column.
func (p Printer) Split(b play.Board, move engine.Action) string {
	if b.Settings.CardLabels {
		return b.View.Moving(move)[0].String() + move.To.String()
	}
	return p.Action(move)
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
func (p Printer) DealsLeft(n int) string {
	return p.text("label.deal", "Deal ({{.Number}})", "Number", p.number(n))
}

// Finish labels the Finish button with what it costs.
func (p Printer) Finish(moves int) string {
	return p.text("label.finish", "Finish ({{.Moves}})", "Moves", p.number(moves))
}

// OtherGames labels the way to a player's other open games.
func (p Printer) OtherGames(n int) string {
	return p.text("label.otherGames", "Games ({{.Number}})", "Number", p.number(n))
}

package say

import (
	"fmt"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// Around the hint allowance.
var (
	AskUnranked = Phrase{"ask.unranked", "**You have no hints left** in this ranked attempt. You can go on unranked, with all the hints you like. " +
		"Your entry then freezes as it stands, for good."}
	GoUnranked   = Phrase{"label.goUnranked", "Go on unranked"}
	StayRanked   = Phrase{"label.stayRanked", "Stay ranked"}
	WentUnranked = Phrase{"board.wentUnranked", "Your entry is frozen, and hints have no limit now."}
)

// HintLabel labels the Hint button, with what is left of an allowance.
func (p Printer) HintLabel(g play.Game) string {
	if g.HintsLimited {
		return fmt.Sprintf("%s (%d)", p.Say(Hint), g.HintsLeft)
	}
	return p.Say(Hint)
}

// Hints lists hints with their reasons.
func (p Printer) Hints(hints []play.Hint, g play.Game) string {
	if len(hints) == 0 {
		return sentences(p.text("hint.none", "No move looks useful from here."), when(g.CanUndo, p.mayUndo()))
	}
	lines := make([]string, len(hints))
	for i, h := range hints {
		part := when(h.Action.Count > 0, " "+p.plural("hint.cards", int(h.Action.Count), "({{.Count}} card)", "({{.Count}} cards)"))
		lines[i] = fmt.Sprintf("**%d.** %s%s: %s", i+1, p.Action(h.Action), part, p.reason(h))
	}
	return Lines(lines...)
}

// reason says what a hint is for, and in how many moves.
func (p Printer) reason(h play.Hint) string {
	switch column := h.Column.String(); h.Goal {
	case play.FinishRun:
		return p.plural("reason.finish", h.Moves, "finishes a run of {{.Suit}}", "first of {{.Count}} moves that finish a run of {{.Suit}}", "Suit", p.suit(h.Suit))
	case play.TurnCard:
		return p.plural("reason.turn", h.Moves, "turns up a card", "first of {{.Count}} moves that turn up a card")
	case play.EmptyColumn:
		return p.plural("reason.empty", h.Moves, "empties column {{.Column}}", "first of {{.Count}} moves that empty column {{.Column}}", "Column", column)
	case play.JoinSuit:
		return p.plural("reason.join", h.Moves, "joins the {{.Suit}}", "first of {{.Count}} moves that join the {{.Suit}}", "Suit", p.suit(h.Suit))
	case play.BuildSequence:
		return p.plural("reason.build", h.Moves, "builds a sequence on column {{.Column}}",
			"first of {{.Count}} moves that build a sequence on column {{.Column}}", "Column", column)
	case play.FillGap:
		return p.plural("reason.fill", h.Moves, "fills column {{.Column}} so that you can deal",
			"first of {{.Count}} moves that fill column {{.Column}} so that you can deal", "Column", column)
	default:
		return p.text("reason.deal", "no move helps as much as new cards")
	}
}

func (p Printer) suit(s engine.Suit) string {
	return p.Say([...]Phrase{{"suit.spades", "spades"}, {"suit.hearts", "hearts"}, {"suit.diamonds", "diamonds"}, {"suit.clubs", "clubs"}}[s])
}

// AskDeal points out a good move that a deal would bury.
func (p Printer) AskDeal(h play.Hint) string {
	return p.text("ask.deal", "**Deal now?** {{.Move}} still {{.Reason}}.", "Move", p.Action(h.Action), "Reason", p.reason(h))
}

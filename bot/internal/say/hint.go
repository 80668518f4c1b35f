package say

import (
	"fmt"
	"strings"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// Around the hint allowance.
var (
	AskUnranked = Phrase{"ask.unranked", "**You have no hints left** in this ranked attempt. You can go on unranked, with all the hints you like. " +
		"Your entry then freezes as it stands, for good."}
	ReallyHint   = Phrase{"label.reallyHint", "Hint, please"}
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

// AskHint asks before one of a limited number of hints is used.
func (p Printer) AskHint(g play.Game) string {
	return p.plural("ask.hint", g.HintsLeft, "**Show a hint?** You have {{.Count}} left.", "**Show a hint?** You have {{.Count}} left.")
}

// Hints lists hints with their reasons.
func (p Printer) Hints(plans []play.Plan, g play.Game) string {
	if len(plans) == 0 {
		return sentences(p.text("hint.none", "No move looks useful from here."), when(g.CanUndo, p.mayUndo()))
	}
	lines := make([]string, len(plans))
	for i, plan := range plans {
		part := when(plan.Action.Count > 0, " "+p.plural("hint.cards", int(plan.Action.Count), "({{.Count}} card)", "({{.Count}} cards)"))
		lines[i] = fmt.Sprintf("**%d.** %s%s: %s", i+1, p.moveInText(g, plan.Action), part, p.whole(plan))
	}
	return Lines(lines...)
}

// moveInText is a move's label, with any suit kept from becoming an emoji.
func (p Printer) moveInText(g play.Game, a engine.Action) string {
	if g.Settings.CardLabels && a.Kind == engine.Move {
		return "`" + p.Move(g, a) + "`"
	}
	return p.Action(a)
}

// whole gives a plan's goal, then each fact that tells it from the others, then its moves.
func (p Printer) whole(plan play.Plan) string {
	goal := p.reason(plan)
	if len(plan.Line) > 1 {
		moves := make([]string, len(plan.Line))
		for i, a := range plan.Line {
			moves[i] = p.Action(a)
		}
		goal += " (" + strings.Join(moves, ", ") + ")"
	}
	return join("; ", append([]string{goal}, p.details(plan)...))
}

// reason says what a hint is for, and in how many moves.
func (p Printer) reason(h play.Plan) string {
	switch column := h.Column.String(); h.Goal {
	case play.FinishRun:
		return p.plural("reason.finish", h.Moves, "finishes a run of {{.Suit}}", "first of {{.Count}} moves that finish a run of {{.Suit}}", "Suit", p.suit(h.Suit))
	case play.TurnCard:
		return p.plural("reason.turn", h.Moves, "turns up a card in column {{.Column}}",
			"first of {{.Count}} moves that turn up a card in column {{.Column}}", "Column", column)
	case play.EmptyColumn:
		return p.plural("reason.empty", h.Moves, "empties column {{.Column}}", "first of {{.Count}} moves that empty column {{.Column}}", "Column", column)
	case play.JoinSuit:
		return p.plural("reason.join", h.Moves, "joins the {{.Suit}}", "first of {{.Count}} moves that join the {{.Suit}}", "Suit", p.suit(h.Suit))
	case play.BuildSequence:
		return p.plural("reason.build", h.Moves, "builds a sequence on column {{.Column}}",
			"first of {{.Count}} moves that build a sequence on column {{.Column}}", "Column", column)
	case play.FreeCard:
		return p.plural("reason.free", h.Moves, "uncovers the {{.Card}}", "first of {{.Count}} moves that uncover the {{.Card}}", "Card", cards(h.Freed))
	case play.FillGap:
		if h.Filled.Len() > 1 {
			return p.plural("reason.fillAll", h.Moves, "fills columns {{.Columns}} so that you can deal",
				"first of {{.Count}} moves that fill columns {{.Columns}} so that you can deal", "Columns", p.letters(h.Filled))
		}
		return p.plural("reason.fill", h.Moves, "fills column {{.Column}} so that you can deal",
			"first of {{.Count}} moves that fill column {{.Column}} so that you can deal", "Column", p.letters(h.Filled))
	default:
		return p.text("reason.deal", "no move helps as much as new cards")
	}
}

func (p Printer) details(plan play.Plan) (facts []string) {
	has := plan.Details.Has
	if has(play.KeepsSuit) {
		facts = append(facts, p.text("detail.keepsSuit", "keeps the {{.Suit}} together", "Suit", p.suit(plan.Last.Card.Suit())))
	}
	if has(play.LeavesEmpty) {
		facts = append(facts, p.plural("detail.leavesEmpty", plan.Empty.Len(), "leaves column {{.Columns}} empty", "leaves columns {{.Columns}} empty",
			"Columns", p.letters(plan.Empty)))
	}
	if has(play.HiddenCount) {
		facts = append(facts, p.plural("detail.hidden", plan.Hidden, "only {{.Count}} card is hidden there", "only {{.Count}} cards are hidden there"))
	}
	switch first := plan.First; {
	case has(play.FirstCards) && first.Onto == 0:
		facts = append(facts, p.text("detail.intoGap", "puts the {{.Card}} in an empty column", "Card", cards(first.Card)))
	case has(play.FirstCards):
		facts = append(facts, p.text("detail.onto", "puts the {{.Card}} on the {{.Onto}}", "Card", cards(first.Card), "Onto", cards(first.Onto)))
	}
	if has(play.FirstRoute) {
		facts = append(facts, p.text("detail.route", "goes from column {{.From}} to column {{.To}}", "From", plan.Action.From.String(), "To", plan.Action.To.String()))
	}
	return facts
}

func (p Printer) suit(s engine.Suit) string {
	return p.Say([...]Phrase{{"suit.spades", "spades"}, {"suit.hearts", "hearts"}, {"suit.diamonds", "diamonds"}, {"suit.clubs", "clubs"}}[s])
}

// AskDeal points out a good move that a deal would bury.
func (p Printer) AskDeal(g play.Game) string {
	return p.text("ask.deal", "**Deal now?** {{.Move}} still {{.Reason}}.", "Move", p.moveInText(g, g.Pressing.Action), "Reason", p.reason(play.Plan{Hint: *g.Pressing}))
}

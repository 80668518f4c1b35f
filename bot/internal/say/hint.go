package say

import (
	"fmt"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/solver"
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
		lines[i] = fmt.Sprintf("**%d.** %s%s: %s", i+1, p.moveInText(g, plan.Action), part, p.explainPlan(plan))
	}
	return Lines(lines...)
}

// moveInText is a move's label, with any suit kept from becoming an emoji.
func (p Printer) moveInText(g play.Game, a engine.Action) string {
	if g.Settings.CardLabels && a.Kind == engine.Move {
		return code(p.Move(g.Board, a))
	}
	return p.Action(a)
}

// explainPlan gives a plan's goal, its moves, and each fact that tells it from the others.
func (p Printer) explainPlan(plan play.Plan) string {
	goal := p.reason(plan)
	if len(plan.Line) > 1 {
		goal += " (" + p.line(plan.Line) + ")"
	}
	return join("; ", append([]string{goal}, p.details(plan)...))
}

// reason says what a hint is for.
func (p Printer) reason(h play.Plan) string {
	if h.Moves > 1 {
		return p.longReason(h)
	}
	switch column := h.Column.String(); h.Goal {
	case solver.FinishRun:
		return p.text("reason.finish", "finishes a run of {{.Suit}}", "Suit", p.suit(h.Suit))
	case solver.TurnCard:
		return p.text("reason.turn", "turns up a card in column {{.Column}}", "Column", column)
	case solver.EmptyColumn:
		return p.text("reason.empty", "empties column {{.Column}}", "Column", column)
	case solver.JoinSuit:
		return p.text("reason.join", "joins the {{.Suit}}", "Suit", p.suit(h.Suit))
	case solver.BuildSequence:
		return p.text("reason.build", "builds a sequence on column {{.Column}}", "Column", column)
	case solver.FreeCard:
		return p.text("reason.free", "uncovers the {{.Card}}", "Card", cards(h.Freed))
	case solver.FillGap:
		return p.text("reason.fill", "fills column {{.Column}} so that you can deal", "Column", p.letters(h.Filled))
	default:
		return p.text("reason.deal", "no move helps as much as new cards")
	}
}

// longReason says what a hint of several moves is for.
func (p Printer) longReason(h play.Plan) string {
	switch column := h.Column.String(); {
	case h.Goal == solver.FinishRun:
		return p.plural("plan.finish", h.Moves, "first of {{.Count}} move that finishes a run of {{.Suit}}",
			"first of {{.Count}} moves that finish a run of {{.Suit}}", "Suit", p.suit(h.Suit))
	case h.Goal == solver.TurnCard:
		return p.plural("plan.turn", h.Moves, "first of {{.Count}} move that turns up a card in column {{.Column}}",
			"first of {{.Count}} moves that turn up a card in column {{.Column}}", "Column", column)
	case h.Goal == solver.EmptyColumn:
		return p.plural("plan.empty", h.Moves, "first of {{.Count}} move that empties column {{.Column}}",
			"first of {{.Count}} moves that empty column {{.Column}}", "Column", column)
	case h.Goal == solver.JoinSuit:
		return p.plural("plan.join", h.Moves, "first of {{.Count}} move that joins the {{.Suit}}",
			"first of {{.Count}} moves that join the {{.Suit}}", "Suit", p.suit(h.Suit))
	case h.Goal == solver.BuildSequence:
		return p.plural("plan.build", h.Moves, "first of {{.Count}} move that builds a sequence on column {{.Column}}",
			"first of {{.Count}} moves that build a sequence on column {{.Column}}", "Column", column)
	case h.Goal == solver.FreeCard:
		return p.plural("plan.free", h.Moves, "first of {{.Count}} move that uncovers the {{.Card}}",
			"first of {{.Count}} moves that uncover the {{.Card}}", "Card", cards(h.Freed))
	case h.Filled.Len() > 1:
		return p.plural("plan.fillAll", h.Moves, "first of {{.Count}} move that fills columns {{.Columns}} so that you can deal",
			"first of {{.Count}} moves that fill columns {{.Columns}} so that you can deal", "Columns", p.letters(h.Filled))
	default:
		return p.plural("plan.fill", h.Moves, "first of {{.Count}} move that fills column {{.Column}} so that you can deal",
			"first of {{.Count}} moves that fill column {{.Column}} so that you can deal", "Column", p.letters(h.Filled))
	}
}

func (p Printer) details(plan play.Plan) (facts []string) {
	has := plan.Details.Has
	if has(solver.KeepsSuit) {
		facts = append(facts, p.text("detail.keepsSuit", "keeps the {{.Suit}} together", "Suit", p.suit(plan.Last.Card.Suit())))
	}
	switch {
	case has(solver.LeavesEmpty) && plan.Empty.Len() == 1:
		facts = append(facts, p.text("detail.leavesEmpty", "leaves column {{.Column}} empty", "Column", p.letters(plan.Empty)))
	case has(solver.LeavesEmpty):
		facts = append(facts, p.text("detail.leavesSeveralEmpty", "leaves columns {{.Columns}} empty", "Columns", p.letters(plan.Empty)))
	}
	if has(solver.HiddenCount) {
		facts = append(facts, p.plural("detail.hidden", plan.Hidden, "only {{.Count}} card is hidden there", "only {{.Count}} cards are hidden there"))
	}
	switch first := plan.First; {
	case has(solver.FirstCards) && first.Onto == 0:
		facts = append(facts, p.text("detail.intoGap", "puts the {{.Card}} in an empty column", "Card", cards(first.Card)))
	case has(solver.FirstCards):
		facts = append(facts, p.text("detail.onto", "puts the {{.Card}} on the {{.Onto}}", "Card", cards(first.Card), "Onto", cards(first.Onto)))
	}
	if has(solver.FirstRoute) {
		facts = append(facts, p.text("detail.route", "goes from column {{.From}} to column {{.To}}", "From", plan.Action.From.String(), "To", plan.Action.To.String()))
	}
	return facts
}

func (p Printer) suit(s engine.Suit) string {
	return p.Say([...]Phrase{{"suit.spades", "spades"}, {"suit.hearts", "hearts"}, {"suit.diamonds", "diamonds"}, {"suit.clubs", "clubs"}}[s])
}

// AskDeal points out a good move that a deal would bury.
func (p Printer) AskDeal(g play.Game) string {
	h := g.Pressing
	switch move, column := p.moveInText(g, h.Action), h.Column.String(); h.Goal {
	case solver.FinishRun:
		return p.text("ask.dealOverRun", "**Deal now?** {{.Move}} still finishes a run of {{.Suit}}.", "Move", move, "Suit", p.suit(h.Suit))
	case solver.EmptyColumn:
		return p.text("ask.dealOverGap", "**Deal now?** {{.Move}} still empties column {{.Column}}.", "Move", move, "Column", column)
	default:
		return p.text("ask.dealOverTurn", "**Deal now?** {{.Move}} still turns up a card in column {{.Column}}.", "Move", move, "Column", column)
	}
}

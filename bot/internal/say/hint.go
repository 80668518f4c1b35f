package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/solver"
)

// Around the hint allowance.
var (
	AskUnranked  = Phrase{"ask.unranked", "**You have no hints left: go on unranked?** You get all the hints you like, and your entry stays as it is now, for good."}
	GoUnranked   = Phrase{"label.goUnranked", "Yes, go unranked"}
	WentUnranked = Phrase{"board.wentUnranked", "Your entry is frozen, and hints have no limit now."}
)

// HintLabel labels the Hint button, with what is left of an allowance.
func (p Printer) HintLabel(g play.Game) string {
	if g.HintsLimited {
		return p.text("label.hintsLeft", "Hint ({{.Number}})", "Number", p.number(g.HintsLeft))
	}
	return p.Say(Hint)
}

// NextHint says which of a table's hints is shown, counted from 0, on the button that leads to the next.
func (p Printer) NextHint(shown, hints int) string {
	return p.text("label.nextHint", "Hint {{.Number}}/{{.Hints}}›", "Number", p.number(shown+1), "Hints", p.number(hints))
}

// NoHint answers a player for whom there is no hint, unless the board says why already.
func (p Printer) NoHint(g play.Game) string {
	return when(p.Impasse(g) == "", sentences(p.text("hint.none", "No move looks useful from here."), p.mayUndo(g)))
}

// Hint gives a hint's moves, what they are for, and each fact that tells it from the others.
func (p Printer) Hint(b play.Board, h play.Plan) string {
	reason := p.reason(h, p.moveInText(b, h.Action))
	if len(h.Line) > 1 {
		reason = p.longReason(h, p.line(b, h.Line))
	}
	return "💡 " + sentences(append([]string{reason}, p.details(h, p.moveInText(b, h.Action))...)...)
}

// reason says what a hint of one action is for.
func (p Printer) reason(h play.Plan, move string) string {
	switch column := h.Column.String(); h.Goal {
	case solver.FinishRun:
		return p.text("reason.finish", "{{.Move}} finishes a run of {{.Suit}}.", "Move", move, "Suit", p.suit(h.Suit))
	case solver.TurnCard:
		return p.text("reason.turn", "{{.Move}} turns up a card in column {{.Column}}.", "Move", move, "Column", column)
	case solver.EmptyColumn:
		return p.text("reason.empty", "{{.Move}} empties column {{.Column}}.", "Move", move, "Column", column)
	case solver.JoinSuit:
		return p.text("reason.join", "{{.Move}} joins the {{.Suit}}.", "Move", move, "Suit", p.suit(h.Suit))
	case solver.BuildSequence:
		return p.text("reason.build", "{{.Move}} builds a sequence on column {{.Column}}.", "Move", move, "Column", column)
	case solver.FreeCard:
		return p.text("reason.free", "{{.Move}} uncovers the {{.Card}}.", "Move", move, "Card", cards(h.Freed))
	case solver.FillGap:
		return p.text("reason.fill", "{{.Move}} fills column {{.Column}} so that you can deal.", "Move", move, "Column", p.letters(h.Filled))
	default:
		return p.text("reason.deal", "Deal now: no move helps as much as new cards.")
	}
}

// longReason says what a hint of several moves is for.
func (p Printer) longReason(h play.Plan, moves string) string {
	switch n, column := len(h.Line), h.Column.String(); {
	case h.Goal == solver.FinishRun:
		return p.plural("plan.finish", n, "{{.Count}} move finishes a run of {{.Suit}}: {{.Moves}}.",
			"{{.Count}} moves finish a run of {{.Suit}}: {{.Moves}}.", "Suit", p.suit(h.Suit), "Moves", moves)
	case h.Goal == solver.TurnCard:
		return p.plural("plan.turn", n, "{{.Count}} move turns up a card in column {{.Column}}: {{.Moves}}.",
			"{{.Count}} moves turn up a card in column {{.Column}}: {{.Moves}}.", "Column", column, "Moves", moves)
	case h.Goal == solver.EmptyColumn:
		return p.plural("plan.empty", n, "{{.Count}} move empties column {{.Column}}: {{.Moves}}.",
			"{{.Count}} moves empty column {{.Column}}: {{.Moves}}.", "Column", column, "Moves", moves)
	case h.Goal == solver.JoinSuit:
		return p.plural("plan.join", n, "{{.Count}} move joins the {{.Suit}}: {{.Moves}}.",
			"{{.Count}} moves join the {{.Suit}}: {{.Moves}}.", "Suit", p.suit(h.Suit), "Moves", moves)
	case h.Goal == solver.BuildSequence:
		return p.plural("plan.build", n, "{{.Count}} move builds a sequence on column {{.Column}}: {{.Moves}}.",
			"{{.Count}} moves build a sequence on column {{.Column}}: {{.Moves}}.", "Column", column, "Moves", moves)
	case h.Goal == solver.FreeCard:
		return p.plural("plan.free", n, "{{.Count}} move uncovers the {{.Card}}: {{.Moves}}.",
			"{{.Count}} moves uncover the {{.Card}}: {{.Moves}}.", "Card", cards(h.Freed), "Moves", moves)
	case h.Filled.Len() > 1:
		return p.plural("plan.fillAll", n, "{{.Count}} move fills columns {{.Columns}} so that you can deal: {{.Moves}}.",
			"{{.Count}} moves fill columns {{.Columns}} so that you can deal: {{.Moves}}.", "Columns", p.letters(h.Filled), "Moves", moves)
	default:
		return p.plural("plan.fill", n, "{{.Count}} move fills column {{.Column}} so that you can deal: {{.Moves}}.",
			"{{.Count}} moves fill column {{.Column}} so that you can deal: {{.Moves}}.", "Column", p.letters(h.Filled), "Moves", moves)
	}
}

// details leaves out the first move's route, which its label gives wherever that could be in doubt.
func (p Printer) details(plan play.Plan, move string) (facts []string) {
	has := plan.Details.Has
	if has(solver.HiddenCount) {
		facts = append(facts, p.plural("detail.hidden", plan.Hidden, "Only {{.Count}} card is hidden there.", "Only {{.Count}} cards are hidden there."))
	}
	if has(solver.KeepsSuit) {
		facts = append(facts, p.text("detail.keepsSuit", "That keeps the {{.Suit}} together.", "Suit", p.suit(plan.Last.Card.Suit())))
	}
	switch {
	case has(solver.LeavesEmpty) && plan.Empty.Len() == 1:
		facts = append(facts, p.text("detail.leavesEmpty", "That leaves column {{.Column}} empty.", "Column", p.letters(plan.Empty)))
	case has(solver.LeavesEmpty):
		facts = append(facts, p.text("detail.leavesSeveralEmpty", "That leaves columns {{.Columns}} empty.", "Columns", p.letters(plan.Empty)))
	}
	switch first := plan.First; {
	case has(solver.FirstCards) && first.Onto == 0:
		facts = append(facts, p.text("detail.intoGap", "{{.Move}} puts the {{.Card}} in an empty column.", "Move", move, "Card", cards(first.Card)))
	case has(solver.FirstCards):
		facts = append(facts, p.text("detail.onto", "{{.Move}} puts the {{.Card}} on the {{.Onto}}.", "Move", move, "Card", cards(first.Card), "Onto", cards(first.Onto)))
	}
	return facts
}

func (p Printer) suit(s engine.Suit) string {
	return p.Say([...]Phrase{{"suit.spades", "spades"}, {"suit.hearts", "hearts"}, {"suit.diamonds", "diamonds"}, {"suit.clubs", "clubs"}}[s])
}

// AskDeal points out a good move that a deal would bury.
func (p Printer) AskDeal(g play.Game) string {
	h := g.Pressing
	switch move, column := p.moveInText(g.Board, h.Action), h.Column.String(); h.Goal {
	case solver.FinishRun:
		return p.text("ask.dealOverRun", "**Deal now?** {{.Move}} still finishes a run of {{.Suit}}.", "Move", move, "Suit", p.suit(h.Suit))
	case solver.EmptyColumn:
		return p.text("ask.dealOverGap", "**Deal now?** {{.Move}} still empties column {{.Column}}.", "Move", move, "Column", column)
	default:
		return p.text("ask.dealOverTurn", "**Deal now?** {{.Move}} still turns up a card in column {{.Column}}.", "Move", move, "Column", column)
	}
}

// AskBeforeDeal is the question that must come before a deal, if one must.
func (p Printer) AskBeforeDeal(g play.Game) string {
	switch doubt := g.DealDoubt(); {
	case g.Status != play.Playing:
	case g.Unfillable():
		return p.AskUnrestricted(g)
	case doubt == play.GoodMove:
		return p.AskDeal(g)
	case doubt == play.JustDealt:
		return p.Say(AskDealAgain)
	}
	return ""
}

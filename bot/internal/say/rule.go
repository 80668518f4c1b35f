package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
)

func (p Printer) notation(e *engine.NotationError) string {
	return warning(p.text("rule.notation", "I cannot read move {{.Number}}, {{.Typed}}, so nothing was played. Write two columns from a to j, "+
		"such as `cf` or `c to f`, or `cf3` for three cards into a gap, or `deal` or `undo`.", "Number", p.number(e.Number), "Typed", typed(e.Text)))
}

func (p Printer) unseen(e *play.UnseenError) string {
	why := p.text("rule.unseen", "It does not fit the cards that the moves before it would uncover.")
	if e.Ranked {
		why = p.text("rule.unseenRanked", "It depends on a card that the list itself turns up or deals. In a ranked attempt, end the list before it.")
	}
	return p.inList(e.Number, e.Action, why)
}

func (p Printer) inList(number int, a engine.Action, why string) string {
	return warning(sentences(
		p.text("rule.inList", "Nothing was played, because of move {{.Number}}, `{{.Move}}`.", "Number", p.number(number), "Move", a.String()), why))
}

// rule says which rule a move breaks.
func (p Printer) rule(e *engine.RuleError) string {
	from, to := e.Action.From.String(), e.Action.To.String()
	option := p.text("rule.undoOption", "Unrestricted Undo, in the settings, allows that in a free game.")
	switch e.Violation {
	case engine.SameColumn:
		return p.text("rule.sameColumn", "A move needs two different columns.")
	case engine.EmptySource:
		return p.text("rule.emptySource", "Column {{.From}} is empty.", "From", from)
	case engine.NoFit:
		if e.Target.Rank() == engine.Ace {
			return p.text("rule.onAce", "Nothing goes on an Ace, and column {{.To}} ends in {{.Target}}.", "To", to, "Target", cards(e.Target))
		}
		return sentences(p.text("rule.noFit", "The {{.Target}} in column {{.To}} needs a card one rank lower ({{.Rank}}), and column {{.From}} can move only {{.Run}}.",
			"Target", cards(e.Target), "To", to, "Rank", (e.Target.Rank()-1).String(), "From", from, "Run", cards(e.Run...)), p.runEnds(e))
	case engine.WrongCount:
		if e.Target == 0 {
			return sentences(p.plural("rule.shortRun", len(e.Run), "Only {{.Count}} card can move together from column {{.From}}: {{.Run}}.",
				"Only {{.Count}} cards can move together from column {{.From}}: {{.Run}}.", "From", from, "Run", cards(e.Run...)), p.runEnds(e))
		}
		return p.text("rule.wrongCount", "That many cards do not fit on the {{.Target}} in column {{.To}}. Leave the number out.", "Target", cards(e.Target), "To", to)
	case engine.StockEmpty:
		return p.text("rule.stockEmpty", "The stock is empty: all five rows have been dealt.")
	case engine.EmptyColumns:
		why := p.text("rule.emptyColumn", "You cannot deal while a column is empty. Put a card in column {{.Column}} first.", "Column", p.letters(e.Empty))
		if e.Empty.Len() > 1 {
			why = p.text("rule.emptyColumns", "You cannot deal while a column is empty. Put a card in columns {{.Columns}} first.", "Columns", p.letters(e.Empty))
		}
		return sentences(why, p.text("rule.dealOption", "In a free game, the Unrestricted Deal setting lifts this rule."))
	case engine.NothingToUndo:
		return p.text("rule.nothingToUndo", "There is nothing to undo.")
	case engine.UndoPastDeal:
		return sentences(p.text("rule.undoPastDeal", "A deal cannot be undone."), option)
	case engine.UndoPastRun:
		return sentences(p.text("rule.undoPastRun", "A finished run cannot be undone."), option)
	case engine.GameWon:
		return p.text("rule.gameWon", "The game would already be won.")
	default:
		return p.text("rule.badAction", "That is not a move.")
	}
}

// runEnds says why no more cards move, where they count down and so look as if they might.
func (p Printer) runEnds(e *engine.RuleError) string {
	if e.Under == 0 || e.Under.Rank() != e.Run[0].Rank()+1 {
		return ""
	}
	return p.text("rule.mixedSuits", "{{.Upper}} and {{.Lower}} are not one suit, so they do not move together.", "Upper", cards(e.Under), "Lower", cards(e.Run[0]))
}

// NoDealPossible refuses a deal where the columns cannot be filled. [Printer.Impasse] says the rest.
func (p Printer) NoDealPossible() string {
	return warning(p.text("rule.noDealPossible", "You cannot deal while a column is empty."))
}

package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/solver/review"
)

// The signs of the two arrows on a review's table.
const (
	betterArrow = "🔵 "
	playedArrow = "🟠 "
)

// ListedMoves is how many moves of a line a review writes out, and numbers on the table.
const ListedMoves = 7

// actions lists a line from an index of a game's path, or the start of that line, with the labels that the player has chosen.
func (p Printer) actions(r play.Review, at int, line engine.Line) string {
	var labels []string
	for i, a := range line[:min(len(line), ListedMoves)] {
		if a.Kind == engine.DealRow {
			labels = append(labels, p.text("review.deal", "deal"))
		} else {
			labels = append(labels, p.moveInText(play.Board{View: r.At(at, line[:i]...).View, Settings: r.Game.Settings}, a))
		}
	}
	return join(", ", labels) + when(len(line) > ListedMoves, "…")
}

// occasion names a table of a reviewed game by what was done there.
func (p Printer) occasion(r play.Review, at int) string {
	switch {
	case at == len(r.Path):
		return p.text("review.atEnd", "at the end")
	case r.DealAt(at) > 0:
		return p.text("review.atDeal", "at deal {{.Deal}}", "Deal", p.number(r.DealAt(at)))
	}
	return p.text("review.atMove", "before move {{.Move}}", "Move", p.number(r.Moves()[at]+1))
}

func (p Printer) chances(before, after review.Chance) string {
	return p.text("review.chances", "chance {{.Before}} → {{.After}}", "Before", p.percent(before.Percent()), "After", p.percent(after.Percent()))
}

// MistakeLabel names the mistake at that index.
func (p Printer) MistakeLabel(i int) string {
	return p.text("label.mistake", "Mistake {{.Number}}", "Number", p.number(i+1))
}

// MistakeTitle says where the mistake at that index was made, and what it cost.
func (p Printer) MistakeTitle(r play.Review, i int) string {
	m := r.Findings.Mistakes[i]
	d := r.Findings.Decisions[m.Decision]
	return dotted(bold(p.MistakeLabel(i)), p.occasion(r, m.At), p.chances(d.Before, d.After))
}

// Mistake gives what was played, the better plan, and why that is better.
func (p Printer) Mistake(r play.Review, m review.Mistake) string {
	var why []string
	for _, reason := range m.Reasons {
		why = append(why, p.merit(reason))
	}
	return Lines(p.played(r, m.At, r.Findings.Decisions[m.Decision].To),
		betterArrow+p.text("mistake.better", "Better: {{.Moves}}", "Moves", p.actions(r, m.At, engine.Line(m.Better))), sentences(why...))
}

func (p Printer) played(r play.Review, from, to int) string {
	if from == to {
		return p.text("mistake.stopped", "You stopped here.")
	}
	return playedArrow + p.text("mistake.played", "You: {{.Moves}}", "Moves", p.actions(r, from, r.Path[from:to]))
}

func (p Printer) merit(r review.Reason) string {
	switch r.Merit {
	case review.Wins:
		return p.text("merit.wins", "That wins the game.")
	case review.PlaysOn:
		return p.text("merit.playsOn", "That keeps the game going.")
	case review.Runs:
		return p.text("merit.run", "It finishes a run of {{.Suit}}.", "Suit", p.suit(r.Suit))
	case review.TurnsUp:
		return p.text("merit.turnsUp", "It turns up a card.")
	case review.Gaps:
		return p.plural("merit.gaps", r.Count, "It leaves {{.Count}} more column empty.", "It leaves {{.Count}} more columns empty.")
	case review.Joins:
		return p.plural("merit.joins", r.Count, "It joins {{.Count}} more card to its suit.", "It joins {{.Count}} more cards to their suits.")
	case review.Order:
		return p.plural("merit.order", r.Count, "It leaves {{.Count}} card fewer out of order.", "It leaves {{.Count}} cards fewer out of order.")
	case review.NearerGap:
		return p.text("merit.nearerGap", "It digs in a column with fewer hidden cards.")
	}
	return p.text("merit.nextCards", "It does better with the cards that may come next.")
}

// ShortcutLabel names the shortcut at that index.
func (p Printer) ShortcutLabel(i int) string {
	return p.text("label.shortcut", "Shortcut {{.Number}}", "Number", p.number(i+1))
}

// ShortcutTitle says where the shortcut at that index begins, and what it saves.
func (p Printer) ShortcutTitle(r play.Review, i int) string {
	s := r.Findings.Shortcuts[i]
	return dotted(bold(p.ShortcutLabel(i)), p.occasion(r, s.From), p.plural("shortcut.saves", s.Saves(), "saves {{.Count}} move", "saves {{.Count}} moves"))
}

// Shortcut gives what was played, and the shorter way. It counts both, since a long line is cut.
func (p Printer) Shortcut(r play.Review, s review.Shortcut) string {
	played := playedArrow + p.plural("shortcut.played", s.To-s.From, "Your {{.Count}} move: {{.Moves}}", "Your {{.Count}} moves: {{.Moves}}",
		"Moves", p.actions(r, s.From, r.Path[s.From:s.To]))
	if len(s.Line) == 0 {
		return Lines(played, p.text("shortcut.circle", "That only led back to this table."))
	}
	return Lines(played, betterArrow+p.plural("shortcut.line", len(s.Line), "To the same table in {{.Count}} move: {{.Moves}}",
		"To the same table in {{.Count}} moves: {{.Moves}}", "Moves", p.actions(r, s.From, engine.Line(s.Line))))
}

// PlanStep names a step of a review's plan, counted from 0, on the table where it is played.
func (p Printer) PlanStep(v engine.View, plan engine.Line, step int) string {
	return betterArrow + dotted(p.stepOf(step+1, len(plan)), p.NextStep(v, plan[step]))
}

// TryingAgain heads a game that goes on from a table of a review.
func (p Printer) TryingAgain(g play.Game) string {
	return sentences(p.text("review.tryingAgain", "You are back at that table."),
		when(len(g.Following) > 0, p.text("review.planIsGreen", "The next move of the better plan is green.")))
}

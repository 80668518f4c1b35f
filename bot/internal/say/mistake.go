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

// actions lists a line, or its start.
func (p Printer) actions(line engine.Line) string {
	var labels []string
	for _, a := range line[:min(len(line), ListedMoves)] {
		if labels = append(labels, p.Action(a)); a.Kind == engine.DealRow {
			labels[len(labels)-1] = p.text("review.deal", "deal")
		}
	}
	return join(", ", append(labels, when(len(line) > ListedMoves, "…")))
}

// place names a table of a reviewed game by what was done there.
func (p Printer) place(r play.Review, at int) string {
	switch {
	case at == len(r.Path):
		return p.text("review.atEnd", "at the end")
	case r.Path[at].Kind == engine.DealRow:
		return p.text("review.atDeal", "at deal {{.Deal}}", "Deal", p.number(at-r.Path[:at].CardMoves()+1))
	}
	return p.text("review.atMove", "at move {{.Move}}", "Move", p.number(r.Moves()[at]+1))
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
	return dotted(bold(p.MistakeLabel(i)), p.place(r, m.At), p.chances(d.Before, d.After))
}

// Mistake gives what was played, the better plan, and why that is better.
func (p Printer) Mistake(r play.Review, m review.Mistake) string {
	var why []string
	for _, reason := range m.Reasons {
		why = append(why, p.merit(reason))
	}
	return Lines(p.played(r.Path[m.At:r.Findings.Decisions[m.Decision].To]),
		betterArrow+p.text("mistake.better", "Better: {{.Moves}}", "Moves", p.actions(engine.Line(m.Better))), sentences(why...))
}

func (p Printer) played(line engine.Line) string {
	if len(line) == 0 {
		return p.text("mistake.stopped", "You stopped here.")
	}
	return playedArrow + p.text("mistake.played", "You: {{.Moves}}", "Moves", p.actions(line))
}

func (p Printer) merit(r review.Reason) string {
	switch r.Merit {
	case review.Wins:
		return p.text("merit.wins", "That wins the game.")
	case review.PlaysOn:
		return p.text("merit.playsOn", "That keeps the game going.")
	case review.Runs:
		return p.plural("merit.runs", r.Count, "It finishes {{.Count}} more run.", "It finishes {{.Count}} more runs.")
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
	return dotted(bold(p.ShortcutLabel(i)), p.place(r, s.From), p.plural("shortcut.saves", s.Saves(), "saves {{.Count}} move", "saves {{.Count}} moves"))
}

// Shortcut gives what was played, and the shorter way.
func (p Printer) Shortcut(r play.Review, s review.Shortcut) string {
	if len(s.Line) == 0 {
		return Lines(p.played(r.Path[s.From:s.To]), p.text("shortcut.circle", "That only led back to this table."))
	}
	return Lines(p.played(r.Path[s.From:s.To]),
		betterArrow+p.text("shortcut.line", "To the same table: {{.Moves}}", "Moves", p.actions(engine.Line(s.Line))))
}

// PlanStep names a step of a review's plan, counted from 0, on the table where it is played.
func (p Printer) PlanStep(v engine.View, plan engine.Line, step int) string {
	return betterArrow + dotted(p.stepOf(step+1, len(plan)), p.NextStep(v, plan[step]))
}

package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/engine"
)

// assistCost is the price of the solver in a game of that kind.
func (p Printer) assistCost(kind play.Kind) string {
	if kind == race.Kind || kind == shared.Kind {
		return p.text("cost.assistedApart", "I look at the hidden cards, so you are **assisted** on this deal for good, and a win on it sets no record.")
	}
	if kind == daily.Kind {
		return p.text("cost.assistedDaily", "You are then **assisted** on this deal for good: a win on it sets no record, fills no square of your calendar, and ends your winning streak.")
	}
	return p.text("cost.assisted", "I look at the hidden cards, so you are **assisted** on this deal for good: a win on it sets no record, and ends your winning streak.")
}

// AskShow asks before a solution is shown.
func (p Printer) AskShow(kind play.Kind) string {
	return sentences(p.text("ask.show", "**Show how to win?**"), p.assistCost(kind))
}

// AskCheck asks before Can I still win? is answered.
func (p Printer) AskCheck(kind play.Kind) string {
	return sentences(p.text("ask.check", "**Check whether you can still win?**"), p.assistCost(kind))
}

// NotShown answers a player who has chosen not to see a solution.
var NotShown = Phrase{"solution.notShown", "The solution stays hidden, and your game is as it was."}

// Outlook answers "Can I still win?".
func (p Printer) Outlook(o play.Outlook) string {
	var verdict string
	switch o.Verdict {
	case play.CanWin:
		return p.plural("outlook.yes", o.CardMoves, "**Yes, you can still win**, in {{.Count}} more move.", "**Yes, you can still win**, in {{.Count}} more moves.")
	case play.CannotWin:
		verdict = p.text("outlook.no", "**No.** I tried every continuation, and none wins.")
	default:
		verdict = p.text("outlook.unknown", "**I found no way** to win from here, but there may be one.")
	}
	switch {
	case o.Solution != 0 && o.Game.Status != play.Playing:
		return Lines(verdict, p.plural("outlook.earlier", o.Back, "It could be won {{.Count}} step before the end.", "It could be won {{.Count}} steps before the end."))
	case o.Solution != 0:
		return Lines(verdict, p.plural("outlook.back", o.Back, "It could be won {{.Count}} step ago. Going back there costs a point a step.",
			"It could be won {{.Count}} steps ago. Going back there costs a point a step."))
	case o.Game.Revision > 0:
		return Lines(verdict, p.text("outlook.norEarlier", "I found no win from an earlier position either."))
	}
	return verdict
}

// Lesson heads a step of a solution.
func (p Printer) Lesson(l play.Lesson) string {
	title := bold(p.Say(ShowMe))
	if l.Winner != "" {
		title = p.text("lesson.winner", "**How {{.Player}} won**", "Player", p.roster(l.Names, listedName).name(l.Winner))
	}
	head := dotted(title, p.Deal(l.Deal), p.text("lesson.step", "step {{.Step}} of {{.Steps}}", "Step", p.number(l.Step), "Steps", p.number(len(l.Line))))
	if l.Step == len(l.Line) && l.Winner != "" {
		return Lines(head, p.text("lesson.winnerEnds", "That was the winning move. Any moves that were undone are left out."))
	}
	if l.Step == len(l.Line) {
		return Lines(head, p.plural("lesson.wins", l.Moves, "That wins, in {{.Count}} move.", "That wins, in {{.Count}} moves."))
	}
	// With an open game on the deal, taking over asks first and says this then.
	relaxes := when(l.Relaxes && l.Game.ID == 0, p.text("lesson.relaxes", "The way here deals onto an empty column, so taking over makes the game **relaxed**."))
	return Lines(head, small(relaxes), p.NextStep(l.View, l.Line[l.Step]))
}

// AskTakeOver names what taking over would cost a game.
func (p Printer) AskTakeOver(l play.Lesson, g play.Game) string {
	question := p.text("ask.takeOver", "**Take over from step {{.Step}}?**", "Step", p.number(l.Step))
	if l.Relaxes {
		question = p.text("ask.takeOverRelaxed", "**Take over from step {{.Step}}, which makes the game relaxed?**", "Step", p.number(l.Step))
	}
	before, after := p.number(g.Score), p.number(l.Score)
	if l.Undos == 0 {
		return sentences(question, p.text("ask.takeOverScore", "Your score goes from {{.Before}} to **{{.After}}**.", "Before", before, "After", after))
	}
	return sentences(question, p.plural("ask.takeOverUndoes", l.Undos,
		"That undoes your last {{.Count}} step, and your score goes from {{.Before}} to **{{.After}}**.",
		"That undoes your last {{.Count}} steps, and your score goes from {{.Before}} to **{{.After}}**.", "Before", before, "After", after))
}

// NextStep describes the action that is about to be played on a table.
func (p Printer) NextStep(v engine.View, a engine.Action) string {
	if a.Kind != engine.Move {
		return p.text("lesson.nextDeal", "Next: **Deal** a row.")
	}
	moving := cards(v.Moving(a)...)
	if target := v.Columns[a.To]; !target.Empty() {
		return p.text("lesson.nextOnto", "Next: **{{.Move}}** {{.Cards}} onto {{.Target}}.", "Move", p.Action(a), "Cards", moving, "Target", cards(target.Top()))
	}
	return p.text("lesson.nextGap", "Next: **{{.Move}}** {{.Cards}} into the gap.", "Move", p.Action(a), "Cards", moving)
}

// LessonCaption names a step of a solution on the picture.
func (p Printer) LessonCaption(l play.Lesson) string {
	return p.stepOf(l.Step, len(l.Line))
}

func (p Printer) stepOf(step, steps int) string {
	return p.text("lesson.caption", "Step {{.Step}} of {{.Steps}}", "Step", p.number(step), "Steps", p.number(steps))
}

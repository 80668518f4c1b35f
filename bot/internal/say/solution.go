package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
)

func (p Printer) assistCost() string {
	return p.text("ask.assistCost", "This makes you **assisted** on this deal for good, replays too: "+
		"a win is counted apart, ends your winning streak and sets no record.")
}

// AskDaySolution asks a player who is still playing a closed contest's deal.
func (p Printer) AskDaySolution() string {
	return sentences(p.text("ask.daySolution", "**Show the solution?** You are still playing that deal."), p.assistCost())
}

// NotShown answers a player who has chosen not to see a solution.
var NotShown = Phrase{"solution.notShown", "The solution stays hidden, and your game is as it was."}

// AskAssist asks before the solver looks at a player's hidden cards.
func (p Printer) AskAssist(feature Phrase, g play.Game) string {
	if g.ActorAssisted {
		return p.text("ask.assistAgain", "**{{.Feature}}** leaves your game as it is.", "Feature", p.Say(feature))
	}
	return sentences(p.text("ask.assist", "**{{.Feature}}** looks at the hidden cards.", "Feature", p.Say(feature)), p.assistCost(),
		when(g.Status != play.Playing, p.text("ask.resultStays", "The result of this game stays as it is.")))
}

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
	head := dotted(bold(p.Say(ShowMe)), p.Deal(l.Deal), p.text("lesson.step", "step {{.Step}} of {{.Steps}}", "Step", p.number(l.Step), "Steps", p.number(len(l.Line))))
	if l.Step == len(l.Line) {
		return Lines(head, p.plural("lesson.wins", l.Line.CardMoves(), "That wins, in {{.Count}} move.", "That wins, in {{.Count}} moves."))
	}
	return Lines(head, p.next(l.View, l.Line[l.Step]), when(l.Undos > 0, small(p.plural("lesson.undoes", l.Undos,
		"Taking over here undoes your last {{.Count}} step.", "Taking over here undoes your last {{.Count}} steps."))), small(p.relaxes(l)))
}

func (p Printer) relaxes(l play.Lesson) string {
	return when(l.Relaxes, p.text("lesson.relaxes", "The way here deals onto an empty column, so taking over makes the game **relaxed**."))
}

// AskTakeOver names what taking over would cost a game.
func (p Printer) AskTakeOver(l play.Lesson, g play.Game) string {
	return sentences(p.text("ask.takeOver", "**Take over from step {{.Step}}?**", "Step", p.number(l.Step)),
		when(l.Undos > 0, p.plural("ask.takeOverUndoes", l.Undos, "That undoes your last {{.Count}} step.", "That undoes your last {{.Count}} steps.")),
		p.text("ask.takeOverScore", "Your score goes from {{.Before}} to **{{.After}}**.", "Before", p.number(g.Score), "After", p.number(l.Score)),
		p.relaxes(l))
}

// next describes the action that is about to be played on a table.
func (p Printer) next(v engine.View, a engine.Action) string {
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
	return p.text("lesson.caption", "Step {{.Step}} of {{.Steps}}", "Step", p.number(l.Step), "Steps", p.number(len(l.Line)))
}

package say

import (
	"fmt"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

const assistCost = "This makes you **assisted** on this deal for good, replays too: " +
	"a win is counted apart, ends your winning streak and sets no record."

// AskDaySolution asks a player who is still playing yesterday's deal.
const AskDaySolution = "**Show the solution?** You are still playing that deal. " + assistCost

// AskAssist asks before the solver looks at a player's hidden cards.
func AskAssist(feature string, g play.Game) string {
	if g.Assisted {
		return "**" + feature + "** leaves your game as it is."
	}
	return sentences("**"+feature+"** looks at the hidden cards.", assistCost,
		when(g.Status != play.Playing, "The result of this game stays as it is."))
}

// Outlook answers "Can I still win?".
func Outlook(o play.Outlook) string {
	var verdict string
	switch o.Verdict {
	case play.CanWin:
		return fmt.Sprintf("**Yes, you can still win**, in %s.", count(o.CardMoves, "more move"))
	case play.CannotWin:
		verdict = "**No.** I tried every continuation, and none wins."
	default:
		verdict = "**I found no way** to win from here, but there may be one."
	}
	switch {
	case o.Solution != 0:
		return Lines(verdict, fmt.Sprintf("It could be won %s ago. Going back there costs a point a step.", count(o.Back, "step")))
	case o.Game.Revision > 0:
		return Lines(verdict, "I found no win from an earlier position either.")
	}
	return verdict
}

// Lesson heads a step of a solution.
func Lesson(l play.Lesson) string {
	head := dotted("**"+ShowMe+"**", Deal(l.Deal), fmt.Sprintf("step %d of %d", l.Step, len(l.Line)))
	if l.Step == len(l.Line) {
		return Lines(head, fmt.Sprintf("That wins, in %s.", count(l.Line.CardMoves(), "move")))
	}
	next := l.Line[l.Step]
	what := "a row"
	if next.Kind == engine.Move {
		what = cards(l.View.Moving(next)...) + " into the gap"
		if target := l.View.Columns[next.To]; !target.Empty() {
			what = cards(l.View.Moving(next)...) + " onto " + cards(target.Top())
		}
	}
	return Lines(head, fmt.Sprintf("Next: **%s** %s.", Action(next), what),
		when(l.Undos > 0, fmt.Sprintf("-# Taking over here undoes your last %s.", count(l.Undos, "step"))))
}

// LessonCaption names a step of a solution on the picture.
func LessonCaption(l play.Lesson) string { return fmt.Sprintf("Step %d of %d", l.Step, len(l.Line)) }

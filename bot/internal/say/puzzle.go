package say

import (
	"fmt"
	"strings"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/engine"
	finder "spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// Around puzzles.
var (
	AboutPuzzle      = Phrase{"about.puzzle", "Solve a two-minute puzzle: finish a run in a few moves"}
	AboutPuzzleLevel = Phrase{"about.puzzleLevel", "How hard (default: it follows how you have been doing)"}
	Puzzle           = Phrase{"label.puzzle", "Puzzle"}
	NextPuzzle       = Phrase{"label.nextPuzzle", "Next puzzle"}
	TryAgain         = Phrase{"label.tryAgain", "Try again"}
	ShowPuzzle       = Phrase{"label.showPuzzle", "Show me"}
	NoPuzzleHint     = Phrase{"puzzle.noHint", "A puzzle has no hints. `/spider solution` shows how it goes."}
	DailyLevel       = Phrase{"puzzle.dailyLevel", "Daily: today's, for points"}
)

// AskShowPuzzle asks before a puzzle's solution is shown.
func (p Printer) AskShowPuzzle(z puzzle.Puzzle) string {
	if z.Limited {
		return p.text("ask.showDayPuzzle", "**See the solution?** That ends all your tries, and earns no points.")
	}
	return p.text("ask.showPuzzle", "**See the solution?** This puzzle then counts as not solved.")
}

// DayPuzzle names the puzzle of the daily with that number.
func (p Printer) DayPuzzle(number int) string {
	return p.text("puzzle.daily", "Daily puzzle {{.Number}}", "Number", p.number(number))
}

// atTry shows at which of its tries a day's puzzle was solved.
func (p Printer) atTry(try int) string { return bold(p.number(try) + "/" + p.number(puzzle.DayTries)) }

// PuzzleLevel names a level.
func (p Printer) PuzzleLevel(level puzzle.Level) string {
	return p.Say([...]Phrase{{"puzzle.easy", "Easy"}, {"puzzle.medium", "Medium"}, {"puzzle.hard", "Hard"}}[level-puzzle.Easy])
}

// PuzzleCaption names a puzzle.
func (p Printer) PuzzleCaption(z puzzle.Puzzle) string {
	if z.Day != 0 {
		return p.DayPuzzle(z.Day)
	}
	return dotted(p.Say(Puzzle), p.PuzzleLevel(z.Level))
}

// PuzzleHead is the first line of a puzzle's message. A day's puzzle gives its close there.
func (p Printer) PuzzleHead(z puzzle.Puzzle) string {
	return "🧩 " + dotted(bold(p.PuzzleCaption(z)), p.Suits(z.Difficulty), when(z.Day != 0, p.closes(z.Closed, soon(z.ClosesAt))))
}

// Suits names a difficulty by its suits, where its own name would be taken for a puzzle's level.
func (p Printer) Suits(d engine.Difficulty) string {
	return p.plural("count.suits", int(d), "{{.Count}} suit", "{{.Count}} suits")
}

// PuzzleState gives the task, or how the try has ended.
func (p Printer) PuzzleState(z puzzle.Puzzle) string {
	var stakes string
	switch try, tries := p.number(z.Misses+1), p.number(puzzle.DayTries); {
	case !z.Limited:
	case z.Solved:
		stakes = when(z.Points > 0, p.plural("puzzle.earned", z.Points, "You earn **{{.Count}}** point.", "You earn **{{.Count}}** points."))
	case z.Over():
		return p.text("puzzle.noTries", "**That was your last try.** The next daily brings a new puzzle.")
	case z.Missed():
		stakes = p.plural("puzzle.triesLeft", z.TriesLeft(), "You have {{.Count}} try left.", "You have {{.Count}} tries left.")
	case z.Points > 0:
		stakes = p.plural("puzzle.stake", z.Points, "Try {{.Try}} of {{.Tries}}, for {{.Count}} point.", "Try {{.Try}} of {{.Tries}}, for {{.Count}} points.", "Try", try, "Tries", tries)
	default:
		stakes = p.text("puzzle.noStake", "Try {{.Try}} of {{.Tries}}, for no points.", "Try", try, "Tries", tries)
	}
	return sentences(p.tryState(z), stakes)
}

func (p Printer) tryState(z puzzle.Puzzle) string {
	switch {
	case z.Solved && z.Misses == 0:
		return sentences(p.text("puzzle.firstTry", "**Solved at the first try!**"),
			when(z.Stats.Streak > 1, p.plural("puzzle.streak", z.Stats.Streak, "That is {{.Count}} in a row.", "That is {{.Count}} in a row.")))
	case z.Solved:
		return p.text("puzzle.solved", "**Solved**, at try {{.Try}}.", "Try", p.number(z.Misses+1))
	case z.Missed():
		return p.plural("puzzle.missed", z.Moves, "**No run** after {{.Count}} move. It can be done!", "**No run** after {{.Count}} moves. It can be done!")
	}
	return sentences(p.plural("puzzle.task", z.Moves, "**Finish a run in {{.Count}} move.**", "**Finish a run in {{.Count}} moves.**"),
		when(z.Skipped, p.text("puzzle.skipped", "The puzzle that you left counts as missed.")),
		when(z.Played > 0, p.plural("puzzle.left", z.Moves-z.Played, "{{.Count}} is left.", "{{.Count}} are left.")))
}

// PuzzleStep explains one move of a solution.
func (p Printer) PuzzleStep(z puzzle.Puzzle, step int) string {
	s := z.Solution[step]
	if s.Action.Kind != engine.Move {
		return p.plural("puzzle.shown", z.Moves, "That is the run, in {{.Count}} move. No shorter way exists.", "That is the run, in {{.Count}} moves. No shorter way exists.")
	}
	var reason string
	switch card := cards(s.Reason.Card); s.Reason.Purpose {
	case finder.Finishes:
		reason = p.text("puzzle.finishes", "The {{.Card}} goes on the {{.Onto}} and finishes the run.", "Card", card, "Onto", cards(s.Reason.Onto))
	case finder.Joins:
		reason = p.text("puzzle.joins", "The {{.Card}} goes on the {{.Onto}}, which joins two pieces of the run.", "Card", card, "Onto", cards(s.Reason.Onto))
	case finder.Empties:
		reason = p.text("puzzle.empties", "Moving the {{.Card}} empties column {{.Column}} for a later move.", "Card", card, "Column", s.Action.From.String())
	case finder.Uncovers:
		reason = p.text("puzzle.uncovers", "Moving the {{.Card}} uncovers the {{.Other}}.", "Card", card, "Other", cards(s.Reason.Other))
		if s.Reason.Other == s.Reason.Card {
			reason = p.text("puzzle.uncoversTwin", "Moving the {{.Card}} uncovers the other {{.Card}}, which lies beneath it.", "Card", card)
		}
	case finder.MakesRoom:
		reason = p.text("puzzle.makesRoom", "Moving the {{.Card}} gives the {{.Other}} a place to go.", "Card", card, "Other", cards(s.Reason.Other))
	}
	return fmt.Sprintf("**%d/%d** · %s · %s", step+1, z.Moves, p.Action(s.Action), reason)
}

// markSquares differ in shape or in lightness too, for those who cannot tell the hues apart.
var markSquares = [...]string{puzzle.Unplayed: "➖", puzzle.Stray: "⬜", puzzle.Misplaced: "🟡", puzzle.Right: "🟩"}

// SharedPuzzle tells everyone of a solved daily puzzle, with a row of squares for each try. It names no card or move.
func (p Printer) SharedPuzzle(who play.Actor, z puzzle.Puzzle) string {
	name, number := Name(who.Player, who.Name), p.number(z.Day)
	head := p.text("puzzle.shared", "{{.Player}} solved daily puzzle {{.Number}} at try {{.Try}}. Can you?", "Player", name, "Number", number, "Try", p.number(z.Misses+1))
	if z.Misses == 0 {
		head = p.text("puzzle.sharedFirst", "{{.Player}} solved daily puzzle {{.Number}} at the first try. Can you?", "Player", name, "Number", number)
	}
	lines := []string{"🧩 " + head}
	for _, try := range z.Grid {
		var squares strings.Builder
		for _, mark := range try {
			squares.WriteString(markSquares[mark])
		}
		lines = append(lines, squares.String())
	}
	earned := p.points(int64(z.Points))
	if z.Points == 0 {
		earned = p.Say(markUnranked)
	}
	return Lines(append(lines, when(z.Limited, dotted(p.atTry(z.Misses+1), earned)))...)
}

// puzzleSolvers counts those who have solved a post's puzzle. Until someone has, it invites them.
func (p Printer) puzzleSolvers(post daily.Post) string {
	if post.Solvers == 0 {
		return when(!post.Closed, "🧩 "+p.text("post.puzzleInvitation", "Only two minutes to spare? The day's puzzle counts too."))
	}
	return p.solverCount(post.Solvers)
}

func (p Printer) solverCount(n int) string {
	return "🧩 " + p.plural("post.solvers", n, "{{.Count}} player has solved the day's puzzle.", "{{.Count}} players have solved the day's puzzle.")
}

func (p Printer) puzzleStats(z storage.PuzzleStats) string {
	return when(z.Solved > 0, p.text("stats.puzzles", "**Puzzles**: solved {{.Solved}} · at the first try {{.FirstTry}} · first tries in a row {{.Streak}} (best {{.Best}})",
		"Solved", p.number(z.Solved), "FirstTry", p.number(z.FirstTry), "Streak", p.number(z.Streak), "Best", p.number(z.BestStreak)))
}

package say

import (
	"strings"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
	"spiderbot/render"
	"spiderbot/solver/review"
)

// Around a review.
var (
	AboutReview = Phrase{"about.review", "Review your last finished game"}
	Review      = Phrase{"label.review", "Review"}
	Shortcuts   = Phrase{"label.shortcuts", "Shortcuts"}
	LastWin     = Phrase{"label.lastWin", "Last win found"}
	HiddenCards = Phrase{"label.hiddenCards", "Hidden cards"}
	TryFromHere = Phrase{"label.tryFromHere", "Try again from here"}

	ChartAlt  = Phrase{"chart.alt", "A chart of the estimated chance of winning with good play, move by move."}
	FaceDown  = Phrase{"hidden.faceDown", "Face down: each column's bottom card comes next"}
	StockRows = Phrase{"hidden.stock", "The stock: the top row comes next"}

	goodLuck = Phrase{"chart.lucky", "Good luck"}
	badLuck  = Phrase{"chart.unlucky", "Bad luck"}
)

// ChartWords are the labels of a review's chart.
func (p Printer) ChartWords() render.ChartWords {
	return render.ChartWords{
		Title: p.text("chart.title", "Estimated chance of winning with good play"), Moves: p.text("chart.moves", "Moves"), Deal: p.text("chart.deal", "Deal"),
		Mistake: p.text("chart.mistake", "Mistake"), Lucky: p.Say(goodLuck), Unlucky: p.Say(badLuck), Percent: p.percent,
	}
}

// reviewHead is the first line of a review's message.
func (p Printer) reviewHead(d play.Deal) string {
	return "🔎 " + dotted(bold(p.Say(Review)), p.Deal(d))
}

// ReviewLocked refuses a review. It names the deal and its close, since a typed command shows no board.
func (p Printer) ReviewLocked(g play.Game) string {
	return Lines(dotted(p.reviewHead(g.Deal), p.closes(false, soon(g.LockedUntil))), p.Refusal(play.ErrLocked, false).Text)
}

// Verdict sums a game up: its accuracy, how much was choice and how much luck, and what its pages hold.
func (p Printer) Verdict(r play.Review) string {
	accuracy := r.Findings.Accuracy()
	return Lines(
		dotted(p.reviewHead(r.Game.Deal), when(accuracy > 0, p.text("review.accuracy", "accuracy\u00a0**{{.Percent}}**", "Percent", p.percent(accuracy)))),
		sentences(p.choiceAndLuck(r.Findings), when(r.Findings.HasGiven(), p.text("review.takenOver", "Moves that you took over count as luck."))),
		sentences(p.mistakesFound(r.Findings), when(r.Game.Status == play.Won, p.movesToSave(r))))
}

// choiceAndLuck gives the luck first, since choices can cost what that has added too.
func (p Printer) choiceAndLuck(r review.Review) string {
	cost, luck := r.Totals()
	start := p.percent(r.Decisions[0].Before.Percent())
	cards := p.text("review.noLuck", "Your chance began at {{.Start}}, and luck made no difference overall.", "Start", start)
	if luck > 0 {
		cards = p.plural("review.goodLuck", luck, "Your chance began at {{.Start}}, and good luck added **{{.Count}} point** to it.",
			"Your chance began at {{.Start}}, and good luck added **{{.Count}} points** to it.", "Start", start)
	} else if luck < 0 {
		cards = p.plural("review.badLuck", -luck, "Your chance began at {{.Start}}, and bad luck took **{{.Count}} point** off it.",
			"Your chance began at {{.Start}}, and bad luck took **{{.Count}} points** off it.", "Start", start)
	}
	return sentences(cards, p.costOfChoices(r, cost))
}

// costOfChoices names stopping apart if that was a mistake, since accuracy leaves it out.
func (p Printer) costOfChoices(r review.Review, cost int) string {
	switch stop := r.Stop(); {
	case stop.IsMistake() && stop.Cost() == cost:
		return p.plural("review.costOfStopping", cost, "Stopping cost **{{.Count}} point**.", "Stopping cost **{{.Count}} points**.")
	case stop.IsMistake():
		return p.plural("review.costWithStopping", cost, "Your choices cost **{{.Count}} point**, {{.Stop}} of them by stopping.",
			"Your choices cost **{{.Count}} points**, {{.Stop}} of them by stopping.", "Stop", p.number(stop.Cost()))
	case cost == 0:
		return p.text("review.noCost", "Your choices cost **next to nothing**.")
	}
	return p.plural("review.cost", cost, "Your choices cost **{{.Count}} point**.", "Your choices cost **{{.Count}} points**.")
}

func (p Printer) mistakesFound(r review.Review) string {
	all, shown := r.CountMistakes(), len(r.Mistakes)
	switch {
	case all == 0:
		return p.text("review.noMistake", "No single decision was a clear mistake.")
	case all > shown:
		return p.plural("review.costliest", all, "I found {{.Count}} mistake, and show the {{.Shown}} costliest.",
			"I found {{.Count}} mistakes, and show the {{.Shown}} costliest.", "Shown", p.number(shown))
	}
	return p.plural("review.mistakes", all, "I found {{.Count}} mistake.", "I found {{.Count}} mistakes.")
}

// movesToSave leaves the cost of undoing to the page of shortcuts if there is one, since a phone has no room for more here.
func (p Printer) movesToSave(r play.Review) string {
	return sentences(p.savedByShortcuts(r.Findings), when(len(r.Findings.Shortcuts) == 0, p.undone(r)))
}

func (p Printer) savedByShortcuts(r review.Review) string {
	if r.Saved == 0 {
		return p.text("review.noShortcut", "I see no shortcut.")
	}
	return p.plural("review.saved", r.Saved, "Shortcuts would have saved {{.Count}} move.", "Shortcuts would have saved {{.Count}} moves.")
}

func (p Printer) undone(r play.Review) string {
	moves := r.Game.Moves - r.Path.CardMoves()
	return when(moves > 0, p.plural("review.undone", moves, "Undoing cost {{.Count}} move.", "Undoing cost {{.Count}} moves."))
}

// ShortcutList accounts for all the moves that a win could have saved.
func (p Printer) ShortcutList(r play.Review) string {
	lines, rest := []string{p.reviewHead(r.Game.Deal), sentences(p.savedByShortcuts(r.Findings), p.undone(r))}, r.Findings.Saved
	for i, s := range r.Findings.Shortcuts {
		lines, rest = append(lines, p.ShortcutTitle(r, i)), rest-s.Saves()
	}
	return Lines(append(lines, when(rest > 0, p.text("shortcut.rest", "Moves to save elsewhere: {{.Moves}}", "Moves", p.number(rest))))...)
}

// ChartMarks lists the marks of a review's chart, for a reader who cannot have the picture.
func (p Printer) ChartMarks(r play.Review) string {
	var lines []string
	for i := range r.Findings.Mistakes {
		lines = append(lines, p.MistakeTitle(r, i))
	}
	for _, i := range r.Findings.Swings() {
		d, name := r.Findings.Decisions[i], goodLuck
		if r.Findings.Luck(i) < 0 {
			name = badLuck
		}
		cause := p.occasion(r, d.To-1)
		if turned := r.Turned(d); turned != 0 {
			cause = dotted(p.text("review.byMove", "at move {{.Move}}", "Move", p.number(r.Moves()[d.To-1]+1)), cards(turned))
		}
		lines = append(lines, dotted(bold(p.Say(name)), cause, p.chances(d.After, r.Findings.Decisions[i+1].Before)))
	}
	return Lines(lines...)
}

// AskLastWin asks before the solver looks at a lost game.
func (p Printer) AskLastWin(g play.Game) string {
	if g.Kind == daily.Kind {
		return p.text("ask.lastWinDaily", "**Look back for a way to win?** I look at the hidden cards, so a later win on this deal is **assisted**: it sets no record, and fills no square of your calendar.")
	}
	return p.text("ask.lastWin", "**Look back for a way to win?** I look at the hidden cards, so any other attempt at this deal is **assisted** and sets no record.")
}

// LastWin says what the solver found. It gives no cause, since nothing is proven of the later tables.
func (p Printer) LastWin(r play.Review, w play.LastWin) string {
	moves := w.Line.CardMoves()
	switch {
	case len(w.Line) == 0:
		return Lines(p.reviewHead(r.Game.Deal), p.text("lastWin.none", "I found **no way to win** this game even from the start, though that is no proof."))
	case w.At == len(r.Path):
		return Lines(dotted(bold(p.Say(LastWin)), p.occasion(r, w.At)), p.plural("lastWin.atEnd", moves,
			"With every card known, your last table **can still be won**, in {{.Count}} move.",
			"With every card known, your last table **can still be won**, in {{.Count}} moves."), p.winBegins(r, w))
	}
	return Lines(dotted(bold(p.Say(LastWin)), p.occasion(r, w.At)), p.plural("lastWin.found", moves,
		"With every card known, this table can be won in {{.Count}} move. I found no way from a later one, though there may be.",
		"With every card known, this table can be won in {{.Count}} moves. I found no way from a later one, though there may be."), p.winBegins(r, w))
}

func (p Printer) winBegins(r play.Review, w play.LastWin) string {
	return betterArrow + p.text("lastWin.begins", "The win: {{.Moves}}", "Moves", p.actions(r, w.At, w.Line))
}

// HiddenHead names the table whose hidden cards are shown.
func (p Printer) HiddenHead(r play.Review, w play.LastWin) string {
	return dotted(bold(p.Say(HiddenCards)), p.occasion(r, w.At))
}

// Hidden lists a table's hidden cards, for a reader who cannot have the picture.
func (p Printer) Hidden(l engine.Layout) string {
	names := func(list []engine.Card) string {
		var each []string
		for _, card := range list {
			each = append(each, card.String())
		}
		return code(strings.Join(each, " "))
	}
	lines := []string{p.text("hidden.list", "Face down, deepest first:")}
	for c, hidden := range l.Hidden {
		lines = append(lines, when(len(hidden) > 0, p.column(engine.Column(c))+" "+names(hidden)))
	}
	lines = append(lines, when(len(l.Stock) > 0, p.Say(StockRows)))
	for row := range l.DealsLeft {
		lines = append(lines, names(l.Stock[row*engine.Columns:][:engine.Columns]))
	}
	return Lines(lines...)
}

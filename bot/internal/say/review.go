package say

import (
	"fmt"
	"strings"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
	"spiderbot/solver/review"
)

// Around a review.
var (
	AboutReview  = Phrase{"about.review", "Review your last finished game"}
	Review       = Phrase{"label.review", "Review"}
	ReallyReview = Phrase{"label.reallyReview", "Yes, review it"}
	Chart        = Phrase{"label.chart", "Chart"}
	TurningPoint = Phrase{"label.turningPoint", "Turning point"}
	AgainstPar   = Phrase{"label.againstPar", "Against par"}
	HiddenCards  = Phrase{"label.hiddenCards", "Hidden cards"}
	TryFromHere  = Phrase{"label.tryFromHere", "Try again from here"}

	ChartTitle = Phrase{"chart.title", "Cards still to turn up or join"}
	ChartMoves = Phrase{"chart.moves", "Moves"}
	ChartYou   = Phrase{"chart.you", "You"}
	ChartPar   = Phrase{"chart.par", "Par"}
	ChartDeal  = Phrase{"chart.deal", "Deal"}
	ChartRun   = Phrase{"chart.run", "Run"}
	ChartNoWay = Phrase{"chart.noWay", "No win found"}
	ChartLost  = Phrase{"chart.lost", "Proven lost"}
	ChartAlt   = Phrase{"chart.alt", "A chart of how far the game stood from a win after each move, with its deals and finished runs."}
	FaceDown   = Phrase{"hidden.faceDown", "Face down: each column's bottom card comes next"}
	StockRows  = Phrase{"hidden.stock", "The stock: the top row comes next"}
)

// AskReview asks before a game is reviewed.
func (p Printer) AskReview(g play.Game) string {
	if g.Kind == daily.Kind && g.Status != play.Won {
		return p.text("ask.reviewDaily", "**Review this game?** I look at the hidden cards, so a later win on this deal is **assisted**: it sets no record, and fills no square of your calendar.")
	}
	return p.text("ask.review", "**Review this game?** I look at the hidden cards, so any other attempt at this deal is **assisted** and sets no record.")
}

// ReviewHead is the first line of a review's message.
func (p Printer) ReviewHead(r play.Review) string {
	return "🔎 " + dotted(bold(p.Say(Review)), p.Deal(r.Game.Deal))
}

// MomentLabel names a position by the move or the deal that was played there.
func (p Printer) MomentLabel(m play.Moment) string {
	if m.Played.Kind == engine.DealRow {
		return p.text("review.momentDeal", "At deal {{.Deal}}", "Deal", p.number(engine.Deals-m.View.DealsLeft+1))
	}
	return p.text("review.moment", "At move {{.Move}}", "Move", p.number(m.Moves+1))
}

// Verdict sums a game up in two or three sentences.
func (p Printer) Verdict(r play.Review) string {
	seen := p.plural("review.slips", len(r.Findings.Slips), "There is {{.Count}} thing that you could have seen.", "There are {{.Count}} things that you could have seen.")
	switch {
	case len(r.Findings.Slips) > 0:
	case r.Findings.Turn == nil:
		seen = p.text("review.wellPlayed", "Well played: I found nothing that you overlooked.")
	case r.Findings.Turn.Cause == review.Luck || r.Findings.Turn.Cause == review.Unwinnable:
		seen = p.text("review.unlucky", "Well played: I found no slip in the cards that you could see.")
	case r.Findings.Turn.Cause == review.GaveUp:
		seen = p.text("review.noSlip", "Up to there I found no slip.")
	default:
		seen = ""
	}
	if r.Findings.Turn == nil {
		return sentences(p.winVerdict(r), seen)
	}
	return sentences(p.outcome(r), p.cause(r.Findings.Turn.Cause), seen)
}

func (p Printer) winVerdict(r play.Review) string {
	moves, par := r.Game.Moves, engine.Line(r.Findings.Par).CardMoves()
	won := p.plural("review.won", moves, "You won in **{{.Count}} move**.", "You won in **{{.Count}} moves**.")
	switch {
	case par == 0:
		return sentences(won, p.text("review.noPar", "The solver found no win on this deal, so you did better."))
	case moves == par:
		return sentences(won, p.text("review.atPar", "That is exactly par."))
	case moves < par:
		return sentences(won, p.text("review.underPar", "That beats the solver's par of {{.Par}}.", "Par", p.number(par)))
	}
	stage := costliest(r.Course.Stages(r.ParCourse))
	if stage == 0 {
		return sentences(won, p.text("review.overParEarly",
			"Par, with every card known, is {{.Par}}, and you lost most ground to it before the first deal.", "Par", p.number(par)))
	}
	return sentences(won, p.text("review.overPar", "Par, with every card known, is {{.Par}}, and you lost most ground to it just after deal {{.Deal}}.",
		"Par", p.number(par), "Deal", p.number(stage)))
}

// costliest returns the stage that is farthest over par.
func costliest(stages []review.Stage) (worst int) {
	for i, s := range stages {
		if s.Moves-s.Par > stages[worst].Moves-stages[worst].Par {
			worst = i
		}
	}
	return worst
}

// outcome says where the win went, and how sure that is.
func (p Printer) outcome(r play.Review) string {
	t := r.Findings.Turn
	switch {
	case t.At < 0 && t.ProvenAt == 0:
		return p.text("review.neverWinnable", "This deal is **proven unwinnable** from the start.")
	case t.At < 0:
		return p.text("review.neverFound", "I found **no way to win** this deal even from the start, though that is no proof.")
	case t.Cause == review.GaveUp:
		return p.plural("review.gaveUp", engine.Line(t.Win).CardMoves(),
			"You stopped in a game that **could still be won**, in {{.Count}} more move.", "You stopped in a game that **could still be won**, in {{.Count}} more moves.")
	}
	m := r.At(t.At)
	move, dealt := p.number(m.Moves+1), m.Played.Kind == engine.DealRow
	deal := p.number(engine.Deals - m.View.DealsLeft + 1)
	switch proven := t.ProvenAt == t.At+1; {
	case proven && dealt:
		return p.text("review.lostByDeal", "The game could still be won before **deal {{.Deal}}**, and is proven lost after it.", "Deal", deal)
	case proven:
		return p.text("review.lostByMove", "The game could still be won before **move {{.Move}}**, and is proven lost after it.", "Move", move)
	case dealt:
		return p.text("review.noWayAfterDeal", "The game could still be won before **deal {{.Deal}}**; after it I found no way, though that is no proof.", "Deal", deal)
	}
	return p.text("review.noWayAfterMove", "The game could still be won before **move {{.Move}}**; after it I found no way, though that is no proof.", "Move", move)
}

func (p Printer) cause(c review.Cause) string {
	switch c {
	case review.Luck:
		return p.text("review.luck", "That hung on hidden cards: luck, not a mistake.")
	case review.Slipped:
		return p.text("review.slipped", "The cards in view offered something better there.")
	case review.DeadEnd:
		return p.text("review.deadEnd", "The cards in view showed that it left no way on.")
	case review.InView:
		return p.text("review.inView", "Every card was face up by then.")
	case review.Unclear:
		return p.text("review.unclear", "So I do not call it a mistake.")
	}
	return ""
}

// The signs of the two arrows on a review's table.
const (
	betterArrow = "🔵 "
	playedArrow = "🟠 "
)

// Arrows names the two arrows on the table of a turning point.
func (p Printer) Arrows(r play.Review, m play.Moment) string {
	better := p.text("review.winningDeal", "Dealing leads to a win.")
	if move := r.Findings.Turn.Win[0]; move.Kind == engine.Move {
		better = p.text("review.winningMove", "{{.Move}} leads to a win.", "Move", p.Action(move))
	}
	return Lines(betterArrow+better, p.played(m))
}

func (p Printer) played(m play.Moment) string {
	switch m.Played.Kind {
	case engine.DealRow:
		return playedArrow + p.text("review.youDealt", "You dealt.")
	case engine.Move:
		return playedArrow + p.text("review.youPlayed", "You played {{.Move}}.", "Move", p.Action(m.Played))
	}
	return ""
}

// TurnNote explains a turning point.
func (p Printer) TurnNote(r play.Review) string {
	t, later := r.Findings.Turn, ""
	if t.ProvenAt > t.At+1 {
		later = p.text("review.provenLater", "It is proven lost by move {{.Move}}.", "Move", p.number(r.At(t.ProvenAt).Moves))
	}
	return sentences(p.outcome(r), p.cause(t.Cause), later)
}

// Slip gives the better move and its reason, then the move that was played.
func (p Printer) Slip(s review.Slip, m play.Moment) string {
	var better string
	switch moves := p.line(play.Board{View: m.View}, engine.Line(s.Better)); s.Kind {
	case review.MissedRun:
		better = p.text("slip.run", "Playing {{.Moves}} would have finished a run of {{.Suit}}.", "Moves", moves, "Suit", p.suit(s.Suit))
	case review.MissedCard:
		better = p.text("slip.card", "Playing {{.Moves}} would have turned up a card in column {{.Column}}.", "Moves", moves, "Column", s.Column.String())
	case review.MissedJoin:
		better = p.text("slip.join", "Playing {{.Moves}} would have joined the {{.Suit}}.", "Moves", moves, "Suit", p.suit(s.Suit))
	case review.OffSuit:
		better = p.text("slip.offSuit", "Playing {{.Moves}} would have kept the {{.Card}} in its own suit, so that the cards move together.",
			"Moves", moves, "Card", cards(m.View.Moving(s.Better[0])[0]))
	case review.Circle:
		if s.Better[0].Kind == engine.DealRow {
			better = p.plural("slip.circleDeal", s.Moves, "You could have dealt at once: your next {{.Count}} move only led back to this table.",
				"You could have dealt at once: your next {{.Count}} moves only led back to this table.")
			break
		}
		better = p.plural("slip.circle", s.Moves, "{{.Move}} could have come at once: your next {{.Count}} move only led back to this table.",
			"{{.Move}} could have come at once: your next {{.Count}} moves only led back to this table.", "Move", moves)
	}
	return Lines(betterArrow+better, p.played(m))
}

// Pace lists where a win spent its moves, and marks the stage that cost most.
func (p Printer) Pace(r play.Review) string {
	stages := r.Course.Stages(r.ParCourse)
	lines := []string{p.text("pace.heading", "Your moves, and par's for the same progress:")}
	for i, s := range stages {
		name := p.text("pace.opening", "Before the first deal")
		if i > 0 {
			name = p.text("pace.afterDeal", "After deal {{.Deal}}", "Deal", p.number(i))
		}
		line := dotted(name, p.moves(s.Moves), p.par(s.Par), fmt.Sprintf("%+d", s.Moves-s.Par))
		if i == costliest(stages) && s.Moves > s.Par {
			line = bold(line)
		}
		lines = append(lines, line)
	}
	return Lines(append(lines, when(r.Game.Undos > 0, p.text("pace.undos", "Undos, and the moves that they took back, cost {{.Moves}} of these.",
		"Moves", p.number(r.Game.Moves-r.PathMoves()))))...)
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

package say

import (
	"fmt"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/storage"
)

// The labels of a leaderboard.
var (
	HallOfFame = Phrase{"label.hallOfFame", "Hall of fame"}
	PickPeriod = Phrase{"label.pickPeriod", "Pick a period"}
	PostPage   = Phrase{"label.post", "Post"}
)

// Reader is who a leaderboard is written for.
type Reader uint8

// The readers.
const (
	Member   Reader = iota // sees the other players, and their own rank
	Stranger               // in a direct message: sees only their own rank
	Everyone               // in public: nobody has a rank of their own
)

// row is a line of a leaderboard. Its rank is in bold because Discord would
// renumber a plain "1." as a list, and so undo ties.
func row(rank int, who, figures string) string {
	return fmt.Sprintf("**%d.** %s · %s", rank, who, figures)
}

// describer gives a row's player and figures.
type describer[T any] func(T) (player, figures string)

func rows[T any](b storage.Standings[T], names roster, describe describer[T]) string {
	var lines []string
	for _, r := range b.Rows {
		who, figures := describe(r.Row)
		lines = append(lines, row(r.Rank, names.name(who), figures))
	}
	return Lines(lines...)
}

// standings lists a page of a board, and the reader's own rank.
func standings[T any](p Printer, b storage.Standings[T], reader Reader, names roster, describe describer[T]) string {
	if b.Players == 0 {
		return p.text("board.empty", "Nobody is on this board.")
	}
	list := when(reader != Stranger, rows(b, names, describe))
	switch {
	case reader == Everyone:
		return list
	case b.Own.Rank == 0:
		return Lines(list, p.text("board.notOn", "You are not on this board."))
	}
	self, figures := describe(b.Own.Row)
	rank, players := p.ordinal(b.Own.Rank), p.number(b.Players)
	for _, r := range b.Rows {
		if who, _ := describe(r.Row); who == self && reader != Stranger {
			return Lines(list, p.text("board.place", "You are **{{.Rank}}** of {{.Players}}.", "Rank", rank, "Players", players))
		}
	}
	return Lines(list, p.text("board.placeWith", "You are **{{.Rank}}** of {{.Players}}: {{.Figures}}", "Rank", rank, "Players", players, "Figures", figures))
}

// entries describes the entries of a daily or a race.
func (p Printer) entries(terms contest.Terms, isRace bool) describer[contest.Entry] {
	return func(e contest.Entry) (string, string) {
		if isRace {
			return e.Player, p.racer(terms, e)
		}
		if e.Won {
			return e.Player, dotted(p.wonWith(e), p.hints(e.Hints), clock(e.PlayedFor))
		}
		runs := p.runsOf(e)
		if terms.Scoring == storage.ByRuns {
			return e.Player, dotted(runs, clock(e.PlayedFor))
		}
		return e.Player, dotted(runs, p.turned(e))
	}
}

func (p Printer) runsOf(e contest.Entry) string {
	return p.text("entry.runs", "{{.Runs}} of 8 runs", "Runs", p.number(e.Runs))
}

func (p Printer) wonWith(e contest.Entry) string {
	return p.text("entry.won", "won with **{{.Score}}**", "Score", p.number(e.Score))
}

func (p Printer) turned(e contest.Entry) string {
	return p.text("entry.turned", "{{.Cards}}/44 cards up", "Cards", p.number(e.Turned))
}

func (p Printer) total(t daily.Total) (who, figures string) {
	return t.Player, dotted(bold(p.points(t.Points)), p.plural("count.days", t.Days, "{{.Count}} day", "{{.Count}} days"),
		p.wins(t.Wins))
}

func (p Printer) solver(e daily.PuzzleEntry) (who, figures string) {
	return e.Player, dotted(p.atTry(e.Tries), p.points(int64(e.Points)))
}

// dayScoring explains a day that was not ranked as the help says.
func (p Printer) dayScoring(terms contest.Terms) string {
	return when(terms.Scoring == storage.ByRuns, small(p.text("scoring.byRuns", "Winners rank by score, then by fewer hints; the rest by finished runs. Time does not rank.")))
}

// Period labels a leaderboard's period. One day by its number has no label.
func (p Printer) Period(period calendar.Period) string {
	return p.Say(map[calendar.Period]Phrase{
		calendar.Today: {"period.today", "Today"}, calendar.Yesterday: {"period.yesterday", "Yesterday"},
		calendar.ThisWeek: {"period.week", "This week"}, calendar.LastWeek: {"period.lastWeek", "Last week"},
		calendar.ThisMonth: {"period.month", "This month"}, calendar.LastMonth: {"period.lastMonth", "Last month"},
		calendar.AllTime: {"period.all", "All time"},
	}[period])
}

// EarlierDay labels the way to an earlier day's board.
func (p Printer) EarlierDay(number int) string { return "‹ " + p.daily(number) }

// LaterDay labels the way to a later day's board.
func (p Printer) LaterDay(number int) string { return p.daily(number) + " ›" }

func (p Printer) page(page, pages int) string {
	return when(pages > 1, p.text("board.page", "page {{.Page}} of {{.Pages}}", "Page", p.number(page+1), "Pages", p.number(pages)))
}

// Standings is a page of a leaderboard.
func (p Printer) Standings(b daily.Leaderboard, reader Reader) string {
	names := p.roster(b.Names, listedName)
	title, page := p.Period(b.Period), when(reader != Stranger, p.page(b.Entries.Page+b.Solvers.Page+b.Totals.Page, b.Entries.Pages+b.Solvers.Pages+b.Totals.Pages))
	switch {
	case b.Day.Number == 0 && b.Period == calendar.Yesterday:
		return Lines(bold("🏆 "+title), p.text("board.noYesterday", "Nobody played a daily here yesterday."))
	case b.Day.Number == 0:
		return "🏆 " + p.text("board.noSuchDay", "Nobody has played a daily with that number here.")
	case b.Puzzle:
		return Lines(dotted(bold("🧩 "+p.DayPuzzle(b.Day.Number)), p.closes(b.Closed, soon(b.Day.ClosesAt)), page),
			standings(p, b.Solvers, reader, names, p.solver))
	case !b.Period.OneDay():
		return Lines(dotted(bold("🏆 "+title), p.span(b), page), standings(p, b.Totals, reader, names, p.total))
	}
	head := dotted(bold("🏆 "+title), p.daily(b.Day.Number))
	if title == "" {
		head = dotted(bold("🏆 "+p.daily(b.Day.Number)), p.date(b.Starts))
	}
	return Lines(dotted(head, when(!b.Closed, p.closes(false, soon(b.Day.ClosesAt))), page),
		when(b.Entries.Players > 0 || b.Solved == 0, standings(p, b.Entries, reader, names, p.entries(b.Day.Terms, false))),
		when(b.Solved > 0, p.solverCount(b.Solved)), p.dayScoring(b.Day.Terms))
}

func (p Printer) span(b daily.Leaderboard) string {
	switch b.Period {
	case calendar.ThisWeek, calendar.LastWeek:
		return p.text("board.since", "from {{.Date}}", "Date", p.date(b.Starts))
	case calendar.ThisMonth, calendar.LastMonth:
		return p.month(b.Starts)
	default:
		return ""
	}
}

// closes words an open contest's close with no tense, since a message may still be on a screen after it.
func (p Printer) closes(closed bool, at string) string {
	if closed {
		return p.text("contest.closed", "closed {{.When}}", "When", at)
	}
	return p.text("contest.closes", "closing time {{.When}}", "When", at)
}

func (p Printer) pointsRule() string {
	return p.text("scoring.points", "Each daily earns up to 100 points: up to {{.Cards}} for cards turned up, {{.Run}} for each run, "+
		"and {{.Win}} for a win at par or better (with more moves, {{.Win}} × par ÷ moves). Weeks start on Monday.",
		"Cards", p.number(daily.PointsForPlaying), "Run", p.number(daily.PointsPerRun), "Win", p.number(daily.PointsForWinning))
}

package say

import (
	"cmp"
	"strings"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/render"
	"spiderbot/storage"
)

// Calendar labels the way to a player's calendar.
var Calendar = Phrase{"label.calendar", "Calendar"}

var (
	outcomeNames = [...]Phrase{
		daily.Open: {"calendar.open", "Still open"}, daily.Missed: {"calendar.missed", "Missed"}, daily.Tried: {"calendar.tried", "Tried"},
		daily.WonLater: {"calendar.wonLater", "Won later"}, daily.WonOnTheDay: {"calendar.won", "Won on the day"},
	}
	puzzleSolved = Phrase{"calendar.puzzle", "Puzzle solved"}

	medalNames = [...]Phrase{storage.Bronze: {"trophy.bronze", "Bronze"}, storage.Silver: {"trophy.silver", "Silver"}, storage.Gold: {"trophy.gold", "Gold"}}
	medalIcons = [...]string{storage.Bronze: "🥉", storage.Silver: "🥈", storage.Gold: "🥇"}
)

// CalendarHead heads a month, and says what its next trophy takes, if that can still be earned.
func (p Printer) CalendarHead(m daily.Month) string {
	var next string
	switch wins, medal := m.Wins(), m.NextMedal(); {
	case medal == storage.Bronze:
		next = p.plural("trophy.toBronze", daily.BronzeWins-wins, "{{.Count}} more win earns bronze.", "{{.Count}} more wins earn bronze.")
	case medal == storage.Silver:
		next = p.plural("trophy.toSilver", daily.SilverWins-wins, "{{.Count}} more win earns silver.", "{{.Count}} more wins earn silver.")
	case medal == storage.Gold:
		next = p.text("trophy.toGold", "A win for every day of the month earns gold.")
	case m.Medal() == storage.Gold:
		next = p.text("trophy.complete", "You have won every day!")
	}
	earned := cmp.Or(sentences(medalIcons[m.Medal()], p.Say(medalNames[m.Medal()])), when(m.Puzzles() > 0, "🧩 "+p.puzzles(m.Puzzles())))
	return Lines(dotted(bold("📅 "+p.month(m.Starts)), earned), next)
}

// CalendarText gives all that the picture of a month shows.
func (p Printer) CalendarText(m daily.Month) string {
	lines := []string{dotted(p.month(m.Starts), p.tally(m), p.Say(medalNames[m.Medal()]))}
	list := func(name Phrase, wanted func(daily.Square) bool) {
		var days []string
		for i, square := range m.Squares {
			if wanted(square) {
				days = append(days, p.number(i+1))
			}
		}
		lines = append(lines, when(len(days) > 0, p.text("calendar.days", "**{{.Outcome}}**: {{.Days}}", "Outcome", p.Say(name), "Days", p.list(days))))
	}
	for outcome := daily.WonOnTheDay; outcome > daily.NoDaily; outcome-- {
		list(outcomeNames[outcome], func(s daily.Square) bool { return s.Outcome == outcome && !onlyPuzzle(s) })
	}
	list(puzzleSolved, func(s daily.Square) bool { return s.Puzzle })
	return Lines(lines...)
}

// onlyPuzzle reports whether a day would be a missed one but for its puzzle.
func onlyPuzzle(s daily.Square) bool { return s.Puzzle && s.Outcome == daily.Missed }

// tally counts a month's wins and puzzles. A month of puzzles alone is not told that it has no wins.
func (p Printer) tally(m daily.Month) string {
	return dotted(when(m.Wins() > 0 || m.Puzzles() == 0, p.wins(m.Wins())), when(m.Puzzles() > 0, p.puzzles(m.Puzzles())))
}

func (p Printer) puzzles(n int) string {
	return p.plural("count.puzzles", n, "{{.Count}} puzzle", "{{.Count}} puzzles")
}

func (p Printer) wins(n int) string {
	return p.plural("count.wins", n, "{{.Count}} win", "{{.Count}} wins")
}

// CalendarCard is the picture of a month.
func (p Printer) CalendarCard(m daily.Month) render.Calendar {
	card := render.Calendar{Title: p.month(m.Starts), Skip: (int(m.Starts.Weekday()) + 6) % 7, Medal: int(m.Medal()), Words: render.CalendarWords{
		Won: p.Say(outcomeNames[daily.WonOnTheDay]), WonLater: p.Say(outcomeNames[daily.WonLater]), Tried: p.Say(outcomeNames[daily.Tried]),
		Missed: p.Say(outcomeNames[daily.Missed]), Puzzle: p.Say(puzzleSolved), Tally: p.tally(m), Trophy: p.Say(medalNames[m.Medal()]),
	}}
	if m.NextMedal() == storage.Bronze {
		card.Words.Trophy = p.number(m.Wins()) + "/" + p.number(daily.BronzeWins)
	}
	copy(card.Words.Weekdays[:], strings.Fields(p.text("calendar.weekdays", "Mon Tue Wed Thu Fri Sat Sun")))
	states := [...]render.DayState{
		daily.Open: render.DayOpen, daily.Missed: render.DayMissed, daily.Tried: render.DayTried, daily.WonLater: render.DayWonLater, daily.WonOnTheDay: render.DayWon,
	}
	for _, square := range m.Squares {
		card.Days = append(card.Days, render.CalendarDay{State: states[square.Outcome], Puzzle: square.Puzzle})
	}
	return card
}

// PickDay heads a menu of the days between two dates of a month.
func (p Printer) PickDay(first, last int) string {
	if first == last {
		return p.text("calendar.pick", "Play a day")
	}
	return p.text("calendar.pickBetween", "Play a day, {{.First}} to {{.Last}}", "First", p.number(first), "Last", p.number(last))
}

// DayOption names, in a menu, the square at that index of a month.
func (p Printer) DayOption(m daily.Month, index int) (label, description string) {
	s := m.Squares[index]
	return dotted(p.date(m.Starts.AddDate(0, 0, index)), p.daily(s.Number)),
		dotted(when(!onlyPuzzle(s), p.Say(outcomeNames[s.Outcome])), when(s.Puzzle, p.Say(puzzleSolved)), when(s.Assisted && s.Outcome < daily.WonLater, p.Say(markAssisted)))
}

// EarlierDaily tells what a game of a closed daily is played for. Once that has begun, it tells only of a square still to fill.
func (p Printer) EarlierDaily(g play.Game) string {
	switch {
	case !contest.Of(g).Closed:
		return ""
	case g.Revision > 0:
		return when(!g.WonBefore && !g.Assisted, p.text("earlier.stillFills", "A win still fills its square in your calendar."))
	case g.WonBefore:
		return p.text("earlier.won", "You have won this daily before. Playing it again earns no points.")
	case g.Assisted:
		return p.text("earlier.assisted", "You have seen how to win this daily, so a win earns no points and fills no square.")
	}
	return p.text("earlier.fresh", "This daily has closed, so it earns no points. A win without the solver fills its square in your calendar.")
}

// trophyEarned announces a trophy, if it has a medal.
func (p Printer) trophyEarned(t storage.Trophy) string {
	if t.Medal == storage.NoMedal {
		return ""
	}
	return medalIcons[t.Medal] + " " + p.text("trophy.earned", "**{{.Medal}}** for {{.Month}}!", "Medal", p.Say(medalNames[t.Medal]), "Month", p.trophyMonth(t))
}

func (p Printer) trophyMonth(t storage.Trophy) string {
	_, first := calendar.ParseKey(t.Month)
	return p.month(calendar.Midnight(first))
}

// trophies lists a player's few trophies. Of many, it counts each sort and names the latest.
func (p Printer) trophies(won []storage.Trophy) string {
	const mostNamed = 2
	var parts []string
	if len(won) > mostNamed {
		var counts [len(medalIcons)]int
		for _, t := range won {
			counts[t.Medal]++
		}
		for medal := storage.Gold; medal > storage.NoMedal; medal-- {
			parts = append(parts, when(counts[medal] > 0, medalIcons[medal]+" ×"+p.number(counts[medal])))
		}
		won = won[:1]
	}
	for _, t := range won {
		parts = append(parts, medalIcons[t.Medal]+" "+p.trophyMonth(t))
	}
	return when(len(won) > 0, p.text("stats.trophies", "**Trophies**: {{.Trophies}}", "Trophies", dotted(parts...)))
}

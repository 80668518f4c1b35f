package chat

import (
	"cmp"
	"strconv"
	"strings"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doLeaderboard   widget.Verb = "top"  // a period, "hall" or a puzzle, then a page; a menu gives that as its value
	doPostStandings widget.Verb = "top!" // the same
)

var leaderboardRoutes = []route{
	{verb: doLeaderboard, run: pressLeaderboard, reply: asPage, harmless: true},
	{verb: doPostStandings, run: postLeaderboard, reply: newPublic},
}

// hallOfFame stands among the periods, in commands and buttons, for the list of champions.
const hallOfFame calendar.Period = "hall"

// puzzlePrefix and a daily's number stand among the periods for the standings of that day's puzzle.
const puzzlePrefix = "puzzle-"

func puzzlePeriod(number int) calendar.Period {
	return calendar.Period(puzzlePrefix + strconv.Itoa(number))
}

// puzzleNumber is the reverse of puzzlePeriod, and zero for any other period.
func puzzleNumber(p calendar.Period) int {
	if number, found := strings.CutPrefix(string(p), puzzlePrefix); found {
		return max(calendar.Period(number).Number(0), 0)
	}
	return 0
}

// mostDays bounds the number of a daily that can be asked for.
const mostDays = 1_000_000

var periods = []calendar.Period{
	calendar.Today, calendar.Yesterday, calendar.ThisWeek, calendar.LastWeek, calendar.ThisMonth, calendar.LastMonth, calendar.AllTime, hallOfFame,
}

func periodLabel(words say.Printer, p calendar.Period) string {
	if p == hallOfFame {
		return words.Say(say.HallOfFame)
	}
	return words.Period(p)
}

func pageArg(period calendar.Period, page int) string {
	return string(period) + "." + widget.Numbers(int64(max(page, 0)))
}

func parsePageArg(arg string) (calendar.Period, int, error) {
	name, page, _ := strings.Cut(arg, ".")
	period := calendar.Period(name)
	n, err := widget.ParseNumbers(page, 1)
	if err != nil || !period.Valid() && period != hallOfFame && puzzleNumber(period) == 0 {
		return "", 0, widget.ErrBadID
	}
	return period, int(n[0]), nil
}

func leaderboardButton(label string, game play.Ref, period calendar.Period, page int) widget.Button {
	return widget.New(label, doLeaderboard, game, pageArg(period, page))
}

func typedLeaderboard(r *request) (discord.Reply, error) {
	if number, given := r.in.Int(optionDay); given {
		return showLeaderboard(r, calendar.DayNumber(int(number)), 0)
	}
	period, _ := r.in.String(optionPeriod)
	return showLeaderboard(r, cmp.Or(calendar.Period(period), calendar.Today), 0)
}

func pressLeaderboard(r *request) (discord.Reply, error) {
	period, page, err := parsePageArg(cmp.Or(r.button.Arg, strings.Join(r.in.Values, "")))
	if err != nil {
		return discord.Reply{}, err
	}
	return showLeaderboard(r, period, page)
}

// standings is one page of a leaderboard, or of the hall of fame.
type standings struct {
	text           string
	page, pages    int
	earlier, later int        // the numbers of the days around a single day
	day            int        // the number of that day, or of today
	closed         widget.Row // what can be done with a day that has closed
}

func standingsPage(r *request, period calendar.Period, page int, reader say.Reader) (standings, error) {
	if r.who.Place == "" {
		reader = say.Stranger
	}
	if period == hallOfFame {
		hall, err := r.modes.Dailies.HallOfFame(r.ctx, r.who, page)
		r.chat.learnNames(r.ctx, hall.Names)
		return standings{text: r.words.Champions(hall, reader), page: hall.Page, pages: hall.Pages}, err
	}
	var board daily.Leaderboard
	var err error
	if number := puzzleNumber(period); number != 0 {
		board, err = r.modes.Dailies.PuzzleLeaderboard(r.ctx, r.who, number, page)
	} else {
		board, err = r.modes.Dailies.Leaderboard(r.ctx, r.who, period, page)
	}
	r.chat.learnNames(r.ctx, board.Names)
	s := standings{ // Two of the three boards are empty.
		text: r.words.Standings(board, reader), earlier: board.Earlier, later: board.Later, day: board.Day.Number,
		page: board.Entries.Page + board.Solvers.Page + board.Totals.Page, pages: board.Entries.Pages + board.Solvers.Pages + board.Totals.Pages,
	}
	if board.Past > 0 && !board.Puzzle {
		s.closed = widget.RowOf(playDayButton(r.words, board.Past), winnerButton(r.words, board.Entries).OnlyIf(reader != say.Stranger))
	}
	return s, err
}

func showLeaderboard(r *request, period calendar.Period, page int) (discord.Reply, error) {
	s, err := standingsPage(r, period, page, say.Member)
	if err != nil {
		return discord.Reply{}, err
	}
	together := r.who.Place != ""
	paged := together && s.pages > 1
	turn := func(label say.Phrase, page int) widget.Button {
		return leaderboardButton(r.say(label), play.Ref{}, period, page).EnabledIf(page >= 0 && page < s.pages).In(widget.Steps).OnlyIf(paged)
	}
	// A full page leaves a phone room for only one row of buttons. A closed day's pages are shorter.
	return r.page(s.text, periodMenu(r, period, s), s.closed, widget.RowOf(
		turn(say.Previous, s.page-1), turn(say.Next, s.page+1),
		playToday(r, period).OnlyIf(!paged),
		widget.New(r.say(say.PostPage), doPostStandings, play.Ref{}, pageArg(period, s.page)).Icon(widget.IconShare).OnlyIf(together && s.pages > 0),
	)), nil
}

// playToday opens today's puzzle from a puzzle's standings, and today's deal from any other.
func playToday(r *request, shown calendar.Period) widget.Button {
	if puzzleNumber(shown) != 0 {
		return dayPuzzleButton(r.words)
	}
	return widget.Plain(r.say(say.PlayYourDaily), doDaily).Icon(widget.IconDaily)
}

// periodMenu lists the periods, with the puzzle of the day that is shown after Today, and then the days on either side.
func periodMenu(r *request, shown calendar.Period, s standings) widget.Row {
	var options []discord.SelectOption
	offer := func(label string, p calendar.Period, wanted bool) {
		if wanted {
			options = append(options, discord.SelectOption{Label: label, Value: pageArg(p, 0), Default: p == shown})
		}
	}
	for _, p := range periods {
		offer(periodLabel(r.words, p), p, r.who.Place != "" || p != hallOfFame)
		offer(r.words.DayPuzzle(s.day), puzzlePeriod(s.day), s.day != 0 && p == calendar.Today)
	}
	offer(r.words.EarlierDay(s.earlier), calendar.DayNumber(s.earlier), s.earlier != 0 && shown != calendar.Today)
	offer(r.words.LaterDay(s.later), calendar.DayNumber(s.later), s.later != 0 && shown != calendar.Yesterday)
	return widget.Menu(widget.ID{Verb: doLeaderboard}, r.say(say.PickPeriod), options)
}

// postLeaderboard posts a page for all to see.
func postLeaderboard(r *request) (discord.Reply, error) {
	period, page, err := parsePageArg(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	s, err := standingsPage(r, period, page, say.Everyone)
	return r.publish(discord.Message{
		Content: s.text, Rows: widget.Layout(widget.RowOf(playToday(r, period))),
	}, err)
}

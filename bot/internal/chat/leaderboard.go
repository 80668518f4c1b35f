package chat

import (
	"cmp"
	"strings"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doLeaderboard   widget.Verb = "top"  // a period or "hall", page
	doPostStandings widget.Verb = "top!" // the same
)

var leaderboardRoutes = []route{
	{verb: doLeaderboard, run: pressLeaderboard, reply: asPage, harmless: true},
	{verb: doPostStandings, run: postLeaderboard, reply: newPublic},
}

// hallOfFame stands among the periods, in commands and buttons, for the list of champions.
const hallOfFame calendar.Period = "hall"

// mostDays bounds the number of a daily that can be asked for.
const mostDays = 1_000_000

// periods stand three to a row, which is what fits a phone.
var periods = []calendar.Period{
	calendar.Today, calendar.ThisWeek, calendar.ThisMonth, calendar.Yesterday, calendar.LastWeek, calendar.LastMonth, calendar.AllTime, hallOfFame,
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
	if err != nil || !period.Valid() && period != hallOfFame {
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
	period, page, err := parsePageArg(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return showLeaderboard(r, period, page)
}

// standings is one page of a leaderboard, or of the hall of fame.
type standings struct {
	text           string
	page, pages    int
	earlier, later int // the numbers of the days around a single day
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
	board, err := r.modes.Dailies.Leaderboard(r.ctx, r.who, period, page)
	r.chat.learnNames(r.ctx, board.Names)
	// One of the two boards is empty.
	return standings{
		r.words.Standings(board, reader), board.Entries.Page + board.Totals.Page, board.Entries.Pages + board.Totals.Pages, board.Earlier, board.Later,
	}, err
}

func showLeaderboard(r *request, period calendar.Period, page int) (discord.Reply, error) {
	s, err := standingsPage(r, period, page, say.Member)
	if err != nil {
		return discord.Reply{}, err
	}
	together := r.who.Place != ""
	var tabs []widget.Button
	for _, p := range periods {
		tabs = append(tabs, leaderboardButton(periodLabel(r.words, p), play.Ref{}, p, 0).
			StyledIf(p == period, discord.Primary).OnlyIf(together || p != hallOfFame))
	}
	to := func(label string, period calendar.Period, page int) widget.Button {
		return leaderboardButton(label, play.Ref{}, period, page)
	}
	paged := s.pages > 1 && together
	// The tabs come first, so that Post cannot move up under one when a row goes.
	return r.page(s.text,
		widget.RowOf(tabs[:3]...), widget.RowOf(tabs[3:6]...), widget.RowOf(tabs[6:]...),
		widget.RowOf(to(r.say(say.Previous), period, s.page-1).EnabledIf(s.page > 0).OnlyIf(paged),
			to(r.say(say.Next), period, s.page+1).EnabledIf(s.page+1 < s.pages).OnlyIf(paged),
			to(r.words.EarlierDay(s.earlier), calendar.DayNumber(s.earlier), 0).OnlyIf(s.earlier != 0 && period != calendar.Today),
			to(r.words.LaterDay(s.later), calendar.DayNumber(s.later), 0).OnlyIf(s.later != 0 && period != calendar.Yesterday)),
		widget.RowOf(widget.Plain(r.say(say.PlayYourDaily), doDaily).Icon(widget.IconDaily),
			widget.New(r.say(say.PostPage), doPostStandings, play.Ref{}, pageArg(period, s.page)).Icon(widget.IconShare).OnlyIf(together && s.pages > 0)),
	), nil
}

// postLeaderboard posts a page for all to see.
func postLeaderboard(r *request) (discord.Reply, error) {
	period, page, err := parsePageArg(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	s, err := standingsPage(r, period, page, say.Everyone)
	return r.publish(discord.Message{
		Content: s.text, Rows: widget.Layout(widget.RowOf(widget.Plain(r.say(say.PlayYourDaily), doDaily).Icon(widget.IconDaily))),
	}, err)
}

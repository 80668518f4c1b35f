package bot

import (
	"cmp"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// hallOfFame stands among the periods, in commands and buttons, for the list of champions.
const hallOfFame play.Period = "hall"

// mostDays bounds the number of a daily that can be asked for.
const mostDays = 1_000_000

// periods stand three to a row, which is what fits a phone.
var periods = []play.Period{
	play.Today, play.ThisWeek, play.ThisMonth, play.Yesterday, play.LastWeek, play.LastMonth, play.AllTime, hallOfFame,
}

func periodLabel(words say.Printer, p play.Period) string {
	if p == hallOfFame {
		return words.Say(say.HallOfFame)
	}
	return words.Period(p)
}

func pageArg(period play.Period, page int) string {
	return string(period) + "." + numbers(int64(max(page, 0)))
}

func parsePageArg(arg string) (play.Period, int, error) {
	name, page, _ := strings.Cut(arg, ".")
	period := play.Period(name)
	n, err := parseNumbers(page, 1)
	if err != nil || !period.Valid() && period != hallOfFame {
		return "", 0, errBadButton
	}
	return period, int(n[0]), nil
}

func leaderboardButton(label string, game play.Ref, period play.Period, page int) button {
	return newButton(label, doLeaderboard, game, pageArg(period, page))
}

func (r *request) typedLeaderboard() (discord.Reply, error) {
	if number, given := r.in.Int(optionDay); given {
		return r.leaderboard(play.DayNumber(int(number)), 0)
	}
	period, _ := r.in.String(optionPeriod)
	return r.leaderboard(cmp.Or(play.Period(period), play.Today), 0)
}

func (r *request) pressLeaderboard() (discord.Reply, error) {
	period, page, err := parsePageArg(r.button.arg)
	if err != nil {
		return discord.Reply{}, err
	}
	// The first release's daily posts all ask for today, whichever day they show.
	if period == play.Today && !r.in.Ephemeral {
		number, err := r.play.DayOfPost(r.ctx, r.in.MessageID)
		if err != nil {
			return discord.Reply{}, err
		}
		if number != 0 {
			period = play.DayNumber(number)
		}
	}
	return r.leaderboard(period, page)
}

// standings is one page of a leaderboard, or of the hall of fame.
type standings struct {
	text           string
	page, pages    int
	earlier, later int // the numbers of the days around a single day
}

func (r *request) standings(period play.Period, page int, reader say.Reader) (standings, error) {
	if r.who.Server == "" {
		reader = say.Stranger
	}
	if period == hallOfFame {
		hall, err := r.play.HallOfFame(r.ctx, r.who, page)
		r.learnNames(r.ctx, hall.Names)
		return standings{text: r.words.Champions(hall, reader), page: hall.Page, pages: hall.Pages}, err
	}
	board, err := r.play.Leaderboard(r.ctx, r.who, period, page)
	r.learnNames(r.ctx, board.Names)
	// One of the two boards is empty.
	return standings{
		r.words.Standings(board, reader), board.Day.Page + board.Totals.Page, board.Day.Pages + board.Totals.Pages, board.Earlier, board.Later,
	}, err
}

func (r *request) leaderboard(period play.Period, page int) (discord.Reply, error) {
	s, err := r.standings(period, page, say.Member)
	if err != nil {
		return discord.Reply{}, err
	}
	together := r.who.Server != ""
	var tabs []button
	for _, p := range periods {
		tabs = append(tabs, leaderboardButton(periodLabel(r.words, p), play.Ref{}, p, 0).
			styledIf(p == period, discord.Primary).onlyIf(together || p != hallOfFame))
	}
	to := func(label string, period play.Period, page int) button {
		return leaderboardButton(label, play.Ref{}, period, page)
	}
	paged := s.pages > 1 && together
	// The tabs come first, so that Post cannot move up under one when a row goes.
	return r.page(s.text,
		row(tabs[:3]...), row(tabs[3:6]...), row(tabs[6:]...),
		row(to(r.say(say.Previous), period, s.page-1).enabledIf(s.page > 0).onlyIf(paged),
			to(r.say(say.Next), period, s.page+1).enabledIf(s.page+1 < s.pages).onlyIf(paged),
			to(r.words.EarlierDay(s.earlier), play.DayNumber(s.earlier), 0).onlyIf(s.earlier != 0 && period != play.Today),
			to(r.words.LaterDay(s.later), play.DayNumber(s.later), 0).onlyIf(s.later != 0 && period != play.Yesterday)),
		row(plain(r.say(say.PlayYourDaily), doDaily).icon(iconDaily),
			newButton(r.say(say.PostPage), doPostBoard, play.Ref{}, pageArg(period, s.page)).icon(iconShare).onlyIf(together && s.pages > 0)),
	), nil
}

// postLeaderboard posts a page for all to see.
func (r *request) postLeaderboard() (discord.Reply, error) {
	period, page, err := parsePageArg(r.button.arg)
	if err != nil {
		return discord.Reply{}, err
	}
	s, err := r.standings(period, page, say.Everyone)
	return r.publish(discord.Message{
		Content: s.text, Rows: layout(row(plain(r.say(say.PlayYourDaily), doDaily).icon(iconDaily))),
	}, err)
}

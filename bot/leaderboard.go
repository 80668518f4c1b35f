package bot

import (
	"cmp"
	"slices"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

var periods = []play.Period{play.Today, play.Yesterday, play.ThisWeek, play.ThisMonth, play.AllTime}

func leaderboardButton(label string, game play.Ref, period play.Period, page int) button {
	return newButton(label, doLeaderboard, game, string(period)+"."+numbers(int64(max(page, 0))))
}

func (r *request) typedLeaderboard() (discord.Reply, error) {
	period, _ := r.in.String(optionPeriod)
	return r.leaderboard(cmp.Or(play.Period(period), play.Today), 0)
}

func (r *request) pressLeaderboard() (discord.Reply, error) {
	period, page, _ := strings.Cut(r.button.arg, ".")
	n, err := parseNumbers(page, 1)
	if err != nil || !slices.Contains(periods, play.Period(period)) {
		return discord.Reply{}, errBadButton
	}
	return r.leaderboard(play.Period(period), int(n[0]))
}

func (r *request) leaderboard(period play.Period, page int) (discord.Reply, error) {
	board, err := r.play.Leaderboard(r.ctx, r.who, period, page)
	if err != nil {
		return discord.Reply{}, err
	}
	var tabs []button
	for _, p := range periods {
		tabs = append(tabs, leaderboardButton(say.Period(p), play.Ref{}, p, 0).styledIf(p == period, discord.Primary))
	}
	// One of the two boards is empty.
	page, pages := board.Day.Page+board.Totals.Page, board.Day.Pages+board.Totals.Pages
	direct := r.who.Server == ""
	paged := pages > 1 && !direct
	return r.page(say.Standings(board, direct), row(tabs...), row(
		leaderboardButton(say.Previous, play.Ref{}, period, page-1).enabledIf(page > 0).onlyIf(paged),
		leaderboardButton(say.Next, play.Ref{}, period, page+1).enabledIf(page+1 < pages).onlyIf(paged),
		plain(say.PlayYourDaily, doDaily).icon(iconDaily),
	)), nil
}

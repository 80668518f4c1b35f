package chat

import (
	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doStar widget.Verb = "star"

var starRoutes = []route{
	{verb: doStar, run: showStar},
}

func showStar(r *request) (discord.Reply, error) {
	star, err := r.games.Star(r.ctx, r.who, r.button.Game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	g := star.Game
	if star.Onlooker {
		r.words = r.ownWords
	}
	text, err := starText(r, star)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case star.Onlooker:
		return aside(text, widget.RowOf(sameDealButton(r.words, g.Deal).Styled(discord.Success))), nil
	}
	standings := leaderboardButton(r.say(say.Leaderboard), g.Ref, calendar.DayNumber(g.Serial), 0).Icon(widget.IconTrophy)
	return r.show(g, screen{note: text, rows: []widget.Row{
		widget.RowOf(backButton(r, g).Styled(discord.Primary), standings.OnlyIf(g.Kind == daily.Kind && g.Place == r.who.Place)),
		widget.RowOf(on(g, r.say(say.ShowMe), doAskShow).EnabledIf(!g.Locked())),
	}})
}

func starText(r *request, star play.Star) (string, error) {
	c := contest.Of(star.Game).Contest
	if c.ID == 0 {
		r.chat.learnNames(r.ctx, star.Names)
		return r.words.Star(star, r.who.Place), nil
	}
	top, names, err := r.modes.Contests.Top(r.ctx, r.who, c)
	r.chat.learnNames(r.ctx, names)
	return r.words.ContestStar(star.Game, top, names, r.who.Place), err
}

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

func starButton(r *request, g play.Game) widget.Button {
	return on(g, r.say(say.Scores), doStar).Icon(widget.IconStar).OnlyIf(g.Winning)
}

// showStar lists a deal's best scores. They take the picture's place, since a phone has no room for both.
func showStar(r *request) (discord.Reply, error) {
	star, err := r.games.Star(r.ctx, r.who, r.button.Game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	g := star.Game
	text, top, err := starText(r, star)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case star.Onlooker:
		return aside(text, widget.RowOf(sameDealButton(r.words, g.Deal).Styled(discord.Success))), nil
	}
	standings := leaderboardButton(r.say(say.Leaderboard), g.Ref, calendar.DayNumber(g.Serial), 0).Icon(widget.IconTrophy).
		OnlyIf(g.Kind == daily.Kind && g.Place == r.who.Place)
	rows := []widget.Row{widget.RowOf(standings, backButton(r, g))}
	if !g.Locked() {
		watch := winnerButton(r.words, top)
		watch.ID.Game = g.Ref
		rows = []widget.Row{widget.RowOf(standings, watch.OnlyIf(r.who.Place != "")), widget.RowOf(on(g, r.say(say.ShowMe), doAskShow), backButton(r, g))}
	}
	return overBoard(text, rows...), nil
}

// starText also returns the standings that it lists, if the game is in a contest.
func starText(r *request, star play.Star) (string, contest.Standings, error) {
	c := contest.Of(star.Game).Contest
	if c.ID == 0 {
		r.chat.learnNames(r.ctx, star.Names)
		return r.words.Star(star, r.who.Place), contest.Standings{}, nil
	}
	top, names, err := r.modes.Contests.Top(r.ctx, r.who, c)
	r.chat.learnNames(r.ctx, names)
	return r.words.ContestStar(star.Game, top, names, r.who.Place), top, err
}

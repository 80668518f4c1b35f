package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

func (r *request) star() (discord.Reply, error) {
	star, err := r.play.Star(r.ctx, r.who, r.button.game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	r.learnNames(r.ctx, star.Names)
	g := star.Game
	if star.Onlooker {
		r.words = r.ownWords
		return aside(r.words.Star(star, r.who.Server), row(sameDealButton(r.words, g.Deal).styled(discord.Success))), nil
	}
	return r.show(g, screen{note: r.words.Star(star, r.who.Server), rows: []discord.Row{row(
		r.backButton(g).styled(discord.Primary),
		leaderboardButton(r.say(say.Leaderboard), g.Ref, play.DayNumber(g.Daily), 0).icon(iconTrophy).onlyIf(g.Daily != 0 && g.Server == r.who.Server),
	), row(on(g, r.say(say.ShowMe), doAskShow).enabledIf(!g.Locked))}})
}

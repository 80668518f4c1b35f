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
		return aside(r.words.Star(star, r.who.Server), row(r.sameDealButton(g).styled(discord.Success))), nil
	}
	return r.show(g, screen{note: r.words.Star(star, r.who.Server), rows: []discord.Row{row(
		r.backButton(g).styled(discord.Primary),
		leaderboardButton(r.say(say.Leaderboard), g.Ref, play.DayNumber(g.Daily), 0).icon(iconTrophy).onlyIf(g.Daily != 0 && g.Server == r.who.Server),
	), row(on(g, r.say(say.ShowMe), doAskShow).enabledIf(!g.Locked))}})
}

// sameDealButton starts the presser's own game of a numbered deal.
func (r *request) sameDealButton(g play.Game) button {
	return startButton(r.say(say.PlayThisDeal), play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Number: g.Number}).onlyIf(g.Number != 0)
}

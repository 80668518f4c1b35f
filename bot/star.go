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
	g := star.Game
	return r.show(g, screen{note: say.Star(star, r.who.Server), rows: []discord.Row{row(
		backButton(g).styled(discord.Primary),
		on(g, say.ShowMe, doAskShow).enabledIf(!g.Locked),
		leaderboardButton(say.Leaderboard, g.Ref, play.Today, 0).icon(iconTrophy).onlyIf(g.Daily != 0),
	)}})
}

package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

func (r *request) more(g play.Game) (discord.Reply, error) {
	others, err := r.othersButton(g)
	if err != nil {
		return discord.Reply{}, err
	}
	open := g.Status == play.Playing
	return r.show(g, screen{note: say.MoreMenu(g), rows: []discord.Row{
		row(on(g, say.ShowMe, doAskShow).enabledIf(!g.Locked), on(g, say.CanIWin, doAskCheck).enabledIf(!g.Locked).onlyIf(open)),
		row(on(g, say.Statistics, doStats), leaderboardButton(say.Leaderboard, g.Ref, play.Today, 0), others),
		row(on(g, say.Settings, doSettings), on(g, say.Help, doHelp), on(g, say.GiveUp, doAskGiveUp).onlyIf(open)),
		row(backButton(g).styled(discord.Primary)),
	}})
}

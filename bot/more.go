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
	return r.show(g, screen{note: r.words.MoreMenu(g), rows: []discord.Row{
		row(r.backButton(g).styled(discord.Primary)),
		row(on(g, r.say(say.Statistics), doStats), leaderboardButton(r.say(say.Leaderboard), g.Ref, play.Today, 0), others),
		row(on(g, r.say(say.Settings), doSettings), on(g, r.say(say.Help), doHelp), on(g, r.say(say.GiveUp), doAskGiveUp).onlyIf(open)),
		row(on(g, r.say(say.CanIWin), doAskCheck).enabledIf(!g.Locked).onlyIf(open)),
		row(on(g, r.say(say.ShowMe), doAskShow).enabledIf(!g.Locked)),
	}})
}

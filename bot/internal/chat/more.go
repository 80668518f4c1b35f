package chat

import (
	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doMore widget.Verb = "more"

var moreRoutes = []route{
	{verb: doMore, run: ofPressedGame(showMore), harmless: true},
}

func moreButton(r *request, g play.Game) widget.Button { return on(g, r.say(say.More), doMore) }

// showMore offers all that a board or an ending has no room for.
func showMore(r *request, g play.Game) (discord.Reply, error) {
	others, err := othersButton(r, g)
	if err != nil {
		return discord.Reply{}, err
	}
	open := g.Status == play.Playing
	displaced := open && r.chat.WebLink != nil // Full screen has these buttons' room on the board.
	return r.show(g, screen{note: r.words.SolverLock(g), rows: []widget.Row{
		widget.RowOf(playButton(g, r.say(say.Play)).OnlyIf(displaced), starButton(r, g).OnlyIf(displaced),
			playButton(g, r.say(say.NewGame)).OnlyIf(!open), replayButton(r, g).OnlyIf(!open), watchButton(r, g)),
		solverRow(r, g),
		widget.RowOf(on(g, r.say(say.Statistics), doStats), leaderboardButton(r.say(say.Leaderboard), g.Ref, calendar.Today, 0), on(g, r.say(say.Help), doHelp)),
		widget.RowOf(on(g, r.say(say.Settings), doSettings), others, on(g, r.say(say.GiveUp), doAskGiveUp).OnlyIf(open)),
		widget.RowOf(backButton(r, g)),
	}})
}

package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/render"
)

// showStatus shows an admin all the server's settings, and how many have been playing.
func showStatus(r *request) (discord.Reply, error) {
	status, err := r.modes.Dailies.Status(r.ctx, r.who.Place)
	if err != nil {
		return discord.Reply{}, err
	}
	weekly, err := r.modes.Races.Weekly(r.ctx, r.who.Place)
	if err != nil {
		return discord.Reply{}, err
	}
	kept, err := playChannel(r)
	if err != nil {
		return discord.Reply{}, err
	}
	forDaily, forWeekly := dailyDestination(status), weeklyDestination(weekly)
	history := forDaily.historyWarning(r)
	if !forDaily.on || forDaily.channel != forWeekly.channel {
		history = say.Lines(history, forWeekly.historyWarning(r))
	}
	return withActivity(r, say.Lines(r.words.DailyStatus(status), r.words.WeeklyStatus(weekly), forWeekly.warnings(r), history, r.words.PlayChannel(kept)))
}

// withActivity replies with a text, and under it the players of each day.
func withActivity(r *request, text string) (discord.Reply, error) {
	activity, err := r.modes.Dailies.Activity(r.ctx, r.who.Place)
	reply := aside(say.Lines(text, r.words.ActivityTotal(activity)))
	if err != nil || activity.Total.Players == 0 {
		return reply, err
	}
	card, err := cardMessage(r, "players.png", reply.Message.Content, r.words.ActivityFigures(activity), func(style render.Style) ([]byte, error) {
		return render.ActivityPNG(r.words.ActivityChart(activity), style)
	})
	reply.Message.Content, reply.Message.File, reply.Message.WithoutFile = card.Content, card.File, card.WithoutFile
	return reply, err
}

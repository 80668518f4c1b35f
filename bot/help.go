package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

func (r *request) help() (discord.Reply, error) {
	pages, shown := r.words.HelpPages(), 0
	var tabs []button
	for i, page := range pages {
		arg := numbers(int64(i))
		if arg == r.button.arg {
			shown = i
		}
		tabs = append(tabs, newButton(page.Title, doHelp, play.Ref{}, arg))
	}
	tabs[shown] = tabs[shown].styled(discord.Primary)
	return r.page(pages[shown].Text, row(tabs...), row(startButton(r.say(say.Play), play.Order{}).styled(discord.Success))), nil
}

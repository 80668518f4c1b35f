package bot

import (
	"strconv"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

func (r *request) help() (discord.Reply, error) {
	chapters := r.words.Help()
	chapterArg, pageArg, _ := strings.Cut(r.button.arg, ".")
	shown := indexIn(chapterArg, len(chapters))
	pages := chapters[shown].Pages
	page := indexIn(pageArg, len(pages))
	var tabs []button
	for i, chapter := range chapters {
		tabs = append(tabs, newButton(chapter.Title, doHelp, play.Ref{}, numbers(int64(i))).styledIf(i == shown, discord.Primary))
	}
	// Help is worth showing even if the games cannot be read.
	open, _ := r.play.OpenGames(r.ctx, r.who)
	leave := startButton(r.say(say.Play), play.Order{})
	if len(open) > 0 {
		leave = plain(r.say(say.BackToGame), doResume)
	}
	following := (page + 1) % len(pages)
	next := newButton(r.words.NextPage(following+1, len(pages)), doHelp, play.Ref{}, numbers(int64(shown), int64(following)))
	return r.page(pages[page], row(leave.styled(discord.Success), next), row(tabs...)), nil
}

// indexIn reads an index into n things. Anything else means the first.
func indexIn(text string, n int) int {
	if i, err := strconv.Atoi(text); err == nil && i >= 0 && i < n {
		return i
	}
	return 0
}

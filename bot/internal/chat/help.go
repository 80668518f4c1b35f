package chat

import (
	"strconv"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doHelp widget.Verb = "help" // a chapter, or a chapter and a page

var helpRoutes = []route{
	{verb: doHelp, run: showHelp, reply: asPage, harmless: true},
}

func showHelp(r *request) (discord.Reply, error) {
	chapters := r.words.Help()
	chapterArg, pageArg, _ := strings.Cut(r.button.Arg, ".")
	shown := indexIn(chapterArg, len(chapters))
	pages := chapters[shown].Pages
	page := indexIn(pageArg, len(pages))
	var tabs []widget.Button
	for i, chapter := range chapters {
		tabs = append(tabs, widget.Plain(chapter.Title, doHelp, int64(i)).StyledIf(i == shown, discord.Primary))
	}
	// Help is worth showing even if the games cannot be read.
	open, _ := r.games.OpenGames(r.ctx, r.who)
	leave := startButton(r.say(say.Play), play.Order{})
	if len(open) > 0 {
		leave = widget.Plain(r.say(say.BackToGame), doResume)
	}
	following := (page + 1) % len(pages)
	next := widget.Plain(r.words.NextPage(following+1, len(pages)), doHelp, int64(shown), int64(following)).In(widget.Steps)
	return r.page(pages[page], widget.RowOf(tabs[:3]...), widget.RowOf(tabs[3:]...), widget.RowOf(leave.Styled(discord.Success), next.OnlyIf(len(pages) > 1))), nil
}

// indexIn reads an index into n things. Anything else means the first.
func indexIn(text string, n int) int {
	if i, err := strconv.Atoi(text); err == nil && i >= 0 && i < n {
		return i
	}
	return 0
}

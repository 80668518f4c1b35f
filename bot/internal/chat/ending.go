package chat

import (
	"cmp"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doAskGiveUp widget.Verb = "quit"
	doGiveUp    widget.Verb = "quit!"
)

var endingRoutes = []route{
	{verb: doAskGiveUp, run: ofUnchangedGame(askGiveUp), harmless: true},
	{verb: doGiveUp, run: giveUp},
}

// endingScreen is the screen of a game that is over. Whatever has no button here is under More.
func endingScreen(r *request, g play.Game, note string) screen {
	if g.Kind == shared.Kind {
		return sharedEnding(r, g)
	}
	again := startButton(r.say(say.PlayAgain), play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Grade: g.ChosenGrade(), Pressed: g.ID})
	if g.Number == 0 {
		again = playButton(g, r.say(say.PlayAgain))
	}
	played := g.Status != play.Dropped
	return screen{note: say.Lines(note, r.words.Ending(g)), rows: []widget.Row{
		widget.RowOf(again.Styled(discord.Success), on(g, r.say(say.Share), doShare).Icon(widget.IconShare).OnlyIf(played)),
		widget.RowOf(cmp.Or(closeButton(r, g), on(g, r.say(say.Review), doReview).OnlyIf(played && !g.Locked())), starButton(r, g), moreButton(r, g)),
	}}
}

func askGiveUp(r *request, g play.Game) (discord.Reply, error) {
	if err := g.MayGiveUp(); err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.ask(g, r.words.AskGiveUp(g), on(g, r.say(say.ReallyGiveUp), doGiveUp)))
}

func giveUp(r *request) (discord.Reply, error) {
	return r.after(r.games.GiveUp(r.ctx, r.who, r.button.Game))
}

package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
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

// endingScreen is the screen of a game that is over.
func endingScreen(r *request, g play.Game, note string, extra widget.Button) screen {
	again := startButton(r.say(say.PlayAgain), play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Pressed: g.ID})
	if g.Number == 0 {
		again = playButton(g, r.say(say.PlayAgain))
	}
	played := g.Status != play.Dropped
	// These post the result or put it away, so the tap that ended the game must not reach them.
	leave := func(exposed bool) []widget.Row {
		return []widget.Row{widget.RowOf(again.Styled(discord.Success), replayButton(r, g),
			wary(g, r.say(say.Share), doShare, exposed).Icon(widget.IconShare).OnlyIf(played), reviewButton(r, g))}
	}
	harmless := []widget.Button{
		starButton(r, g), on(g, r.say(say.More), doMore), on(g, r.say(say.Watch), doWatch).Icon(widget.IconWatch).OnlyIf(played && !g.Locked()),
		playButton(g, r.say(say.NewGame)).OnlyIf(g.Number != 0), extra,
	}
	rows, sure := r.keepClear(leave(false), harmless)
	if !sure {
		rows, _ = r.keepClear(leave(true), harmless)
	}
	return screen{note: say.Lines(note, r.words.Ending(g)), rows: rows}
}

func askGiveUp(r *request, g play.Game) (discord.Reply, error) {
	if err := g.MayGiveUp(); err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.ask(question{
		text: say.Lines(r.words.AskGiveUp(g), r.words.CanFinish(g)),
		yes:  []widget.Button{finishButton(r, g), on(g, r.say(say.ReallyGiveUp), doGiveUp)}, back: on(g, r.say(say.KeepPlaying), doBoard),
	}))
}

func giveUp(r *request) (discord.Reply, error) {
	return r.after(r.games.GiveUp(r.ctx, r.who, r.button.Game))
}

package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// ending is the screen of a game that is over.
func (r *request) ending(g play.Game, note string, extra button) screen {
	again := startButton(r.say(say.PlayAgain), play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Board: g.ID})
	if g.Number == 0 {
		again = playButton(g, r.say(say.PlayAgain))
	}
	played := g.Status != play.Dropped
	// These post the result or put it away, so the tap that ended the game must not reach them.
	leave := func(exposed bool) []discord.Row {
		return []discord.Row{row(again.styled(discord.Success), r.replayButton(g),
			wary(g, r.say(say.Share), doShare, exposed).icon(iconShare).onlyIf(played), r.reviewButton(g))}
	}
	harmless := []button{
		r.starButton(g), on(g, r.say(say.More), doMore), on(g, r.say(say.Watch), doWatch).icon(iconWatch).onlyIf(played && !g.Locked),
		playButton(g, r.say(say.NewGame)).onlyIf(g.Number != 0), extra,
	}
	rows, sure := r.keepClear(leave(false), harmless)
	if !sure {
		rows, _ = r.keepClear(leave(true), harmless)
	}
	return screen{note: say.Lines(note, r.words.Ending(g)), rows: rows}
}

func (r *request) askShare(g play.Game) (discord.Reply, error) {
	return r.show(g, r.ask(question{text: r.say(say.AskShare), yes: []button{on(g, r.say(say.ReallyShare), doShare)}, back: r.backButton(g)}))
}

func (r *request) askGiveUp(g play.Game) (discord.Reply, error) {
	if g.Ranked && g.Revision == 0 {
		return discord.Reply{}, play.ErrUntouched
	}
	return r.show(g, r.ask(question{
		text: say.Lines(r.words.AskGiveUp(g), r.words.CanFinish(g)),
		yes:  []button{r.finishButton(g), on(g, r.say(say.ReallyGiveUp), doGiveUp)}, back: on(g, r.say(say.KeepPlaying), doBoard),
	}))
}

func (r *request) giveUp() (discord.Reply, error) {
	return r.after(r.play.GiveUp(r.ctx, r.who, r.button.game))
}

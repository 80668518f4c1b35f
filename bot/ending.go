package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// ending is the screen of a game that is over.
func (r *request) ending(g play.Game, note string, extra button) screen {
	again := startButton(r.say(say.PlayAgain), play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Board: g.ID})
	if g.Daily != 0 {
		again = playButton(g, r.say(say.PlayAgain))
	}
	played := g.Status != play.Dropped
	return screen{note: say.Lines(note, r.words.Ending(g)), rows: []discord.Row{
		row(again.styled(discord.Success), r.replayButton(g), playButton(g, r.say(say.NewGame)).onlyIf(g.Daily == 0)),
		row(on(g, r.say(say.Share), doShare).icon(iconShare).onlyIf(played),
			on(g, r.say(say.Watch), doWatch).icon(iconWatch).onlyIf(played && !g.Locked),
			starButton(g), on(g, r.say(say.More), doMore), extra),
	}}
}

func (r *request) askGiveUp(g play.Game) (discord.Reply, error) {
	if g.Ranked && g.Revision == 0 {
		return discord.Reply{}, play.ErrUntouched
	}
	return r.show(g, screen{note: r.words.AskGiveUp(g), rows: []discord.Row{
		row(on(g, r.say(say.KeepPlaying), doBoard).styled(discord.Primary), on(g, r.say(say.ReallyGiveUp), doGiveUp).styled(discord.Danger)),
	}})
}

func (r *request) giveUp() (discord.Reply, error) {
	return r.after(r.play.GiveUp(r.ctx, r.who, r.button.game))
}

package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// ending is the screen of a game that is over.
func ending(g play.Game, note string, extra button) screen {
	again := startButton(say.PlayAgain, play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Board: g.ID})
	if g.Daily != 0 {
		again = playButton(g, say.PlayAgain)
	}
	played := g.Status != play.Dropped
	return screen{note: say.Lines(note, say.Ending(g)), rows: []discord.Row{
		row(again.styled(discord.Success), replayButton(g), playButton(g, say.NewGame).onlyIf(g.Daily == 0)),
		row(on(g, say.Share, doShare).icon(iconShare).onlyIf(played),
			on(g, say.Watch, doWatch).icon(iconWatch).onlyIf(played && !g.Locked),
			starButton(g), on(g, say.More, doMore), extra),
	}}
}

func (r *request) askGiveUp(g play.Game) (discord.Reply, error) {
	if g.Ranked && g.Revision == 0 {
		return discord.Reply{}, play.ErrUntouched
	}
	return r.show(g, screen{note: say.AskGiveUp(g), rows: []discord.Row{
		row(on(g, say.KeepPlaying, doBoard).styled(discord.Primary), on(g, say.ReallyGiveUp, doGiveUp).styled(discord.Danger)),
	}})
}

func (r *request) giveUp() (discord.Reply, error) {
	return r.after(r.play.GiveUp(r.ctx, r.who, r.button.game))
}

// share posts a result for all to see, with a way to play the same deal. A
// daily's cards are not for other places, so that button opens the presser's own.
func (r *request) share() (discord.Reply, error) {
	g, err := r.play.Share(r.ctx, r.who, r.button.game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	join := startButton(say.PlayThisDeal, play.Order{Source: sourceOf(g.Deal), Difficulty: g.Difficulty, Number: g.Number})
	if g.Daily != 0 {
		join = plain(say.PlayYourDaily, doDaily)
	}
	return discord.Reply{Message: discord.Message{Content: say.Shared(r.who.Player, g), Rows: layout(row(join.styled(discord.Primary)))}}, nil
}

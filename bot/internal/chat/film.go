package chat

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/render"
)

const (
	doWatch widget.Verb = "watch"
	doFilm  widget.Verb = "film" // solution
)

var filmRoutes = []route{
	{verb: doWatch, run: watchGame, reply: newPrivate},
	{verb: doFilm, numbers: 1, run: watchSolution, reply: newPrivate},
}

// watchButton is for a game that is over, and whose cards are no secret.
func watchButton(r *request, g play.Game) widget.Button {
	return on(g, r.say(say.Watch), doWatch).Icon(widget.IconWatch).OnlyIf(g.Status != play.Playing && g.Revision > 0 && !g.Locked())
}

func watchGame(r *request) (reply discord.Reply, err error) {
	err = r.games.WatchGame(r.ctx, r.who, r.button.Game.ID, animate(r, &reply))
	return reply, err
}

func watchSolution(r *request) (reply discord.Reply, err error) {
	err = r.games.WatchSolution(r.ctx, r.who, r.numbers[0], animate(r, &reply))
	return reply, err
}

// animate fills reply with a film as a GIF, in a private message of its own.
func animate(r *request, reply *discord.Reply) play.Projector {
	return func(ctx context.Context, film play.Film) error {
		scenes := make([]render.Scene, len(film.Frames))
		for i, frame := range film.Frames {
			scenes[i] = sceneOf(r.words, film.Deal, frame)
		}
		gif, err := render.GIF(ctx, scenes, styleOf(film.Settings))
		*reply = aside(r.words.Film(film))
		reply.Message.WithoutFile = r.say(say.FilmRefused)
		reply.Message.File = &discord.File{
			Name: "spider.gif", ContentType: "image/gif", Data: gif, Description: r.words.FilmAlt(film, scenes[0].Words.Alt(scenes[0].View)),
		}
		return err
	}
}

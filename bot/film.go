package bot

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/render"
)

func (r *request) watchGame() (reply discord.Reply, err error) {
	err = r.play.WatchGame(r.ctx, r.who, r.button.game.ID, r.animate(&reply))
	return reply, err
}

func (r *request) watchSolution() (reply discord.Reply, err error) {
	n, err := parseNumbers(r.button.arg, 1)
	if err != nil {
		return reply, err
	}
	err = r.play.WatchSolution(r.ctx, r.who, n[0], r.animate(&reply))
	return reply, err
}

// animate fills reply with a film as a GIF, in a private message of its own.
func (r *request) animate(reply *discord.Reply) play.Projector {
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

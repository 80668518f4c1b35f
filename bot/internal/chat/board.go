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
	doBoard  widget.Verb = "board"
	doOneTap widget.Verb = "taps"
)

var boardRoutes = []route{
	{verb: doBoard, run: ofPressedGame(showBoard), harmless: true},
	{verb: doOneTap, run: ofUnchangedGame(showOneTap), harmless: true},
}

// board is a game's usual screen. note replaces the account of the last turn.
func (r *request) board(g play.Game, note string) screen {
	if g.Status != play.Playing {
		return endingScreen(r, g, note)
	}
	return boardOf(r, r.usualControls(g), g, note)
}

// usualControls mark the next move of a plan that the player is following.
func (r *request) usualControls(g play.Game) controls {
	c := r.pad(g).usual()
	if len(g.Following) > 0 {
		c = r.pad(g).advising(c, g.Following)
		c.extra = planButton(r, g, 0, g.Following)
	}
	return c
}

// boardOf lays controls out among the buttons that every board has.
func boardOf(r *request, c controls, g play.Game, note string) screen {
	impasse := r.words.Impasse(g)
	hint := cmp.Or(c.hint, on(g, r.words.HintLabel(g), doHint))
	if g.DeadEnd() {
		hint = on(g, r.say(say.GiveUp), doAskGiveUp)
	}
	finish := on(g, r.words.Finish(len(g.Finish)), doFinish).Styled(discord.Success).OnlyIf(len(g.Finish) > 0)
	corner := cornerButton(r, g)
	scores := starButton(r, g).OnlyIf(corner.ID.Verb != doFullScreen) // A phone has no room for both.
	return screen{
		note:  say.Lines(cmp.Or(note, c.prompt, r.words.Turn(g)), impasse),
		foot:  say.Lines(r.words.ModeBanner(g), c.prompt, impasse),
		marks: c.marks,
		rows: append(c.moveRows(),
			widget.RowOf(r.pad(g).undoButton(), c.pick, hint, cmp.Or(finish, c.extra, closeButton(r, g))),
			widget.RowOf(corner, scores, moreButton(r, g), dealButton(r, g))),
	}
}

// cornerButton starts the last row of a board. Play is under More as well.
func cornerButton(r *request, g play.Game) widget.Button {
	if g.Kind == shared.Kind {
		return agreeButton(r, g)
	}
	if g.DeadEnd() {
		return playButton(g, r.say(say.Play)).Styled(discord.Primary)
	}
	return cmp.Or(fullScreenButton(r, g.Ref), playButton(g, r.say(say.Play)))
}

// on is a button of a game that takes no argument.
func on(g play.Game, label string, v widget.Verb) widget.Button {
	return widget.New(label, v, g.Ref, "")
}

func (r *request) pad(g play.Game) pad { return pad{r.words, g.Board, g.Ref} }

func backButton(r *request, g play.Game) widget.Button { return on(g, r.say(say.Back), doBoard) }

func showOneTap(r *request, g play.Game) (discord.Reply, error) {
	return r.show(g, boardOf(r, r.pad(g).oneTap(), g, ""))
}

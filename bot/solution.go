package bot

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

const jump = 10 // steps

// askShow asks before Show Me How To Win, and from where.
func (r *request) askShow(g play.Game) (discord.Reply, error) {
	if g.Locked {
		return discord.Reply{}, play.ErrLocked
	}
	show := func(label string, fromStart bool) button {
		return newButton(label, doShow, g.Ref, numbers(flag(fromStart))).styledIf(!g.Assisted, discord.Danger)
	}
	return r.showPrivately(g, screen{note: say.AskAssist(say.ShowMe, g), rows: []discord.Row{row(
		backButton(g).styled(discord.Primary),
		show(say.FromHere, false).onlyIf(g.Revision > 0 && g.Status != play.Won),
		show(say.FromTheStart, true),
	)}})
}

func (r *request) showHowToWin() (discord.Reply, error) {
	o, err := r.play.Search(r.ctx, r.who, r.button.game, r.button.arg == numbers(1))
	switch {
	case err != nil:
		return discord.Reply{}, err
	case o.Verdict != play.CanWin:
		return r.showOutlook(o)
	}
	return r.step(o.Solution, 0)
}

func (r *request) askCheck(g play.Game) (discord.Reply, error) {
	switch {
	case g.Locked:
		return discord.Reply{}, play.ErrLocked
	case g.Assisted:
		return r.check()
	}
	return r.showPrivately(g, screen{note: say.AskAssist(say.CanIWin, g), rows: []discord.Row{row(
		backButton(g).styled(discord.Primary), on(g, say.Check, doCheck).styled(discord.Danger),
	)}})
}

func (r *request) check() (discord.Reply, error) {
	o, err := r.play.Search(r.ctx, r.who, r.button.game, false)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showOutlook(o)
}

func (r *request) showOutlook(o play.Outlook) (discord.Reply, error) {
	g, first := o.Game, numbers(o.Solution, 0)
	return r.showPrivately(g, screen{note: say.Outlook(o), rows: []discord.Row{row(
		backButton(g).styled(discord.Primary),
		newButton(say.GoBack, doTakeOver, g.Ref, first).styled(discord.Success).onlyIf(o.Back > 0 && g.Status == play.Playing),
		newButton(say.ShowTheWay, doStep, g.Ref, first).onlyIf(o.Solution != 0),
	)}})
}

func (r *request) daySolution() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil {
		return discord.Reply{}, err
	}
	solution, err := r.play.DaySolution(r.ctx, r.who, n[0], n[1] == 1)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		return r.page(say.AskDaySolution, row(newButton(say.ShowIt, doDaySolution, play.Ref{}, numbers(n[0], 1)).styled(discord.Danger))), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return r.step(solution, 0)
}

func (r *request) pressStep() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.step(n[0], int(n[1]))
}

// step is the viewer: a position of the solution, with the coming move drawn.
func (r *request) step(solution int64, step int) (discord.Reply, error) {
	l, err := r.play.Lesson(r.ctx, r.who, solution, step)
	if err != nil {
		return discord.Reply{}, err
	}
	last := len(l.Line)
	// The way back is to the open game on this deal, or else to the board that led here.
	home := cmp.Or(l.Game, r.button.game)
	to := func(label string, step int) button {
		step = min(max(step, 0), last)
		return newButton(label, doStep, home, numbers(solution, int64(step))).enabledIf(step != l.Step)
	}
	takeOver := newButton(say.TakeOver, doTakeOver, l.Game, numbers(solution, int64(l.Step)))
	if l.Game.ID == 0 {
		takeOver = startButton(say.TakeOver, play.Order{Source: play.FromSolution, From: solution, Step: l.Step})
	}
	scene := sceneOf(l.Deal, l.Frame)
	scene.Caption, scene.Hints = say.LessonCaption(l), []engine.Action(l.Line[l.Step:min(l.Step+1, last)])
	m, err := tableMessage(say.Lesson(l), "", scene, l.Settings, []discord.Row{
		row(to(say.First, 0), to(say.Back, l.Step-1), to(say.Next, l.Step+1).styled(discord.Primary), to(say.Jump, l.Step+jump), to(say.Last, last)),
		row(takeOver.styled(discord.Success).enabledIf(l.Step < last),
			newButton(say.Watch, doFilm, play.Ref{}, numbers(solution)).icon(iconWatch),
			newButton(say.MyGame, doBoard, home, "").onlyIf(home.ID != 0)),
	})
	return r.private(m), err
}

func (r *request) takeOver() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil {
		return discord.Reply{}, err
	}
	g, err := r.play.TakeOver(r.ctx, r.who, r.button.game, n[0], int(n[1]))
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, board(g, say.TookOver))
}

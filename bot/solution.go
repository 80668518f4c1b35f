package bot

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// jump is how many steps the viewer's [say.Jump] button goes on.
const jump = 10

// askShow asks before Show Me How To Win, and from where.
func (r *request) askShow(g play.Game) (discord.Reply, error) {
	if g.Locked {
		return discord.Reply{}, play.ErrLocked
	}
	show := func(label string, fromStart bool) button {
		return newButton(label, doShow, g.Ref, numbers(bit(fromStart))).styledIf(g.Assisted, discord.Secondary)
	}
	return r.showPrivately(g, r.ask(question{
		text: r.words.AskAssist(say.ShowMe, g), back: r.backButton(g),
		yes: []button{show(r.say(say.FromHere), false).onlyIf(g.Revision > 0 && g.Status != play.Won), show(r.say(say.FromTheStart), true)},
	}))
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
		return r.check(g)
	}
	return r.showPrivately(g, r.ask(question{
		text: r.words.AskAssist(say.CanIWin, g), yes: []button{on(g, r.say(say.Check), doCheck)}, back: r.backButton(g),
	}))
}

func (r *request) check(g play.Game) (discord.Reply, error) {
	o, err := r.play.Search(r.ctx, r.who, g.Ref, false)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showOutlook(o)
}

func (r *request) showOutlook(o play.Outlook) (discord.Reply, error) {
	g, first := o.Game, numbers(o.Solution, 0)
	return r.showPrivately(g, r.ask(question{
		text: r.words.Outlook(o), back: r.backButton(g),
		yes:    []button{newButton(r.say(say.GoBack), doTakeOver, g.Ref, first).styled(discord.Success).onlyIf(o.Back > 0 && g.Status == play.Playing && g.Table == nil)},
		others: []button{newButton(r.say(say.ShowTheWay), doStep, g.Ref, first).onlyIf(o.Solution != 0)},
	}))
}

func (r *request) daySolution() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil {
		return discord.Reply{}, err
	}
	solution, err := r.play.DaySolution(r.ctx, r.who, n[0], n[1] == 1)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		return r.askOnPage(question{
			text: r.words.AskDaySolution(), back: plain(r.say(say.Cancel), doKeepHidden),
			yes: []button{newButton(r.say(say.ShowIt), doDaySolution, play.Ref{}, numbers(n[0], 1))},
		}), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return r.step(solution, 0)
}

func (r *request) keepHidden() (discord.Reply, error) {
	return r.page(r.say(say.NotShown), row(plain(r.say(say.Resume), doResume).styled(discord.Primary))), nil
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
	takeOver := newButton(r.say(say.TakeOver), doAskTakeOver, l.Game, numbers(solution, int64(l.Step)))
	if l.Game.ID == 0 {
		takeOver = startButton(r.say(say.TakeOver), play.Order{Source: play.FromSolution, From: solution, Step: l.Step})
	}
	scene := sceneOf(r.words, l.Deal, l.Frame)
	scene.Caption, scene.Hints = r.words.LessonCaption(l), []engine.Action(l.Line[l.Step:min(l.Step+1, last)])
	m, err := tableMessage(r.words.Lesson(l), "", scene, l.Settings, []discord.Row{
		row(to(r.say(say.First), 0), to(r.say(say.Back), l.Step-1), to(r.say(say.Next), l.Step+1).styled(discord.Primary), to(say.Jump, l.Step+jump), to(r.say(say.Last), last)),
		row(takeOver.styled(discord.Success).enabledIf(l.Step < last),
			newButton(r.say(say.Watch), doFilm, play.Ref{}, numbers(solution)).icon(iconWatch),
			newButton(r.say(say.MyGame), doBoard, home, "").onlyIf(home.ID != 0)),
	})
	return r.private(m), err
}

// askTakeOver asks if taking over would undo moves, or make the game relaxed.
func (r *request) askTakeOver(g play.Game) (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil {
		return discord.Reply{}, err
	}
	l, err := r.play.Lesson(r.ctx, r.who, n[0], int(n[1]))
	switch {
	case err != nil:
		return discord.Reply{}, err
	case l.Undos == 0 && !l.Relaxes:
		return r.takeOver()
	}
	return r.showPrivately(g, r.ask(question{
		text: r.words.AskTakeOver(l, g),
		yes:  []button{newButton(r.say(say.ReallyTakeOver), doTakeOver, g.Ref, r.button.arg)},
		back: newButton(r.say(say.Cancel), doStep, g.Ref, r.button.arg),
	}))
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
	if g.Ref == r.button.game { // The game was there already.
		return r.show(g, r.board(g, r.say(say.TookOver)))
	}
	return r.showPlayed(g, r.say(say.TookOver))
}

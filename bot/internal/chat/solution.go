package chat

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doAskShow         widget.Verb = "show"
	doShow            widget.Verb = "show!" // 1 from the start, 0 from the position
	doAskCheck        widget.Verb = "check"
	doCheck           widget.Verb = "check!"
	doStep            widget.Verb = "step"  // solution, step
	doAskTakeOver     widget.Verb = "take?" // solution, step
	doTakeOver        widget.Verb = "take"  // solution, step
	doContestSolution widget.Verb = "day"   // contest, 1 if agreed to
	doKeepHidden      widget.Verb = "hidden"
)

var solutionRoutes = []route{
	{verb: doAskShow, run: ofPressedGame(askShow), reply: forPlayer, harmless: true},
	{verb: doShow, run: showHowToWin, reply: forPlayer},
	{verb: doAskCheck, run: ofUnchangedGame(askCheck), reply: forPlayer, harmless: true},
	{verb: doCheck, run: ofUnchangedGame(checkWin), reply: forPlayer},
	{verb: doStep, numbers: 2, run: pressStep, harmless: true},
	{verb: doAskTakeOver, numbers: 2, run: ofUnchangedGame(askTakeOver), reply: forPlayer},
	{verb: doTakeOver, numbers: 2, run: takeOverGame},
	{verb: doContestSolution, numbers: 2, run: contestSolution},
	{verb: doKeepHidden, run: keepHidden},
}

// jump is how many steps the viewer's [say.Jump] button goes on.
const jump = 10

// askShow asks before Show Me How To Win, and from where.
func askShow(r *request, g play.Game) (discord.Reply, error) {
	if g.Locked() {
		return discord.Reply{}, play.ErrLocked
	}
	show := func(label string, fromStart bool) widget.Button {
		return widget.New(label, doShow, g.Ref, widget.Numbers(widget.Bit(fromStart))).StyledIf(g.ActorAssisted, discord.Secondary)
	}
	return r.showPrivately(g, r.ask(question{
		text: r.words.AskAssist(say.ShowMe, g), back: backButton(r, g),
		yes: []widget.Button{show(r.say(say.FromHere), false).OnlyIf(g.Revision > 0 && g.Status != play.Won), show(r.say(say.FromTheStart), true)},
	}))
}

func showHowToWin(r *request) (discord.Reply, error) {
	o, err := r.games.Search(r.ctx, r.who, r.button.Game, r.button.Arg == widget.Numbers(1))
	switch {
	case err != nil:
		return discord.Reply{}, err
	case o.Verdict != play.CanWin:
		return showOutlook(r, o)
	}
	return showStep(r, o.Solution, 0)
}

func askCheck(r *request, g play.Game) (discord.Reply, error) {
	switch {
	case g.Locked():
		return discord.Reply{}, play.ErrLocked
	case g.ActorAssisted:
		return checkWin(r, g)
	}
	return r.showPrivately(g, r.ask(question{
		text: r.words.AskAssist(say.CanIWin, g), yes: []widget.Button{on(g, r.say(say.Check), doCheck)}, back: backButton(r, g),
	}))
}

func checkWin(r *request, g play.Game) (discord.Reply, error) {
	o, err := r.games.Search(r.ctx, r.who, g.Ref, false)
	if err != nil {
		return discord.Reply{}, err
	}
	return showOutlook(r, o)
}

func showOutlook(r *request, o play.Outlook) (discord.Reply, error) {
	g, first := o.Game, widget.Numbers(o.Solution, 0)
	return r.showPrivately(g, r.ask(question{
		text: r.words.Outlook(o), back: backButton(r, g),
		yes:    []widget.Button{widget.New(r.say(say.GoBack), doTakeOver, g.Ref, first).Styled(discord.Success).OnlyIf(o.Back > 0 && g.Status == play.Playing && g.Kind != shared.Kind)},
		others: []widget.Button{widget.New(r.say(say.ShowTheWay), doStep, g.Ref, first).OnlyIf(o.Solution != 0)},
	}))
}

func contestSolution(r *request) (discord.Reply, error) {
	solution, err := r.modes.Contests.Solution(r.ctx, r.who, r.numbers[0], r.numbers[1] == 1)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		return r.askOnPage(question{
			text: r.words.AskDaySolution(), back: widget.Plain(r.say(say.Cancel), doKeepHidden),
			yes: []widget.Button{widget.Plain(r.say(say.ShowIt), doContestSolution, r.numbers[0], 1)},
		}), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return showStep(r, solution, 0)
}

func keepHidden(r *request) (discord.Reply, error) {
	return r.page(r.say(say.NotShown), widget.RowOf(widget.Plain(r.say(say.Resume), doResume).Styled(discord.Primary))), nil
}

func pressStep(r *request) (discord.Reply, error) {
	return showStep(r, r.numbers[0], int(r.numbers[1]))
}

// showStep is the viewer: a position of the solution, with the coming move drawn.
func showStep(r *request, solution int64, step int) (discord.Reply, error) {
	l, err := r.games.Lesson(r.ctx, r.who, solution, step)
	if err != nil {
		return discord.Reply{}, err
	}
	last := len(l.Line)
	// The way back is to the open game on this deal, or else to the board that led here.
	home := cmp.Or(l.Game, r.button.Game)
	to := func(label string, step int) widget.Button {
		step = min(max(step, 0), last)
		return widget.New(label, doStep, home, widget.Numbers(solution, int64(step))).EnabledIf(step != l.Step)
	}
	takeOver := widget.New(r.say(say.TakeOver), doAskTakeOver, l.Game, widget.Numbers(solution, int64(l.Step)))
	if l.Game.ID == 0 {
		takeOver = startButton(r.say(say.TakeOver), play.Order{Source: play.FromSolution, From: solution, Step: l.Step})
	}
	scene := sceneOf(r.words, l.Deal, l.Frame)
	scene.Caption, scene.Hints = r.words.LessonCaption(l), []engine.Action(l.Line[l.Step:min(l.Step+1, last)])
	m, err := tableMessage(r.words.Lesson(l), "", scene, l.Settings, widget.Layout(
		widget.RowOf(to(r.say(say.First), 0), to(r.say(say.Back), l.Step-1), to(r.say(say.Next), l.Step+1).Styled(discord.Primary), to(say.Jump, l.Step+jump), to(r.say(say.Last), last)),
		widget.RowOf(takeOver.Styled(discord.Success).EnabledIf(l.Step < last),
			widget.Plain(r.say(say.Watch), doFilm, solution).Icon(widget.IconWatch),
			widget.New(r.say(say.MyGame), doBoard, home, "").OnlyIf(home.ID != 0)),
	))
	return r.private(m), err
}

// askTakeOver asks if taking over would undo moves, or make the game relaxed.
func askTakeOver(r *request, g play.Game) (discord.Reply, error) {
	l, err := r.games.Lesson(r.ctx, r.who, r.numbers[0], int(r.numbers[1]))
	switch {
	case err != nil:
		return discord.Reply{}, err
	case l.Undos == 0 && !l.Relaxes:
		return takeOverGame(r)
	}
	return r.showPrivately(g, r.ask(question{
		text: r.words.AskTakeOver(l, g),
		yes:  []widget.Button{widget.New(r.say(say.ReallyTakeOver), doTakeOver, g.Ref, r.button.Arg)},
		back: widget.New(r.say(say.Cancel), doStep, g.Ref, r.button.Arg),
	}))
}

func takeOverGame(r *request) (discord.Reply, error) {
	g, err := r.games.TakeOver(r.ctx, r.who, r.button.Game, r.numbers[0], int(r.numbers[1]))
	if err != nil {
		return discord.Reply{}, err
	}
	if r.button.Game.Matches(g.Ref) { // The game was there already.
		return r.show(g, r.board(g, r.say(say.TookOver)))
	}
	return r.showPlayed(g, r.say(say.TookOver))
}

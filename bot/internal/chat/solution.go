package chat

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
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
	{verb: doAskShow, run: ofPressedGame(withSolver(askShow)), reply: forPlayer},
	{verb: doShow, run: showHowToWin, reply: forPlayer},
	{verb: doAskCheck, run: ofUnchangedGame(withSolver(askCheck)), reply: forPlayer},
	{verb: doCheck, run: ofUnchangedGame(checkWin), reply: forPlayer},
	{verb: doStep, numbers: 2, run: pressStep, harmless: true},
	{verb: doAskTakeOver, numbers: 2, run: ofUnchangedGame(askTakeOver), reply: forPlayer},
	{verb: doTakeOver, numbers: 2, run: takeOverGame},
	{verb: doContestSolution, numbers: 2, run: contestSolution},
	{verb: doKeepHidden, run: keepHidden},
}

// jump is how many steps the viewer's [say.Jump] button goes on.
const jump = 10

// solverRow offers the solver, unless it is locked.
func solverRow(r *request, g play.Game) widget.Row {
	return widget.RowOf(on(g, r.say(say.ShowMe), doAskShow).OnlyIf(!g.Locked()), on(g, r.say(say.CanIWin), doAskCheck).OnlyIf(!g.Locked() && g.Status == play.Playing))
}

// askShow asks before Show Me How To Win, unless the player is assisted already.
// An open game is shown from where it stands, and any other from the start.
func askShow(r *request, g play.Game) (discord.Reply, error) {
	fromStart := g.Status != play.Playing
	if g.ActorAssisted {
		return showWin(r, g.Ref, fromStart)
	}
	return r.showPrivately(g, r.ask(g, r.words.AskShow(g.Kind), showButton(r.say(say.ShowIt), g.Ref, fromStart)))
}

func showButton(label string, game play.Ref, fromStart bool) widget.Button {
	return widget.New(label, doShow, game, widget.Numbers(widget.Bit(fromStart)))
}

func showHowToWin(r *request) (discord.Reply, error) {
	return showWin(r, r.button.Game, r.button.Arg == widget.Numbers(1))
}

func showWin(r *request, game play.Ref, fromStart bool) (discord.Reply, error) {
	o, err := r.games.Search(r.ctx, r.who, game, fromStart)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case o.Verdict != play.CanWin:
		return showOutlook(r, o)
	}
	return showStep(r, game, o.Solution, 0)
}

func askCheck(r *request, g play.Game) (discord.Reply, error) {
	if g.ActorAssisted {
		return checkWin(r, g)
	}
	return r.showPrivately(g, r.ask(g, r.words.AskCheck(g.Kind), on(g, r.say(say.Check), doCheck)))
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
	mayGoBack := o.Back > 0 && g.Status == play.Playing && g.Kind != shared.Kind
	return r.showPrivately(g, screen{note: r.words.Outlook(o), rows: []widget.Row{widget.RowOf(
		widget.New(r.say(say.GoBack), doTakeOver, g.Ref, first).Styled(discord.Success).OnlyIf(mayGoBack),
		widget.New(r.say(say.ShowTheWay), doStep, g.Ref, first).OnlyIf(o.Solution != 0), backButton(r, g),
	)}})
}

func contestSolution(r *request) (discord.Reply, error) {
	solution, kind, err := r.modes.Contests.Solution(r.ctx, r.who, r.numbers[0], r.numbers[1] == 1)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		return r.askOnPage(doKeepHidden, r.words.AskShow(kind), widget.Plain(r.say(say.ShowIt), doContestSolution, r.numbers[0], 1)), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return showStep(r, play.Ref{}, solution, 0)
}

func keepHidden(r *request) (discord.Reply, error) {
	return r.page(r.say(say.NotShown), widget.RowOf(widget.Plain(r.say(say.BackToGame), doResume))), nil
}

func pressStep(r *request) (discord.Reply, error) {
	return showStep(r, r.button.Game, r.numbers[0], int(r.numbers[1]))
}

// showStep is the viewer: a position of the solution, with the coming move drawn.
// from is the board that led here, if one did.
func showStep(r *request, from play.Ref, solution int64, step int) (discord.Reply, error) {
	l, err := r.games.Lesson(r.ctx, r.who, solution, step)
	if err != nil {
		return discord.Reply{}, err
	}
	last := len(l.Line)
	// The way back is to the open game on this deal, or else to the board that led here.
	home := cmp.Or(l.Game, from)
	to := func(label string, step int) widget.Button {
		step = min(max(step, 0), last)
		return widget.New(label, doStep, home, widget.Numbers(solution, int64(step))).EnabledIf(step != l.Step).In(widget.Steps)
	}
	takeOver := widget.New(r.say(say.TakeOver), doAskTakeOver, l.Game, widget.Numbers(solution, int64(l.Step)))
	if l.Game.ID == 0 {
		takeOver = startButton(r.say(say.TakeOver), play.Order{Source: play.FromSolution, From: solution, Step: l.Step})
	}
	scene := sceneOf(r.words, l.Deal, l.Frame)
	scene.Caption = r.words.LessonCaption(l)
	m, err := tableMessage(r.words.Lesson(l), scene, l.Settings, screen{marks: marks{plan: l.Line[l.Step:min(l.Step+1, last)]}, rows: []widget.Row{
		widget.RowOf(to(r.say(say.First), 0), to(say.StepBack, l.Step-1), to(r.say(say.Next), l.Step+1).Styled(discord.Primary), to(say.Jump, l.Step+jump), to(r.say(say.Last), last)),
		widget.RowOf(takeOver.Styled(discord.Success).EnabledIf(l.Step < last), widget.Plain(r.say(say.Watch), doFilm, solution).Icon(widget.IconWatch)),
		widget.RowOf(showButton(r.say(say.FromTheStart), home, true).OnlyIf(l.Partway && home.ID != 0), widget.New(r.say(say.Back), doBoard, home, "").OnlyIf(home.ID != 0)),
	}}, widget.Usual)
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
	yes := widget.New(r.say(say.ReallyTakeOver), doTakeOver, g.Ref, r.button.Arg)
	return r.showPrivately(g, r.askAt(widget.ID{Verb: doStep, Game: g.Ref, Arg: r.button.Arg}, r.words.AskTakeOver(l, g), yes))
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

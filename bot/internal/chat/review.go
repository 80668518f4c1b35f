package chat

import (
	"errors"
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/render"
	"spiderbot/solver/review"
)

const (
	doReview   widget.Verb = "review"  // one of the pages below. Any other argument shows the chart
	doMistake  widget.Verb = "mistake" // its index, and a step of its plan
	doShortcut widget.Verb = "short"   // the same
)

var reviewRoutes = []route{
	{verb: doReview, run: ofPressedGame(withReview(showReviewPage)), reply: forPlayer},
	{verb: doMistake, numbers: 2, run: ofPressedGame(withReview(showMistake)), reply: forPlayer, harmless: true},
	{verb: doShortcut, numbers: 2, run: ofPressedGame(withReview(showShortcut)), reply: forPlayer, harmless: true},
}

// The pages of a review, as their buttons name them.
const (
	reviewShortcuts = "saves"

	// These see the hidden cards.
	reviewLastWin = "turn"
	reviewAgreed  = "turn!" // for a player who has agreed to be assisted
	reviewHidden  = "hidden"
)

// withReview gives h the review of a game.
func withReview(h func(*request, play.Review) (discord.Reply, error)) gameHandler {
	return func(r *request, g play.Game) (discord.Reply, error) {
		v, err := r.games.Review(r.ctx, r.who, g.ID)
		switch {
		case errors.Is(err, play.ErrLocked):
			return aside(r.words.ReviewLocked(g)), nil
		case err != nil:
			return discord.Reply{}, err
		}
		return h(r, v)
	}
}

func reviewLast(r *request) (discord.Reply, error) {
	return ofGame(withReview(showChart), func(r *request) (play.Game, error) { return r.games.LastFinished(r.ctx, r.who) })(r)
}

func reviewButton(label string, v play.Review, page string) widget.Button {
	return widget.New(label, doReview, v.Game.Ref, page)
}

func showReviewPage(r *request, v play.Review) (discord.Reply, error) {
	page := r.button.Arg
	if page == reviewShortcuts && len(v.Findings.Shortcuts) > 0 {
		return listShortcuts(r, v), nil
	}
	if v.Game.Status == play.Won || !slices.Contains([]string{reviewLastWin, reviewAgreed, reviewHidden}, page) {
		return showChart(r, v)
	}
	win, err := r.games.LastWin(r.ctx, r.who, v, page == reviewAgreed)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		yes := reviewButton(r.say(say.ShowIt), v, reviewAgreed)
		return r.showPrivately(v.Game, r.askAt(widget.ID{Verb: doReview, Game: v.Game.Ref}, r.words.AskLastWin(v.Game), yes))
	case err != nil:
		return discord.Reply{}, err
	case page == reviewHidden:
		return showHidden(r, v, win)
	}
	return showLastWin(r, v, win)
}

// showChart is the first page of a review, and leads to the others.
func showChart(r *request, v play.Review) (discord.Reply, error) {
	var mistakes []widget.Button
	for i := range v.Findings.Mistakes {
		mistakes = append(mistakes, stepButton(r.words.MistakeLabel(i), doMistake, v, i, 0).StyledIf(i == v.Findings.Costliest(), discord.Primary))
	}
	verdict, marks := r.words.Verdict(v), r.words.ChartMarks(v)
	m := discord.Message{Content: say.Lines(verdict, marks), Rows: widget.Layout(
		widget.RowOf(mistakes...),
		widget.RowOf(
			reviewButton(r.say(say.Shortcuts), v, reviewShortcuts).OnlyIf(len(v.Findings.Shortcuts) > 0),
			reviewButton(r.say(say.LastWin), v, reviewLastWin).OnlyIf(v.Game.Status != play.Won), backButton(r, v.Game)),
	)}
	if v.Game.Settings.TextBoard {
		return r.private(m), nil
	}
	picture, err := render.ChartPNG(chartOf(r.words, v), styleOf(v.Game.Settings))
	m.File = &discord.File{Name: "review.png", ContentType: "image/png", Description: say.Plain(say.Lines(r.say(say.ChartAlt), marks)), Data: picture}
	m.Content, m.WithoutFile = verdict, m.Content
	return r.private(m), err
}

func chartOf(words say.Printer, v play.Review) render.Chart {
	chart := render.Chart{Moves: v.Moves()[v.Findings.Decisions[0].From:], Difficulty: v.Game.Difficulty, Words: words.ChartWords()}
	for _, d := range v.Findings.Decisions {
		drawn := render.ChartDecision{Actions: d.To - d.From, Before: float64(d.Before), After: float64(d.After), Mistake: d.IsMistake()}
		if d.To > d.From {
			drawn.Deal = v.DealAt(d.To - 1)
		}
		chart.Decisions = append(chart.Decisions, drawn)
	}
	for i, m := range v.Findings.Mistakes {
		chart.Decisions[m.Decision].Number = i + 1
	}
	for _, i := range v.Findings.Swings() {
		chart.Decisions[i].Swing, chart.Decisions[i].Turned = true, v.Turned(v.Findings.Decisions[i])
	}
	return chart
}

func listShortcuts(r *request, v play.Review) discord.Reply {
	var each []widget.Button
	for i := range v.Findings.Shortcuts {
		each = append(each, stepButton(r.words.ShortcutLabel(i), doShortcut, v, i, 0))
	}
	rows := widget.Layout(widget.RowOf(each...), widget.RowOf(reviewButton(r.say(say.Back), v, "")))
	return r.private(discord.Message{Content: r.words.ShortcutList(v), Rows: rows})
}

func stepButton(label string, verb widget.Verb, v play.Review, index, step int) widget.Button {
	return widget.New(label, verb, v.Game.Ref, widget.Numbers(int64(index), int64(step)))
}

// betterPlan is what a review would have played at one of the game's tables.
type betterPlan struct {
	at          int
	line        review.Line
	title, note string
	back        string // the page that it is opened from
}

func showMistake(r *request, v play.Review) (discord.Reply, error) {
	if r.numbers[0] >= int64(len(v.Findings.Mistakes)) {
		return showChart(r, v)
	}
	i := int(r.numbers[0])
	m := v.Findings.Mistakes[i]
	return showBetterPlan(r, v, betterPlan{m.At, m.Better, r.words.MistakeTitle(v, i), r.words.Mistake(v, m), ""})
}

func showShortcut(r *request, v play.Review) (discord.Reply, error) {
	if r.numbers[0] >= int64(len(v.Findings.Shortcuts)) {
		return showChart(r, v)
	}
	i := int(r.numbers[0])
	s := v.Findings.Shortcuts[i]
	return showBetterPlan(r, v, betterPlan{s.From, s.Line, r.words.ShortcutTitle(v, i), r.words.Shortcut(v, s), reviewShortcuts})
}

// showBetterPlan draws a plan in blue beside what was played in orange, or else one step of
// the plan. It never plays the last step, which would show a card that the player has not seen.
func showBetterPlan(r *request, v play.Review, plan betterPlan) (discord.Reply, error) {
	line, last := engine.Line(plan.line), max(len(plan.line)-1, 0)
	step := int(min(r.numbers[1], int64(last)))
	scene := sceneOf(r.words, v.Game.Deal, v.At(plan.at, line[:step]...))
	s := screen{note: say.Lines(plan.title, plan.note), marks: marks{plan: line[:min(len(line), say.ListedMoves)]}}
	retryLabel := say.TryFromHere
	if step > 0 {
		retryLabel = say.TryAgain // It starts where the plan does.
		s.note, s.plan = say.Lines(plan.title, r.words.PlanStep(scene.View, line, step)), line[step:step+1]
	} else if plan.at < len(v.Path) {
		scene.Instead = v.Path[plan.at]
	}
	to := func(label string, target int) widget.Button {
		target = min(max(target, 0), last)
		return stepButton(label, r.button.Verb, v, int(r.numbers[0]), target).EnabledIf(target != step).In(widget.Steps).OnlyIf(last > 0)
	}
	retry := startButton(r.say(retryLabel), play.Order{Source: play.FromReview, From: v.Game.ID, Step: plan.at, Pressed: v.Game.ID})
	s.rows = []widget.Row{
		widget.RowOf(to(say.StepBack, step-1), to(r.say(say.Next), step+1).Styled(discord.Primary)),
		widget.RowOf(retry.Styled(discord.Success), reviewButton(r.say(say.Back), v, plan.back)),
	}
	m, err := tableMessage("", scene, v.Game.Settings, s, widget.Usual)
	return r.private(m), err
}

func showLastWin(r *request, v play.Review, win play.LastWin) (discord.Reply, error) {
	found, frame := win.Solution != 0, v.At(win.At)
	_, faceDown := frame.View.Count()
	m, err := tableMessage("", sceneOf(r.words, v.Game.Deal, frame), v.Game.Settings, screen{
		note: r.words.LastWin(v, win), marks: marks{plan: win.Line[:min(len(win.Line), 1)]},
		rows: []widget.Row{
			widget.RowOf(
				widget.New(r.say(say.ShowTheWay), doStep, v.Game.Ref, widget.Numbers(win.Solution, 0)).Styled(discord.Primary).OnlyIf(found),
				reviewButton(r.say(say.HiddenCards), v, reviewHidden).OnlyIf(faceDown > 0 || frame.View.DealsLeft > 0)),
			widget.RowOf(
				startButton(r.say(say.TryFromHere), play.Order{Source: play.FromSolution, From: win.Solution}).Styled(discord.Success).OnlyIf(found),
				reviewButton(r.say(say.Back), v, "")),
		},
	}, widget.Usual)
	return r.private(m), err
}

func showHidden(r *request, v play.Review, win play.LastWin) (discord.Reply, error) {
	head, list := r.words.HiddenHead(v, win), r.words.Hidden(win.Layout)
	m := discord.Message{Content: say.Lines(head, list), Rows: widget.Layout(widget.RowOf(reviewButton(r.say(say.Back), v, reviewLastWin)))}
	if v.Game.Settings.TextBoard {
		return r.private(m), nil
	}
	picture, err := render.HiddenCards(render.Hidden{
		Columns: win.Layout.Hidden, Stock: win.Layout.Stock, Difficulty: v.Game.Difficulty,
		ColumnsTitle: r.say(say.FaceDown), StockTitle: r.say(say.StockRows),
	}, styleOf(v.Game.Settings))
	m.File = &discord.File{Name: "hidden.png", ContentType: "image/png", Description: say.Plain(list), Data: picture}
	m.Content, m.WithoutFile = head, m.Content
	return r.private(m), err
}

package chat

import (
	"errors"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/render"
)

const doReview widget.Verb = "review" // a page: see reviewChart

var reviewRoutes = []route{
	{verb: doReview, run: ofPressedGame(showReview), reply: forPlayer},
}

// The pages of a review, as its buttons name them. A slip's page is its number, from 0.
const (
	reviewChart  = ""
	reviewAgreed = "yes" // the chart, for a player who has agreed to be assisted
	reviewTurn   = "turn"
	reviewHidden = "hidden"
	reviewPace   = "pace"
)

func reviewButton(r *request, g play.Game) widget.Button {
	return on(g, r.say(say.Review), doReview).OnlyIf(g.Status != play.Dropped && g.Kind != shared.Kind)
}

func reviewLast(r *request) (discord.Reply, error) {
	g, err := r.games.LastFinished(r.ctx, r.who)
	if err != nil {
		return discord.Reply{}, err
	}
	return showReview(r, g)
}

func showReview(r *request, g play.Game) (discord.Reply, error) {
	page := r.button.Arg
	v, err := r.games.Review(r.ctx, r.who, g.ID, page == reviewAgreed)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		yes := widget.New(r.say(say.ReallyReview), doReview, g.Ref, reviewAgreed).Styled(discord.Success)
		return r.showPrivately(g, r.ask(question{text: r.say(say.AskReview), yes: []widget.Button{yes}, back: backButton(r, g)}))
	case err != nil:
		return discord.Reply{}, err
	}
	var m discord.Message
	turned := v.Retry != 0
	switch slip, notSlip := strconv.Atoi(page); {
	case page == reviewTurn && turned:
		at := v.At(v.Findings.Turn.At)
		m, err = momentMessage(r, v, at, v.Findings.Turn.Win[0], r.words.TurnNote(v), r.words.Arrows(v, at))
	case page == reviewHidden && turned:
		m, err = hiddenMessage(r, v, v.At(v.Findings.Turn.At))
	case page == reviewPace && v.Findings.Turn == nil:
		m, err = chartMessage(r, v, r.words.Pace(v))
	case notSlip == nil && slip >= 0 && slip < len(v.Findings.Slips):
		s, at := v.Findings.Slips[slip], v.At(v.Findings.Slips[slip].At)
		m, err = momentMessage(r, v, at, s.Better[0], "", r.words.Slip(s, at))
	default:
		page = reviewChart
		m, err = chartMessage(r, v, r.words.Verdict(v))
	}
	m.Rows = widget.Layout(reviewRows(r, v, page)...)
	return r.private(m), err
}

// reviewRows keep their places from page to page, so a second tap finds the same button.
func reviewRows(r *request, v play.Review, page string) []widget.Row {
	g, turned, hidden := v.Game, v.Retry != 0, false
	to := func(label, target string) widget.Button {
		return widget.New(label, doReview, g.Ref, target).StyledIf(target == page, discord.Primary)
	}
	var slips []widget.Button
	for i, s := range v.Findings.Slips {
		slips = append(slips, to(r.words.MomentLabel(v.At(s.At)), strconv.Itoa(i)))
	}
	if turned {
		view := v.At(v.Findings.Turn.At).View
		_, faceDown := view.Count()
		hidden = faceDown > 0 || view.DealsLeft > 0
	}
	retry := startButton(r.say(say.TryFromHere), play.Order{Source: play.FromSolution, From: v.Retry}).Styled(discord.Success)
	return []widget.Row{
		widget.RowOf(backButton(r, g), to(r.say(say.Chart), reviewChart), to(r.say(say.TurningPoint), reviewTurn).OnlyIf(turned),
			to(r.say(say.AgainstPar), reviewPace).OnlyIf(v.Findings.Turn == nil && len(v.Findings.Par) > 0)),
		widget.RowOf(slips...),
		widget.RowOf(to(r.say(say.HiddenCards), reviewHidden).OnlyIf(hidden),
			retry.EnabledIf(page == reviewTurn || page == reviewHidden).OnlyIf(turned)),
	}
}

// momentMessage draws a table of the game, with the better move as arrow 1 and
// the one that was played as arrow 2.
func momentMessage(r *request, v play.Review, at play.Moment, better engine.Action, note, arrows string) (discord.Message, error) {
	scene := sceneOf(r.words, v.Game.Deal, at.Frame)
	scene.Hints, scene.Note = []engine.Action{better}, say.Plain(arrows)
	if at.Played.Kind != 0 && at.Played != better {
		scene.Hints = append(scene.Hints, at.Played)
	}
	return tableMessage(r.words.ReviewHead(v), say.Lines(note, arrows), scene, v.Game.Settings, nil)
}

func hiddenMessage(r *request, v play.Review, at play.Moment) (discord.Message, error) {
	head, list := r.words.ReviewHead(v), r.words.Hidden(at.Layout)
	if v.Game.Settings.TextBoard {
		return discord.Message{Content: say.Lines(head, list)}, nil
	}
	picture, err := render.HiddenCards(render.Hidden{
		Columns: at.Layout.Hidden, Stock: at.Layout.Stock, Difficulty: v.Game.Difficulty,
		ColumnsTitle: r.say(say.FaceDown), StockTitle: r.say(say.StockRows),
	}, styleOf(v.Game.Settings))
	return discord.Message{
		Content: head, WithoutFile: say.Lines(head, list),
		File: &discord.File{Name: "hidden.png", ContentType: "image/png", Description: say.Plain(list), Data: picture},
	}, err
}

func chartMessage(r *request, v play.Review, text string) (discord.Message, error) {
	m := discord.Message{Content: say.Lines(r.words.ReviewHead(v), text)}
	if v.Game.Settings.TextBoard {
		return m, nil
	}
	chart := render.Chart{Words: render.ChartWords{
		Title: r.say(say.ChartTitle), Moves: r.say(say.ChartMoves), Own: r.say(say.ChartYou), Par: r.say(say.ChartPar),
		Deal: r.say(say.ChartDeal), Run: r.say(say.ChartRun), NoWin: r.say(say.ChartNoWay),
	}}
	for _, p := range v.Course.Points {
		chart.Own = append(chart.Own, render.ChartPoint(p))
	}
	switch t := v.Findings.Turn; {
	case t == nil:
		for _, p := range v.ParCourse.Points {
			chart.Par = append(chart.Par, render.ChartPoint(p))
		}
	case t.At+1 < len(v.Course.Path):
		if chart.Lost = true; t.At >= 0 {
			chart.LostFrom = v.At(t.At).Moves
		}
		if t.ProvenAt == t.At+1 {
			chart.Words.NoWin = r.say(say.ChartLost)
		}
	}
	picture, err := render.ChartPNG(chart, styleOf(v.Game.Settings))
	m.File = &discord.File{Name: "review.png", ContentType: "image/png", Description: r.say(say.ChartAlt), Data: picture}
	m.WithoutFile = m.Content
	return m, err
}

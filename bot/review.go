package bot

import (
	"errors"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
	"spiderbot/render"
)

// The pages of a review, as its buttons name them. A slip's page is its number, from 0.
const (
	reviewChart  = ""
	reviewAgreed = "yes" // the chart, for a player who has agreed to be assisted
	reviewTurn   = "turn"
	reviewHidden = "hidden"
	reviewPace   = "pace"
)

func (r *request) reviewButton(g play.Game) button {
	return on(g, r.say(say.Review), doReview).onlyIf(g.Status != play.Dropped && g.Table == nil)
}

func (r *request) reviewLast() (discord.Reply, error) {
	g, err := r.play.LastFinished(r.ctx, r.who)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.review(g)
}

func (r *request) review(g play.Game) (discord.Reply, error) {
	page := r.button.arg
	v, err := r.play.Review(r.ctx, r.who, g.ID, page == reviewAgreed)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		yes := newButton(r.say(say.ReallyReview), doReview, g.Ref, reviewAgreed).styled(discord.Success)
		return r.showPrivately(g, r.ask(question{text: r.say(say.AskReview), yes: []button{yes}, back: r.backButton(g)}))
	case err != nil:
		return discord.Reply{}, err
	}
	var m discord.Message
	turned := v.Retry != 0
	switch slip, notSlip := strconv.Atoi(page); {
	case page == reviewTurn && turned:
		at := v.At(v.Turn.At)
		m, err = r.momentMessage(v, at, v.Turn.Win[0], r.words.TurnNote(v), r.words.Arrows(v, at))
	case page == reviewHidden && turned:
		m, err = r.hiddenMessage(v, v.At(v.Turn.At))
	case page == reviewPace && v.Turn == nil:
		m, err = r.chartMessage(v, r.words.Pace(v))
	case notSlip == nil && slip >= 0 && slip < len(v.Slips):
		s, at := v.Slips[slip], v.At(v.Slips[slip].At)
		m, err = r.momentMessage(v, at, s.Better[0], "", r.words.Slip(s, at))
	default:
		page = reviewChart
		m, err = r.chartMessage(v, r.words.Verdict(v))
	}
	m.Rows = layout(r.reviewRows(v, page)...)
	return r.private(m), err
}

// reviewRows keep their places from page to page, so a second tap finds the same button.
func (r *request) reviewRows(v play.Review, page string) []discord.Row {
	g, turned, hidden := v.Game, v.Retry != 0, false
	to := func(label, target string) button {
		return newButton(label, doReview, g.Ref, target).styledIf(target == page, discord.Primary)
	}
	var slips []button
	for i, s := range v.Slips {
		slips = append(slips, to(r.words.MomentLabel(v.At(s.At)), strconv.Itoa(i)))
	}
	if turned {
		view := v.At(v.Turn.At).View
		_, faceDown := view.Count()
		hidden = faceDown > 0 || view.DealsLeft > 0
	}
	retry := startButton(r.say(say.TryFromHere), play.Order{Source: play.FromSolution, From: v.Retry}).styled(discord.Success)
	return []discord.Row{
		row(r.backButton(g), to(r.say(say.Chart), reviewChart), to(r.say(say.TurningPoint), reviewTurn).onlyIf(turned),
			to(r.say(say.AgainstPar), reviewPace).onlyIf(v.Turn == nil && len(v.Par) > 0)),
		row(slips...),
		row(to(r.say(say.HiddenCards), reviewHidden).onlyIf(hidden),
			retry.enabledIf(page == reviewTurn || page == reviewHidden).onlyIf(turned)),
	}
}

// momentMessage draws a table of the game, with the better move as arrow 1 and
// the one that was played as arrow 2.
func (r *request) momentMessage(v play.Review, at play.Moment, better engine.Action, note, arrows string) (discord.Message, error) {
	scene := sceneOf(r.words, v.Game.Deal, at.Frame)
	scene.Hints, scene.Note = []engine.Action{better}, say.Plain(arrows)
	if at.Played.Kind != 0 && at.Played != better {
		scene.Hints = append(scene.Hints, at.Played)
	}
	return tableMessage(r.words.ReviewHead(v), say.Lines(note, arrows), scene, v.Game.Settings, nil)
}

func (r *request) hiddenMessage(v play.Review, at play.Moment) (discord.Message, error) {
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

func (r *request) chartMessage(v play.Review, text string) (discord.Message, error) {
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
	switch t := v.Turn; {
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

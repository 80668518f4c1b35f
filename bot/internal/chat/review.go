package chat

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/render"
)

const doReview widget.Verb = "review" // a page, unless a menu gives it: see reviewChart

var reviewRoutes = []route{
	{verb: doReview, run: ofPressedGame(showReview), reply: forPlayer},
}

// The pages of a review, as its buttons name them. A slip's page is its number, from 0.
const (
	reviewChart  = "chart" // and any that is not known
	reviewAgreed = "yes"   // the chart, for a player who has agreed to be assisted
	reviewTurn   = "turn"
	reviewHidden = "hidden"
	reviewPace   = "pace"
)

func reviewLast(r *request) (discord.Reply, error) {
	g, err := r.games.LastFinished(r.ctx, r.who)
	if err != nil {
		return discord.Reply{}, err
	}
	return showReview(r, g)
}

func showReview(r *request, g play.Game) (discord.Reply, error) {
	page := cmp.Or(r.button.Arg, strings.Join(r.in.Values, ""))
	v, err := r.games.Review(r.ctx, r.who, g.ID, page == reviewAgreed)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		return r.showPrivately(g, r.ask(g, r.words.AskReview(g), widget.New(r.say(say.ReallyReview), doReview, g.Ref, reviewAgreed)))
	case err != nil:
		return discord.Reply{}, err
	}
	var m discord.Message
	turned := v.Retry != 0
	switch slip, notSlip := strconv.Atoi(page); {
	case page == reviewTurn && turned:
		at := v.At(v.Findings.Turn.At)
		m, err = momentMessage(r, v, at, v.Findings.Turn.Win[0], say.Lines(r.words.TurnNote(v), r.words.Arrows(v, at)))
	case page == reviewHidden && turned:
		m, err = hiddenMessage(r, v, v.At(v.Findings.Turn.At))
	case page == reviewPace && v.Findings.Turn == nil:
		m.Content = say.Lines(r.words.ReviewHead(v), r.words.Pace(v))
	case notSlip == nil && slip >= 0 && slip < len(v.Findings.Slips):
		s, at := v.Findings.Slips[slip], v.At(v.Findings.Slips[slip].At)
		m, err = momentMessage(r, v, at, s.Better[0], r.words.Slip(s, at))
	default:
		page = reviewChart
		m, err = chartMessage(r, v)
	}
	m.Rows = widget.Layout(reviewRows(r, v, page)...)
	return r.private(m), err
}

// reviewRows are a menu of the review's pages, and the ways out of it.
func reviewRows(r *request, v play.Review, page string) []widget.Row {
	turned := v.Retry != 0
	var pages []discord.SelectOption
	offer := func(label, target string, wanted bool) {
		if wanted {
			pages = append(pages, discord.SelectOption{Label: label, Value: target, Default: target == page})
		}
	}
	offer(r.say(say.Chart), reviewChart, true)
	offer(r.say(say.TurningPoint), reviewTurn, turned)
	offer(r.say(say.AgainstPar), reviewPace, v.Findings.Turn == nil && len(v.Findings.Par) > 0)
	for i, s := range v.Findings.Slips {
		offer(r.words.MomentLabel(v.At(s.At)), strconv.Itoa(i), true)
	}
	if turned {
		view := v.At(v.Findings.Turn.At).View
		_, faceDown := view.Count()
		offer(r.say(say.HiddenCards), reviewHidden, faceDown > 0 || view.DealsLeft > 0)
	}
	retry := startButton(r.say(say.TryFromHere), play.Order{Source: play.FromSolution, From: v.Retry}).Styled(discord.Success)
	return []widget.Row{
		widget.Menu(widget.ID{Verb: doReview, Game: v.Game.Ref}, "", pages),
		widget.RowOf(retry.OnlyIf(page == reviewTurn || page == reviewHidden), backButton(r, v.Game)),
	}
}

// momentMessage draws a table of the game, with the better move in blue and the one that was played in orange.
func momentMessage(r *request, v play.Review, at play.Moment, better engine.Action, note string) (discord.Message, error) {
	scene := sceneOf(r.words, v.Game.Deal, at.Frame)
	if at.Played != better {
		scene.Instead = at.Played
	}
	return tableMessage(r.words.ReviewHead(v), scene, v.Game.Settings, screen{note: note, marks: marks{plan: engine.Line{better}}}, widget.Usual)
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

func chartMessage(r *request, v play.Review) (discord.Message, error) {
	m := discord.Message{Content: say.Lines(r.words.ReviewHead(v), r.words.Verdict(v))}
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

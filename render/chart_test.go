package render

import (
	"bytes"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver/review"
)

var chartWords = ChartWords{"Cards still to turn up or join", "Moves", "You", "Par", "Deal", "Run", "No win found"}

// The moves are written out, so that the pictures do not change with the solver.
const (
	lostGame = "hd ha bi ed deal ea ih ij deal ed db ge hd hg hf gf af ca cf dc ha ga ie deal gc ig fi af ae fb fa fh ah af fc " +
		"bh bc bc be ej bd dg deal di hd hf ed jg hj hi ic hj bj gb he fe ec ih db if ib gi ga ig ba bi hf dg db jd jh " +
		"je jf ef hf ai ah aj ah df ad hg ih ai ai ja jg deal hb ah ba de dc da hd jd fj fa jf ad ea ea ga ag da ae gh " +
		"jh jb be ad ja aj ea he"
	puzzleLead = "je hj he bh bc jc ce jb hj ij fh jc fj fe he hi hb bd cd bg di fa fd ch if ci ib ab ci bh deal ce id ji ib ji " +
		"ej je ec eb ej ae deal bc fb"
)

func TestDocPicturesOfTheCoach(t *testing.T) {
	deal, _ := engine.Numbered(engine.Advanced, 2)
	course, err := review.Trace(deal, enginetest.Line(t, lostGame))
	if err != nil {
		t.Fatal(err)
	}
	chart := Chart{Lost: true, LostFrom: 100, Words: chartWords}
	for _, p := range course.Points {
		chart.Own = append(chart.Own, ChartPoint(p))
	}
	file, err := ChartPNG(chart, Style{})
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "review.png", file)

	deal, _ = engine.Numbered(engine.Intermediate, 1)
	game, err := engine.Replay(deal, enginetest.Line(t, puzzleLead))
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "puzzle.png", encoded(t, Scene{
		View: game.View(), Difficulty: engine.Intermediate, Heading: "Puzzle · Medium", Caption: "Intermediate", Note: "Finish a run in 6 moves.",
	}, Style{}))
}

func TestChartsOfAnyLength(t *testing.T) {
	for _, moves := range []int{0, 5000} {
		chart := Chart{Own: []ChartPoint{{Distance: 140}, {Moves: moves, Distance: 90, Dealt: true}}, Words: chartWords}
		plain, err := ChartPNG(chart, Style{})
		chart.Lost = true
		shaded, _ := ChartPNG(chart, Style{})
		if err != nil || bytes.Equal(plain, shaded) {
			t.Errorf("a loss in %d moves is not shaded: %v", moves, err)
		}
	}
	if _, err := ChartPNG(Chart{}, Style{}); err == nil {
		t.Error("drew a chart of nothing")
	}
}

func TestHiddenCardsShowsEveryCard(t *testing.T) {
	deal, _ := engine.Numbered(engine.Advanced, 1)
	position := deal.Position()
	layout := position.Layout()
	h := Hidden{Columns: layout.Hidden, Stock: layout.Stock, Difficulty: engine.Advanced}
	before, err := HiddenCards(h, Style{})
	if err != nil {
		t.Fatal(err)
	}
	for _, card := range []*engine.Card{&h.Columns[0][0], &h.Columns[9][3], &h.Stock[0], &h.Stock[49]} {
		*card = engine.NewCard(card.Rank()%engine.King+1, card.Suit())
		after, err := HiddenCards(h, Style{})
		if err != nil || bytes.Equal(before, after) {
			t.Errorf("the %s does not show: %v", *card, err)
		}
		before = after
	}
	h.Stock[0] = 0
	if _, err := HiddenCards(h, Style{}); err == nil {
		t.Error("drew something that is not a card")
	}
}

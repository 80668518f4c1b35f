package render

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

var chartWords = ChartWords{"Estimated chance of winning with good play", "Moves", "Mistake", "Good luck", "Bad luck", "Deal", func(n int) string { return fmt.Sprint(n, "%") }}

// The moves and chances are written out, so that the pictures do not change with the solver.
const puzzleLead = "je hj he bh bc jc ce jb hj ij fh jc fj fe he hi hb bd cd bg di fa fd ch if ci ib ab ci bh deal ce id ji ib ji " +
	"ej je ec eb ej ae deal bc fb"

func TestDocPicturesOfTheCoach(t *testing.T) {
	file, err := ChartPNG(chartOf(t, lostGame), Style{})
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "review.png", file)

	deal, _ := engine.Numbered(engine.Intermediate, 1)
	game, err := engine.Replay(deal, enginetest.Line(t, puzzleLead))
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "puzzle.png", encoded(t, Scene{
		View: game.View(), Difficulty: engine.Intermediate, Heading: "Puzzle · Medium", Caption: "Intermediate", Note: "Finish a run in 6 moves.",
	}, Style{}))
}

// lostGame has, for each decision, its actions, its two chances, and then d for a deal, m for a
// mistake, that mistake's number, and * for a swing with any card that brought it.
const lostGame = `1 88 88, 1 90 90, 1 91 90, 1 93 93, 1 94 94, 2 94 94, 1 95 95, 2 96 96, 3 96 96, 4 96 95 d, 2 86 86, 2 90 90, 3 93 93 d, 2 96 96,
	3 94 92, 5 98 88 d m 1, 2 75 73, 2 79 79 d, 2 89 84 m, 3 70 70 * 9H, 5 91 89, 4 98 91 m, 1 97 48 d m 2, 10 50 29 m 3 * KS, 1 0 0, 0 0 0`

func chartOf(t *testing.T, decisions string) Chart {
	c := Chart{Difficulty: engine.Intermediate, Words: chartWords, Moves: []int{0}}
	deals := 0
	for text := range strings.SplitSeq(decisions, ",") {
		var d ChartDecision
		if _, err := fmt.Sscan(text, &d.Actions, &d.Before, &d.After); err != nil {
			t.Fatal(err)
		}
		d.Before, d.After = d.Before/100, d.After/100
		for _, word := range strings.Fields(text)[3:] {
			number, _ := strconv.Atoi(word)
			d.Turned, _ = engine.ParseCard(word)
			if word == "d" {
				deals++
				d.Deal = deals
			}
			d.Mistake, d.Swing, d.Number = d.Mistake || word == "m", d.Swing || word == "*", d.Number+number
		}
		for i := range d.Actions {
			moves := c.Moves[len(c.Moves)-1]
			if d.Deal == 0 || i < d.Actions-1 {
				moves++
			}
			c.Moves = append(c.Moves, moves)
		}
		c.Decisions = append(c.Decisions, d)
	}
	return c
}

func TestChartsOfAnyLengthShowEachMark(t *testing.T) {
	for _, actions := range []string{"1", "4990"} {
		seen := map[string]string{}
		for _, marks := range []string{"", "d", "m", "m 1", "m 2", "*", "* KS", "* KH"} {
			picture, err := ChartPNG(chartOf(t, actions+" 80 50 "+marks+", 0 20 0"), Style{})
			if twin, same := seen[string(picture)]; err != nil || same {
				t.Errorf("after %s actions, %q looks like %q: %v", actions, marks, twin, err)
			}
			seen[string(picture)] = marks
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

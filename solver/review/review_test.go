package review

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// reviewed analyses a game, and checks all that must hold of any review.
func reviewed(t testing.TB, g Game) Review {
	t.Helper()
	r, err := Analyse(t.Context(), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, at := 0, g.Start
	if after(t, g.Deal, g.Path).Won() {
		result, at = 100, min(at, len(g.Path)-1)
	}
	if cost, luck := r.Totals(); r.Decisions[0].Before.Percent()+luck-cost != result {
		t.Errorf("a cost of %d and luck of %d do not lead from %v to %d", cost, luck, r.Decisions[0].Before, result)
	}
	for _, d := range r.Decisions {
		if d.From != at || d.Cost() < 0 {
			t.Errorf("%+v comes after action %d", d, at)
		}
		at = d.To
	}
	if at != len(g.Path) || len(r.Mistakes) != min(r.CountMistakes(), mostShown) {
		t.Errorf("the decisions end at %d of %d, and %d of %d mistakes are shown", at, len(g.Path), len(r.Mistakes), r.CountMistakes())
	}
	for _, m := range r.Mistakes {
		d, better := r.Decisions[m.Decision], engine.Line(m.Better)
		game := after(t, g.Deal, g.Path[:m.At], better)
		endsWell := game.Won() || game.Last().Turned != 0 || game.Last().Action == dealRow
		if m.At < d.From || m.At > d.To || !endsWell || len(m.Reasons) == 0 || slices.Equal(better, g.Path[m.At:d.To]) {
			t.Errorf("%+v is no better plan for %+v", m, d)
		}
	}
	for _, s := range r.Shortcuts {
		if s.Saves() < 1 || after(t, g.Deal, g.Path[:s.From], engine.Line(s.Line)).Position() != after(t, g.Deal, g.Path[:s.To]).Position() {
			t.Errorf("%+v is no shortcut", s)
		}
		if !slices.Equal(r.PlanAt(s.From), engine.Line(s.Line)) || slices.Contains(g.Given, s.From) {
			t.Errorf("%+v starts at a mistake, or at a given move", s)
		}
	}
	return r
}

func TestAPlayerWhoOnlyDealsHasTheirChoicesBlamed(t *testing.T) {
	t.Parallel()
	r := reviewed(t, typed(t, 305, "deal deal deal deal deal"))
	if cost, luck := r.Totals(); cost < 50 || -luck > cost*2/3 || r.Accuracy() > 70 || r.Mistakes[0].Reasons[0].Merit != TurnsUp {
		t.Errorf("cost %d, luck %d, accuracy %d, mistakes %+v", cost, luck, r.Accuracy(), r.Mistakes)
	}
}

func TestADealOverARunInPlainSightIsAMistake(t *testing.T) {
	t.Parallel()
	r := reviewed(t, typed(t, 109, "ig ba dg ih hg jg jb bj ai df dg cf cg eg je aj ha deal cj ia ih bc gi fb deal "+
		"hd hb fh fi fj df ih jg je deal fh jd gh deal bi di ad ah jh bd ge cg db de dc df df gd deal bf ah ch fc jf fc hj hj ij fi gj"))
	i := slices.IndexFunc(r.Mistakes, func(m Mistake) bool { return m.At == 53 })
	if i < 0 || r.Mistakes[i].Better[0].String() != "bd" || r.Mistakes[i].Reasons[0] != (Reason{Merit: Runs, Suit: engine.Spades}) {
		t.Errorf("the last deal is not blamed for the run: %+v", r.Mistakes)
	}
}

func TestStoppingInAGoodGameIsAMistake(t *testing.T) {
	t.Parallel()
	r := reviewed(t, typed(t, 109, "ig ba"))
	if len(r.Mistakes) != 1 || r.Mistakes[0].At != 2 || r.Decisions[2].Cost() < 80 {
		t.Errorf("got %+v", r)
	}
}

func TestAReviewLeavesOutWhatTheGameBeganWith(t *testing.T) {
	t.Parallel()
	g := typed(t, 305, "deal deal deal")
	g.Start = 2
	if r := reviewed(t, g); len(r.Decisions) != 2 || r.Decisions[0].Before > 0.5 {
		t.Errorf("got %+v", r)
	}
}

func TestGivenMovesCostNothing(t *testing.T) {
	t.Parallel()
	g := typed(t, 305, "deal deal deal")
	own := reviewed(t, g).Decisions
	g.Given = []int{1}
	got := reviewed(t, g).Decisions
	if !own[1].IsMistake() || got[1].Cost() != 0 || got[0].Cost() != own[0].Cost() || got[2].Cost() != own[2].Cost() {
		t.Errorf("got %+v, and without given moves %+v", got, own)
	}
}

func TestAGivenMoveExcusesNothingThatFollows(t *testing.T) {
	t.Parallel()
	g := typed(t, 305, "bd ac ga gf deal hb deal")
	g.Given = []int{3, 4, 5}
	r := reviewed(t, g)
	if len(r.Mistakes) == 0 || r.Mistakes[0].At != 6 || r.Accuracy() > 95 {
		t.Errorf("the last deal is not blamed: %+v", r)
	}
	for _, i := range r.Swings() {
		if r.Decisions[i].Given {
			t.Errorf("given decision %d is marked as luck", i)
		}
	}
}

func TestHintsMakeNoMistakes(t *testing.T) {
	t.Parallel()
	for _, d := range engine.Difficulties() {
		for number := range enginetest.Sweep(1, 3) {
			if r := reviewed(t, hinted(t, d, number+3)); len(r.Mistakes) > 0 || r.Accuracy() < 99 {
				t.Errorf("%v deal %d: accuracy %d, mistakes %+v", d, number+3, r.Accuracy(), r.Mistakes)
			}
		}
	}
}

func TestUnseenCardsChangeNoCost(t *testing.T) {
	t.Parallel()
	for number := range enginetest.Sweep(2, 10) {
		g := careless(t, engine.Difficulties()[1+number%2], number+1)
		g.Path = g.Path[:len(g.Path)/2]
		// Until it is dealt or turned up, a card lies where the opening table has it.
		position := after(t, g.Deal, g.Path).Position()
		layout := position.Layout()
		var unseen []int
		for c, hidden := range layout.Hidden {
			for depth := range hidden {
				unseen = append(unseen, depth*engine.Columns+c)
			}
		}
		for i := range layout.Stock {
			unseen = append(unseen, engine.Cards-1-i)
		}
		other := g
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(unseen), func(i, j int) {
			other.Deal[unseen[i]], other.Deal[unseen[j]] = other.Deal[unseen[j]], other.Deal[unseen[i]]
		})
		if a, b := reviewed(t, g), reviewed(t, other); other.Deal == g.Deal || len(a.Mistakes) == 0 || !reflect.DeepEqual(a, b) {
			t.Errorf("deal %d:\n%+v\n%+v", number+1, a, b)
		}
	}
}

func TestAWinShowsWhereMovesCouldHaveBeenSaved(t *testing.T) {
	t.Parallel()
	g, added := withCircles(hinted(t, engine.Beginner, 1), 4)
	if r := reviewed(t, g); added < 20 || r.Saved < added || len(r.Shortcuts) != mostShown {
		t.Errorf("%d moves went round in circles, and %d are saved: %+v", added, r.Saved, r.Shortcuts)
	}
	for i := range g.Path {
		g.Given = append(g.Given, i)
	}
	if r := reviewed(t, g); r.Saved != 0 || r.Accuracy() != 0 {
		t.Errorf("given moves have an accuracy of %d, and %d are saved", r.Accuracy(), r.Saved)
	}
	g.Start, g.Given = len(g.Path), nil
	if r := reviewed(t, g); !r.HasGiven() || r.Accuracy() != 0 {
		t.Errorf("a game that began already won has an accuracy of %d: %+v", r.Accuracy(), r.Decisions)
	}
}

func TestEachReasonIsACountOfWhatIsInSight(t *testing.T) {
	t.Parallel()
	p := enginetest.Position(t, "a: [2♣] 7♠", "b: 8♠", "c: [5♦ 6♦] 7♥", "d: 8♦", "e: 4♥", "f: 9♣ 5♥", "g: [3♣] 4♦", "rest: K♦", "stock: A♠ A♠ A♠ A♠ A♠ A♠ A♠ A♠ A♠ A♠")
	for lines, want := range map[[2]string][]Reason{
		{"ab", "deal"}:     {{TurnsUp, 0, 0}, {Joins, 1, 0}},
		{"ab", "ad"}:       {{Joins, 1, 0}},
		{"ef ab", "ab"}:    {{Gaps, 1, 0}, {Joins, 1, 0}},
		{"ad", "cd"}:       {{NearerGap, 0, 0}},
		{"cd", "cb"}:       {{NextCards, 0, 0}},
		{"ef fe cd", "cd"}: {{Joins, 1, 0}, {Order, 1, 0}},
	} {
		if got := reasons(p, enginetest.Line(t, lines[0]), enginetest.Line(t, lines[1]), false); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", lines, got, want)
		}
	}
}

func TestAReviewIsStoredWhole(t *testing.T) {
	t.Parallel()
	r := reviewed(t, careless(t, engine.Advanced, 1))
	for i := range r.Decisions {
		r.Decisions[i].best = nil
	}
	var read Review
	text, err := json.Marshal(r)
	if err = errors.Join(err, json.Unmarshal(text, &read)); err != nil || !reflect.DeepEqual(read, r) {
		t.Errorf("%v:\n%+v\n%+v", err, read, r)
	}
}

func TestAReviewCanBeStopped(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	if _, err := Analyse(ctx, careless(t, engine.Advanced, 1), stop); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

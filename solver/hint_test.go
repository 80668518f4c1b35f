package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func action(t *testing.T, text string) engine.Action {
	t.Helper()
	return enginetest.Line(t, text)[0]
}

func TestHints(t *testing.T) {
	t.Parallel()
	const a, b, c = 0, 1, 2
	for _, test := range []struct {
		name  string
		rows  []string
		rules engine.Rules
		moves string // every hint, in order
		first Hint   // without its action
	}{
		{
			name: "a card leaves a hidden card of its own suit", rows: []string{"a: [8♠] 7♠", "b: 8♥", "rest: K♦"},
			moves: "ab", first: Hint{Goal: TurnCard, Column: a, Moves: 1},
		},
		{
			name: "a sequence is broken to fill the only gap", rows: []string{"a: [x] 9♠ 8♥", "b:", "rest: K♦", "stock:"},
			moves: "ab", first: Hint{Goal: FillGap, Column: b, Moves: 1},
		},
		{
			name: "a sequence is broken to reach a hidden card", rows: []string{"a: [x] 9♠ 8♥", "b:", "c: 10♦", "rest: K♦"},
			moves: "ab", first: Hint{Goal: TurnCard, Column: a, Moves: 2},
		},
		{
			name: "only a shuffle, and three deals left", rows: []string{"a: [x] 8♠ 7♥", "b: [x] 8♦", "rest: [x] K♦", "stock:", "stock:", "stock:"},
			moves: "deal", first: Hint{Goal: DealRow},
		},
		{name: "only a shuffle, and no stock", rows: []string{"a: [x] 8♠ 7♥", "b: [x] 8♦", "rest: [x] K♦"}},
		{
			name: "a shuffle beside a good move", rows: []string{"a: [x] 8♠ 7♥", "b: [x] [x] [x] 8♦", "c: [x] 2♣", "d: [x] 3♣", "rest: [x] K♦", "stock:"},
			moves: "cd", first: Hint{Goal: TurnCard, Column: c, Moves: 1},
		},
		{
			name: "a shuffle that frees a card", rows: []string{"a: [x] 8♠ 7♥", "b: [x] K♣ 8♦", "c: [x] 9♠", "rest: [x] K♦", "stock:"},
			moves: "ab", first: Hint{Goal: TurnCard, Column: a, Moves: 2},
		},
		{
			name: "a run is finished", rows: []string{"a: 5♦ A♥", "b: 9♣ K♥..2♥", "rest: K♦"},
			moves: "ab", first: Hint{Goal: FinishRun, Column: b, Suit: engine.Hearts, Moves: 1},
		},
		{
			name: "a suit is joined", rows: []string{"a: 2♦ 6♥", "b: 2♣ 7♥", "rest: K♦", "stock:"},
			moves: "ab", first: Hint{Goal: JoinSuit, Column: b, Suit: engine.Hearts, Moves: 1},
		},
		{
			name: "a column is emptied", rows: []string{"a: 6♥", "b: 2♣ 7♥", "rest: K♦"},
			moves: "ab", first: Hint{Goal: EmptyColumn, Column: a, Moves: 1},
		},
		{name: "too few cards to deal", rows: []string{"a: K♠..5♠", "stock:"}},
		{
			name: "too few cards, but any deal is allowed", rows: []string{"a: K♠..5♠", "stock:"}, rules: engine.Rules{UnrestrictedDeal: true},
			moves: "deal", first: Hint{Goal: DealRow},
		},
		{name: "the game is won", rows: []string{"runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠ ♠"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			hints := Plans(enginetest.View(t, test.rows...), test.rules, nil)
			var line engine.Line
			for _, h := range hints {
				line = append(line, h.Action)
			}
			if line.String() != test.moves {
				t.Fatalf("got %+v, want %q", hints, test.moves)
			}
			if len(hints) > 0 {
				if test.first.Action = line[0]; hints[0].Hint != test.first {
					t.Errorf("got %+v, want %+v", hints[0], test.first)
				}
			}
		})
	}
}

func TestHintsSplitRunsToFillGapsAndThenDeal(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	p := enginetest.Position(t, "a: K♠..5♠", "b: K♥..6♥", "stock:")
	for p.View().EmptyColumns() != 0 {
		before := p.View().EmptyColumns()
		hints := Plans(p.View(), engine.Rules{}, nil)
		if len(hints) == 0 || hints[0].Goal != FillGap {
			t.Fatalf("on %v: %+v", p.View(), hints)
		}
		if apply(t, &p, hints[0].Action, engine.Rules{}); p.View().EmptyColumns().Len() != before.Len()-1 {
			t.Fatalf("%+v fills no gap, leaving %v", hints[0], p.View())
		}
	}
	if hints := Plans(p.View(), engine.Rules{}, nil); len(hints) != 1 || hints[0].Action != action(t, "deal") {
		t.Errorf("with every gap filled: %+v", hints)
	}
}

// The falling value is why a survey cannot circle. A small budget makes the
// horizon cut nearly every search, which is where that could go wrong.
func TestBestPlanGainsWithEveryHint(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 4))
	p := planner{network: hintNetwork(), proposals: map[uint64][]move{}}
	checked := 0
	for _, d := range engine.Difficulties() {
		for _, position := range wonGame(t, d, 2) {
			position = wander(t, position, random.IntN(4), random)
			view := position.View()
			start, room := visibleTable(&view), 20+random.IntN(200)
			p.see(&view)
			p.room = room
			for last := int32(noValue); !start.won(); checked++ {
				p.survey(&start)
				endings := p.endings(true)
				slices.SortFunc(endings, ending.compare)
				if len(endings) == 0 && last == noValue {
					break
				}
				if len(endings) == 0 || endings[0].value >= last {
					t.Fatalf("from %v with room for %d: a value of %d, then %v", view, room, last, endings)
				}
				plan := cardMoves(p.line(endings[0].spot))
				if len(plan) == 0 {
					break
				}
				if start.play(plan[0]); p.ends(&start) {
					break
				}
				last = endings[0].value
			}
		}
	}
	if checked < 500 {
		t.Errorf("only %d hints were followed", checked)
	}
}

func TestHintsTurnDownProposalsThatCircle(t *testing.T) {
	t.Parallel()
	view := enginetest.View(t, "a: [x] 8♠ 7♥", "b: [x] 8♦", "c: [x] 2♣", "d: [x] 3♣", "rest: [x] K♦", "stock:")
	p, start := plannerFor(&view, engine.Rules{})
	defer planners.Put(p)
	there, back := move{0, 1, 1}, move{1, 0, 1}
	moved := start.after(there)
	p.proposals[start.key(true)], p.proposals[moved.key(true)] = []move{there}, []move{back}
	for _, from := range []table{start, moved} {
		if line := p.best(&from); len(line) == 0 || line[0] != (move{2, 3, 1}) {
			t.Errorf("got %v, want the move that turns up a card", line)
		}
	}
}

func TestFirstHintsWinWhatFinishWins(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	tried := 0
	for number := 1; number <= 6; number++ {
		game := wonGame(t, engine.Advanced, number)
		p := game[slices.IndexFunc(game, func(p engine.Position) bool {
			_, hidden := p.View().Count()
			return hidden == 0 && p.View().DealsLeft == 0
		})]
		if finish, _ := Finish(p.View()); finish != nil {
			tried++
			if line, won, err := Autoplay(t.Context(), p); !won || len(line) > len(finish)+5 {
				t.Errorf("on %v, Finish plays %v and hints %v: %v", p.View(), finish, line, err)
			}
		}
	}
	if tried < 3 {
		t.Errorf("only %d endgames were tried", tried)
	}
}

func TestHiddenCardsChangeNoAdvice(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(8, 8))
	game := wonGame(t, engine.Advanced, 2)
	for _, p := range []engine.Position{game[0], game[20], game[40]} {
		layout := p.Layout()
		for _, hidden := range layout.Hidden {
			for i := range hidden {
				j := random.IntN(len(layout.Stock))
				hidden[i], layout.Stock[j] = layout.Stock[j], hidden[i]
			}
		}
		shuffled, err := layout.Position()
		if err != nil || shuffled == p {
			t.Fatalf("nothing was shuffled: %v", err)
		}
		// On two goroutines at once, as the bot asks for them.
		var hints [2][]Plan
		var group sync.WaitGroup
		for i, view := range []engine.View{p.View(), shuffled.View()} {
			group.Go(func() { hints[i] = Plans(view, engine.Rules{}, nil) })
		}
		group.Wait()
		if len(hints[0]) == 0 || !reflect.DeepEqual(hints[0], hints[1]) || !reflect.DeepEqual(OneTap(p.View()), OneTap(shuffled.View())) {
			t.Errorf("the advice on %v changed: %v", p.View(), hints)
		}
	}
}

func TestAutoplayTakesTheFirstHint(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	// From just before the last deal, to keep the test quick.
	game := wonGame(t, engine.Beginner, 1)
	p := game[slices.IndexFunc(game, func(p engine.Position) bool { return p.View().DealsLeft == 0 })-1]
	line, won, err := Autoplay(t.Context(), p)
	if err != nil || !won {
		t.Fatalf("won %v, %v", won, err)
	}
	checkWin(t, p, line, engine.Rules{})
	for i, a := range line[:min(len(line), 10)] {
		if hints := Plans(p.View(), engine.Rules{}, nil); hints[0].Action != a {
			t.Fatalf("action %d is %v, and the hints are %+v", i+1, a, hints)
		}
		apply(t, &p, a, engine.Rules{})
	}
}

func TestAutoplayReturnsWhatItPlayed(t *testing.T) {
	t.Parallel()
	lost := enginetest.Position(t, "a: [x] 7♠", "b: 8♠", "rest: K♦")
	if line, won, err := Autoplay(t.Context(), lost); line.String() != "ab" || won || err != nil {
		t.Errorf("a lost game: %q, %v, %v", line, won, err)
	}
	line, won, err := Autoplay(&lateContext{t.Context(), 2}, numbered(t, engine.Beginner, 1))
	if len(line) != 2 || won || !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled game: %q, %v, %v", line, won, err)
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long search in one goroutine")
	}
}

func TestAPlanNamesTheColumnThatEndsUpEmpty(t *testing.T) {
	t.Parallel()
	deal, err := engine.Numbered(engine.Advanced, 104)
	if err != nil {
		t.Fatal(err)
	}
	game, err := engine.Replay(deal, enginetest.Line(t, "ib ih ca jg da jd ja jc jc ij ij if jf hi hf af aj ij hd"))
	if err != nil {
		t.Fatal(err)
	}
	var emptied []engine.Column
	for _, plan := range Plans(game.View(), engine.Rules{}, nil) {
		if plan.Goal == EmptyColumn {
			emptied = append(emptied, plan.Column)
		}
	}
	const i, j = 8, 9
	if !slices.Contains(emptied, j) || slices.Contains(emptied, i) {
		t.Errorf("the plans empty columns %v, want j, and not i, which is empty already", emptied)
	}
}

package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
	"spiderbot/engine/enginetest"
)

// sharedDeals reads a deal file from the folder that SPIDER_SHARED names.
func sharedDeals(t testing.TB, name string) []dealfile.NamedDeal {
	t.Helper()
	folder := os.Getenv("SPIDER_SHARED")
	if folder == "" {
		t.Skip("SPIDER_SHARED is not set")
	}
	return enginetest.Deals(t, filepath.Join(folder, "deals", name))
}

func solve(t testing.TB, p engine.Position, o Options) Result {
	t.Helper()
	result, err := Solve(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// checkWin fails unless the line wins and is in its shortest form.
func checkWin(t testing.TB, p engine.Position, line engine.Line, rules engine.Rules) {
	t.Helper()
	start := p.View()
	for _, a := range line {
		if step := apply(t, &p, a, rules); step.Action != a {
			t.Fatalf("%v is not in its shortest form, %v", a, step.Action)
		}
	}
	if !p.Won() {
		t.Fatalf("%q does not win from %v", line, start)
	}
}

func TestSolveWinsDealsInFewMoves(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for d, most := range map[engine.Difficulty]int{engine.Beginner: 100, engine.Intermediate: 120, engine.Advanced: 150} {
		const deals = 3
		moves := 0
		for number := 1; number <= deals; number++ {
			p := numbered(t, d, number)
			line := solve(t, p, Options{}).Line
			checkWin(t, p, line, engine.Rules{})
			moves += line.CardMoves()
		}
		if moves > most*deals {
			t.Errorf("%v: a mean of %d card moves, want at most %d", d, moves/deals, most)
		}
	}
}

func TestSolveWinsPySolDeals(t *testing.T) {
	t.Parallel()
	for _, deal := range sharedDeals(t, "pysol-4suit.txt")[:2] {
		p := deal.Deal.Position()
		checkWin(t, p, solve(t, p, Options{}).Line, engine.Rules{})
	}
}

func TestSolveFromTheMiddleOfAGame(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	game := wonGame(t, engine.Intermediate, 7)
	for i := len(game) - 1; i > 0; i -= 29 {
		for _, rules := range []engine.Rules{{}, {UnrestrictedDeal: true}} {
			result := solve(t, game[i], Options{Rules: rules})
			if result.Verdict != Won {
				t.Fatalf("after %d actions of a win: %v", i, result.Verdict)
			}
			checkWin(t, game[i], result.Line, rules)
		}
	}
}

func TestSolveIsDeterministic(t *testing.T) {
	t.Parallel()
	p := numbered(t, engine.Advanced, 3)
	first := solve(t, p, Options{})
	solve(t, numbered(t, engine.Beginner, 3), Options{}) // leaves other contents in any reused buffer
	if second := solve(t, p, Options{}); !reflect.DeepEqual(first, second) {
		t.Errorf("first %v, then %v", first, second)
	}
}

func TestSolveKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	for _, effort := range []Effort{Fast, Best} {
		for _, nodes := range []int64{1, 50, 1500} {
			result := solve(t, numbered(t, engine.Advanced, 1), Options{Effort: effort, Nodes: nodes})
			if result.Verdict != Unknown || result.Line != nil || result.Nodes != nodes {
				t.Errorf("effort %d with %d nodes: %+v", effort, nodes, result)
			}
		}
	}
}

func TestBestIsShorterThanFast(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const nodes = 200_000
	p := numbered(t, engine.Advanced, 2)
	fast, best := solve(t, p, Options{}), solve(t, p, Options{Effort: Best, Nodes: nodes})
	checkWin(t, p, best.Line, engine.Rules{})
	if best.Line.CardMoves() >= fast.Line.CardMoves() || best.Nodes > nodes {
		t.Errorf("fast took %d moves; best took %d, with %d nodes", fast.Line.CardMoves(), best.Line.CardMoves(), best.Nodes)
	}
}

// lateContext is cancelled once it has been asked a number of times.
type lateContext struct {
	context.Context
	asks int
}

func (c *lateContext) Err() error {
	if c.asks--; c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestSolveStopsWhenCancelled(t *testing.T) {
	t.Parallel()
	for _, asks := range []int{0, 3, 40} {
		result, err := Solve(&lateContext{t.Context(), asks}, numbered(t, engine.Beginner, 1), Options{Effort: Best})
		if !errors.Is(err, context.Canceled) || result.Verdict != Unknown || result.Nodes > int64(asks)*1024 {
			t.Errorf("cancelled at check %d: %+v, %v", asks, result, err)
		}
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	lastRow := "stock: 10♠..A♠"
	for _, c := range []struct {
		name  string
		rows  []string
		rules engine.Rules
		want  string
	}{
		{name: "already won", rows: []string{"runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠ ♠"}, want: "won"},
		{name: "no move at all", rows: []string{"rest: [x] 5♠"}, want: "impossible"},
		{name: "only shuffles", rows: []string{"a: [x] 8♠ 7♥", "b: [x] 8♦", "rest: [x] 2♠"}, want: "impossible"},
		{name: "stuck with stock", rows: []string{"rest: [x] 5♠", "stock: 4♠ 4♥ 9♦ 8♣", "stock: 2♠ 3♠", "stock: 7♦"}, want: "impossible"},
		{name: "too few cards to deal", rows: []string{"a: K♠..J♠", lastRow, "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠"}, want: "impossible"},
		{
			name: "too few cards, but any deal is allowed", rows: []string{"a: K♠..J♠", lastRow, "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠"},
			rules: engine.Rules{UnrestrictedDeal: true}, want: "won",
		},
		{
			name: "runs must be split to deal, and none finished first",
			rows: []string{"a: K♥..2♥", "b: A♥", "c: K♠..J♠", lastRow, "runs: ♠ ♠ ♠ ♠ ♠ ♠"}, want: "won",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := enginetest.Position(t, c.rows...)
			result := solve(t, p, Options{Rules: c.rules, Nodes: 200_000})
			if result.Verdict.String() != c.want {
				t.Fatalf("got %v after %d nodes, want %s", result.Verdict, result.Nodes, c.want)
			}
			if result.Verdict == Won {
				checkWin(t, p, result.Line, c.rules)
			}
		})
	}
}

// engineVerdict tries every line on the engine itself, giving up at limit positions.
func engineVerdict(t *testing.T, start engine.Position, rules engine.Rules, limit int) (Verdict, int) {
	seen, queue := map[engine.Position]bool{start: true}, []engine.Position{start}
	for i := 0; i < len(queue); i++ {
		if len(queue) > limit {
			return Unknown, 0
		}
		view := queue[i].View()
		if view.Won() {
			return Won, 0
		}
		actions := view.Moves()
		if view.CanDeal(rules) {
			actions = append(actions, engine.Action{Kind: engine.DealRow})
		}
		for _, a := range actions {
			next := queue[i]
			if apply(t, &next, a, rules); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return Impossible, len(queue)
}

func TestProofVisitsWhatTheEngineCanReach(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	random, proved := rand.New(rand.NewPCG(1, 1)), 0
	deals := enginetest.Sweep(60, 150)
	for number := 1; number <= deals; number++ {
		p := numbered(t, engine.Advanced, number)
		for range engine.Deals - number%2 {
			p = wander(t, p, 12, random)
			apply(t, &p, engine.Action{Kind: engine.DealRow}, engine.Rules{UnrestrictedDeal: true})
		}
		want, positions := engineVerdict(t, p, engine.Rules{}, 600)
		if want != Impossible {
			continue
		}
		proved++
		start, rows := openTable(&p)
		exhaustive := newProof(&start, &rows, engine.Rules{}, &budget{ctx: t.Context(), limit: 1e6}, positions)
		got := Unknown
		for i := 0; got == Unknown && i < positions; i++ { // pausing after every table
			got, _ = exhaustive.advance(1)
		}
		if got != Impossible || len(exhaustive.queue) != positions {
			t.Errorf("deal %d: %v after %d tables, and the engine reaches %d", number, got, len(exhaustive.queue), positions)
		}
		if got := solve(t, p, Options{}); got.Verdict != Impossible || got.Nodes > FastNodes/100 {
			t.Errorf("deal %d: %v after %d nodes", number, got.Verdict, got.Nodes)
		}
		cramped := newProof(&start, &rows, engine.Rules{}, &budget{ctx: t.Context(), limit: 1e6}, positions-1)
		if got, _ := cramped.advance(1e6); got != Unknown && positions > 1 {
			t.Errorf("deal %d: %v with room for all but one table", number, got)
		}
	}
	if proved < deals*8/150 {
		t.Errorf("only %d dead positions were compared", proved)
	}
}

// smallPosition shuffles three runs onto the table, with only the last card of
// each column face up, and that many rows into the stock.
func smallPosition(t *testing.T, deals int, random *rand.Rand) engine.Position {
	var cards []engine.Card
	for i := range 3 * engine.RunLength {
		cards = append(cards, engine.NewCard(engine.Rank(i%engine.RunLength+1), engine.Suit(i/engine.RunLength)))
	}
	random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	l := engine.Layout{Stock: cards[:deals*columns], View: engine.View{
		DealsLeft: deals, Runs: []engine.Suit{engine.Spades, engine.Hearts, engine.Diamonds, engine.Clubs, engine.Clubs},
	}}
	for i, card := range cards[len(l.Stock):] {
		if c := i % columns; i < columns {
			l.Columns[c].Cards = []engine.Card{card}
		} else {
			l.Hidden[c] = append(l.Hidden[c], card)
			l.Columns[c].Hidden++
		}
	}
	p, err := l.Position()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestImpossibleAgreesWithAnExhaustiveSearch(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	random, verdicts := rand.New(rand.NewPCG(2, 2)), map[Verdict]int{}
	tables := enginetest.Sweep(50, 150)
	for i := range tables {
		p, rules := smallPosition(t, i%5/4, random), engine.Rules{UnrestrictedDeal: i%2 == 0}
		got := solve(t, p, Options{Rules: rules, Nodes: 100_000})
		verdicts[got.Verdict]++
		switch got.Verdict {
		case Won:
			checkWin(t, p, got.Line, rules)
		case Impossible:
			if want, _ := engineVerdict(t, p, rules, 1_000_000); want != Impossible {
				t.Errorf("%v was called impossible, and is %v", p.View(), want)
			}
		case Unknown:
			if want, _ := engineVerdict(t, p, rules, 1000); want != Unknown {
				t.Errorf("%v was not settled, and is %v", p.View(), want)
			}
		}
	}
	if verdicts[Won] < tables/15 || verdicts[Impossible] < tables/15 {
		t.Errorf("too few of one kind: %v", verdicts)
	}
}

func TestProofFindsWins(t *testing.T) {
	t.Parallel()
	p := enginetest.Position(t, "a: [K♠] [3♠] Q♠..7♠", "b: 2♠ A♠ 6♠..4♠", "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠")
	start, rows := openTable(&p)
	verdict, moves := newProof(&start, &rows, engine.Rules{}, &budget{ctx: t.Context(), limit: 1e6}, 1e5).advance(1e6)
	if _, err := replay(p, moves, engine.Rules{}); verdict != Won || err != nil {
		t.Errorf("%v, %v", verdict, err)
	}
}

func TestReplayRefusesBadLines(t *testing.T) {
	t.Parallel()
	p := enginetest.Position(t, "a: K♠..3♠", "b: 2♠", "c: A♠", "runs: ♠ ♠ ♠ ♠ ♠ ♠ ♠")
	for name, moves := range map[string][]move{"illegal": {{2, 0, 1}}, "unfinished": {{1, 0, 1}}} {
		if line, err := replay(p, actions(moves), engine.Rules{}); err == nil {
			t.Errorf("an %s line was accepted as %v", name, line)
		}
	}
}

package chat

import (
	"cmp"
	"slices"
	"sync"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// staged stacks a one-suit pack so that, after that many deals, that many runs
// can be built straight off the table. It returns the line that does so.
func staged(t testing.TB, deals, runs int) (engine.Deal, engine.Line) {
	t.Helper()
	var deal engine.Deal
	var places [engine.Columns][]int // where in the deal each column's cards come from
	for i := range 54 {
		places[i%10] = append(places[i%10], i)
	}
	var line engine.Line
	for i := range 10 * deals {
		if places[i%10] = append(places[i%10], 54+i); i%10 == 0 {
			line = append(line, dealAction)
		}
	}
	take := func(rank engine.Rank, except engine.Column) engine.Column {
		from := (except + 1) % engine.Columns
		for c := range engine.Column(engine.Columns) {
			if c != except && len(places[c]) > len(places[from]) {
				from = c
			}
		}
		last := len(places[from]) - 1
		deal[places[from][last]], places[from] = engine.NewCard(rank, engine.Spades), places[from][:last]
		return from
	}
	for range runs {
		base := take(engine.King, engine.Columns)
		for rank := engine.Queen; rank >= engine.Ace; rank-- {
			line = append(line, engine.Action{Kind: engine.Move, From: take(rank, base), To: base})
		}
	}
	for i, n := 0, 0; i < len(deal); i++ {
		if deal[i] == 0 {
			deal[i], n = engine.NewCard(engine.Rank(n%13+1), engine.Spades), n+1
		}
	}
	_, err := engine.Replay(deal, line)
	must(t, err)
	return deal, line
}

// hopeless stacks a pack in which nothing can ever move: every card that
// shows, now or after a deal, has an odd rank and nothing to go on.
func hopeless() engine.Deal {
	deal, _ := engine.Numbered(engine.Beginner, 1)
	slices.SortStableFunc(deal[:], func(a, b engine.Card) int { return int(a.Rank()%2) - int(b.Rank()%2) })
	// There are 56 odd cards for 60 places. The other four show together with Kings only.
	slices.SortStableFunc(deal[48:], func(a, b engine.Card) int { return cmp.Compare(b.Rank(), a.Rank()) })
	slices.SortStableFunc(deal[:48], func(a, b engine.Card) int { return cmp.Compare(b.Rank(), a.Rank()) })
	return deal
}

func solve(t testing.TB, deal engine.Deal) engine.Line {
	t.Helper()
	found, err := solver.Solve(t.Context(), deal.Position(), solver.Options{})
	if err != nil || found.Verdict != solver.Won {
		t.Fatalf("no win: %v, %v", found.Verdict, err)
	}
	return found.Line
}

// easy returns a Beginner deal by its number, and a line that wins it.
func easy(t testing.TB, number int) (engine.Deal, engine.Line) {
	t.Helper()
	deal, err := engine.Numbered(engine.Beginner, number)
	must(t, err)
	line, known := solved.Load(number)
	if !known {
		line = solve(t, deal)
		solved.Store(number, line)
	}
	return deal, slices.Clone(line.(engine.Line))
}

// solved holds easy's lines by number, since many tests use the same few.
var solved sync.Map

// reach finds a deal and the start of its winning line that leads to a
// position for which wanted holds.
func reach(t testing.TB, wanted func(engine.View) bool) (number int, opening, rest engine.Line) {
	t.Helper()
	for number = 1; number <= 100; number++ {
		deal, line := easy(t, number)
		game := engine.NewGame(deal.Position())
		for i, a := range line {
			if wanted(game.View()) {
				return number, line[:i], line[i:]
			}
			_, err := game.Apply(a, engine.Rules{})
			must(t, err)
		}
	}
	t.Fatal("no such position")
	return 0, nil, nil
}

// plant makes a number stand for stacked cards or, with number 0, puts them in
// the pool for dailies.
func (r *rig) plant(number int, deal engine.Deal, line engine.Line) {
	stored := storage.Deal{Difficulty: deal.Difficulty(), Number: int64(number), Cards: deal.String(), Line: line.String(), Par: line.CardMoves()}
	r.write(func(tx *storage.Tx) error {
		if number == 0 {
			return storagetest.AddSecret(tx, stored)
		}
		return tx.PutDeal(new(stored))
	})
}

// shuffle starts a Random Shuffle at Beginner.
func (p *player) shuffle(number int, more ...discordtest.Arg) *player {
	p.t.Helper()
	return p.winning(number, append(more, discordtest.String("deal", "random"))...)
}

// winning starts a Winning Deal at Beginner.
func (p *player) winning(number int, more ...discordtest.Arg) *player {
	p.t.Helper()
	return p.run("spider new", append(more, discordtest.Int("difficulty", 1), discordtest.Int("number", int64(number)))...)
}

// wins plays a numbered deal to the end, wasting that many moves first.
func (p *player) wins(number, wasted int) *player {
	p.t.Helper()
	_, line := easy(p.t, number)
	return p.winning(number).types(detour(line, wasted).String()).reads("You won")
}

// detour makes a line longer by playing its first card move and undoing it.
func detour(line engine.Line, moves int) engine.Line {
	first := slices.IndexFunc(line, func(a engine.Action) bool { return a.Kind == engine.Move })
	return slices.Concat(line[:first], slices.Repeat(engine.Line{line[first], {Kind: engine.Undo}}, moves/2), line[first:])
}

func (p *player) loses(number int) *player {
	p.t.Helper()
	return p.shuffle(number).types("deal").press("More", "Give up", "Yes, give up").reads("Game over")
}

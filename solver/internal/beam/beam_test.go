package beam

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spiderbot/engine"
)

func opening(t *testing.T, d engine.Difficulty, number int) engine.Position {
	t.Helper()
	deal, err := engine.Numbered(d, number)
	if err != nil {
		t.Fatal(err)
	}
	return deal.Position()
}

// plain weights count little but the pieces, which is enough to win with one suit.
func plain() Weights {
	w := make(Weights, len(factorNames))
	for f, weight := range map[factor]int32{
		onOtherSuit: 150, onBreak: 150, onHidden: 200, onTable: 100, longPiece: -20, moveCost: 50, firstMobility + openJoin: -60,
	} {
		w[f] = [Knots]int32{weight, weight, weight, weight}
	}
	return w
}

func unlimited() bool { return true }

// eachTable calls check at each position of a win, with the beam's table for it.
func eachTable(t *testing.T, w Weights, check func(b *Beam, n node, p engine.Position)) {
	p := opening(t, engine.Intermediate, 1)
	b := &Beam{Start: p.Layout(), Spend: unlimited}
	line := b.Search(Pass{Weights: plain(), Width: 30, Patience: 6})
	b.reset(Pass{Weights: w, Width: 1})
	n := b.entrants[0]
	for _, a := range line {
		check(b, n, p)
		if _, err := p.Apply(a, engine.Rules{}); err != nil {
			t.Fatal(err)
		}
		if a.Kind == engine.DealRow {
			dealt := b.nextStage()
			b.deal(&n, &dealt)
		} else {
			b.play(&n, move{uint8(a.From), uint8(a.To), a.Count})
			n.moves++
		}
		live := []node{n}
		b.compact(live)
		n = live[0]
	}
	if !p.Won() || n.finished != engine.RunsToWin {
		t.Fatalf("%q does not win", line)
	}
}

func TestPiecesAgreeWithTheEngine(t *testing.T) {
	eachTable(t, plain(), func(b *Beam, n node, p engine.Position) {
		fresh := Beam{Start: p.Layout()}
		fresh.reset(b.pass)
		var s survey
		if want := &fresh.entrants[0]; b.key(&n) != fresh.key(want) || b.survey(&n, &s) != fresh.survey(want, &s) {
			t.Fatalf("played to %v, the table is not as when laid out", p.View())
		}
		var listed []engine.Action
		for _, c := range b.candidates(nil, &n, 0, noBar) {
			after := p
			step, err := after.Apply(c.move.action(), engine.Rules{})
			if err != nil {
				t.Fatalf("on %v: %v", p.View(), err)
			}
			listed = append(listed, step.Action)
		}
		for _, a := range p.View().Moves() {
			if !p.View().Columns[a.To].Empty() && !slices.Contains(listed, a) {
				t.Fatalf("%v is not listed on %v", a, p.View())
			}
		}
	})
}

// The tuner's slopes are right only if it sees the factors that the search prices.
func TestAmountsAddUpToTheCost(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), make(Weights, len(factorNames))
	for f := range w {
		for knot := range w[f] {
			w[f][knot] = random.Int32N(200) - 100
		}
	}
	w[crowdMoves] = [Knots]int32{}
	eachTable(t, w, func(b *Beam, n node, p engine.Position) {
		sum := func(isExit bool) (cost int32) {
			for f, amount := range b.amounts(&n, isExit) {
				cost += b.weight[f] * amount
			}
			return cost
		}
		var s survey
		if n.cost = b.survey(&n, &s); sum(false) != n.cost {
			t.Fatalf("%v costs %d, and its factors %d", p.View(), n.cost, sum(false))
		}
		if b.exits, b.exitBar = b.exits[:0], noBar; b.deals > 0 && b.offerExit(&n) && sum(true) != b.exits[0].cost {
			t.Fatalf("%v costs %d as an exit, and its factors %d", p.View(), b.exits[0].cost, sum(true))
		}
	})
}

func TestWinsTeachThatOpenJoinsAreGood(t *testing.T) {
	w := plain()
	w[firstMobility+openJoin] = [Knots]int32{}
	pass, rise := Pass{Weights: w, Width: 30, Patience: 6}, 0.0
	for number := 1; number <= 6; number++ {
		p := opening(t, engine.Intermediate, number)
		b := Beam{Start: p.Layout(), Spend: unlimited}
		line, slope := b.Learn(pass)
		if plain := b.Search(pass); !slices.Equal(line, plain) {
			t.Fatalf("learning found %q, and searching %q", line, plain)
		}
		for _, knot := range slope[firstMobility+openJoin] {
			rise += knot
		}
	}
	if rise <= 0 {
		t.Errorf("the loss would not fall with the weight: its slope is %v", rise)
	}
}

func TestOnlyShorterWinsAreReturned(t *testing.T) {
	p := opening(t, engine.Beginner, 1)
	b := Beam{Start: p.Layout(), Spend: unlimited}
	pass := Pass{Weights: plain(), Width: 20, Patience: 4}
	for tries := 0; ; tries++ {
		line := b.Search(pass)
		if line == nil && tries > 0 {
			return
		}
		if line == nil || tries > 0 && line.CardMoves() >= pass.Under {
			t.Fatalf("wanted under %d moves, got %d", pass.Under, line.CardMoves())
		}
		pass.Under = line.CardMoves()
	}
}

func TestAHurriedPassStillWins(t *testing.T) {
	p, spent := opening(t, engine.Beginner, 1), int64(0)
	b := Beam{Start: p.Layout(), Spend: func() bool { spent++; return true }}
	pass := Pass{Weights: plain(), Width: 160, Patience: 4}
	b.Search(pass)
	usual := spent
	spent, pass.Hurry = 0, usual/4
	if line := b.Search(pass); line == nil || spent > usual/2 {
		t.Errorf("found %q with %d tables, and unhurried it takes %d", line, spent, usual)
	}
}

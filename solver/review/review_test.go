package review

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

var dealRow = engine.Action{Kind: engine.DealRow}

func solve(ctx context.Context, p engine.Position, nodes int64) (solver.Result, error) {
	return solver.Solve(ctx, p, solver.Options{Nodes: nodes})
}

// solved returns a game that has followed the solver to a win.
func solved(t testing.TB, d engine.Difficulty, number int) Game {
	t.Helper()
	deal, _ := engine.Numbered(d, number)
	win, err := solve(t.Context(), deal.Position(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return Game{Deal: deal, Log: win.Line, Par: win.Line}
}

func after(t testing.TB, deal engine.Deal, lines ...engine.Line) *engine.Game {
	t.Helper()
	game := engine.NewGame(deal.Position())
	if _, err := game.Play(slices.Concat(lines...), engine.Rules{}); err != nil {
		t.Fatal(err)
	}
	return game
}

// reviewed analyses a game, and checks by replay every line that the review holds.
func reviewed(t testing.TB, g Game) Review {
	t.Helper()
	r, err := Analyse(t.Context(), g, solve)
	if err != nil {
		t.Fatal(err)
	}
	path := after(t, g.Deal, g.Log).Path()
	if len(r.Par) > 0 && !after(t, g.Deal, r.Par.actions()).Won() {
		t.Error("par does not win")
	}
	if turn := r.Turn; turn != nil && turn.At >= 0 {
		if !after(t, g.Deal, path[:turn.At], turn.Win.actions()).Won() {
			t.Error("the turning point's line does not win")
		}
		if turn.At < len(path) && turn.Win[0] == path[turn.At] {
			t.Error("the winning move is the move played")
		}
	}
	for _, s := range r.Slips {
		game := after(t, g.Deal, path[:s.At], s.Better.actions())
		last, view := game.Last(), game.View()
		joined := last.Count > 0 && len(view.Columns[last.Action.To].Run()) > last.Count && last.Card.Suit() == s.Suit
		if holds := map[Kind]bool{
			MissedRun: last.Completed != 0, MissedCard: last.Turned.Has(s.Column), MissedJoin: joined, OffSuit: joined || last.Completed != 0,
			Circle: after(t, g.Deal, path[:s.At]).Position() == after(t, g.Deal, path[:s.At+s.Moves]).Position(),
		}; !holds[s.Kind] {
			t.Errorf("%+v is not true", s)
		}
	}
	return r
}

// careless plays like a beginner: mostly one of the board's better buttons, and
// a deal when it has run out of ideas.
func careless(deal engine.Deal, opening engine.Line, random *rand.Rand) engine.Line {
	game, _ := engine.Replay(deal, opening)
	seen := map[engine.Position]bool{}
	for idle := 0; !game.Won() && idle < 30; idle++ {
		seen[game.Position()] = true
		view := game.View()
		taps := solver.OneTap(view)
		moves := slices.DeleteFunc(taps.Best[:], func(a engine.Action) bool {
			p := game.Position()
			step, err := p.Apply(a, engine.Rules{})
			return err != nil || seen[p] || step.Count < len(view.Columns[a.From].Run())
		})
		action := dealRow
		if len(moves) > 0 && (idle < 6 || !view.CanDeal(engine.Rules{})) {
			action = moves[random.IntN(len(moves))]
		}
		step, err := game.Apply(action, engine.Rules{})
		if err != nil {
			break
		}
		if step.Turned != 0 || action == dealRow {
			idle = 0
		}
	}
	return game.Log()
}

func TestAWinAtParHasNoSlips(t *testing.T) {
	g := solved(t, engine.Intermediate, 3)
	if r := reviewed(t, g); r.Turn != nil || len(r.Slips) > 0 {
		t.Errorf("the review is %+v", r)
	}
}

func TestGivingUpAWinnableGame(t *testing.T) {
	g := solved(t, engine.Intermediate, 3)
	g.Log, g.Par = g.Log[:40], nil
	if r := reviewed(t, g); r.Turn.At != 40 || r.Turn.Cause != GaveUp || r.Turn.ProvenAt != -1 {
		t.Errorf("the turning point is %+v", r.Turn)
	}
}

// Each opening leaves a game that can be won, until its last move, which is proven to lose.
func TestAPlantedLosingMoveIsTheTurningPoint(t *testing.T) {
	if testing.Short() {
		t.Skip("a long search in one goroutine")
	}
	for number, opening := range map[int]string{
		24: `ch cd ac da ea jh ja ce jc ib id bi deal jg jc jd ic ih ig ai ab aj ga gi ad ag ai dg bj hi hc hb ac da dg dh hd deal
			gj gf bg cb gc dc bd gb bg bj deal ia fe fa ig ic cb hi bh fi cb cb dc ec dc fi fd if deal
			ce cj ca ea ed eb ei hi ha ah eh aj hg hi hc ac ea eh ei ai ge gf ge jg je jg ji ij jd dh ij if fa fg deal cj`,
		27: `eg ig fi ei he fi ei cb ch ce ec ef dj cb ae ic ai ag cb ca dc dj ad ea je deal
			fc gc fj fe bf bc ca bg gj if ic ie fe ih da df af ad ah da dg id ci fc ih bh deal dj hd hj ae ba jb he hc he fe deal
			ab aj ba bc bg jd jb je jg gb deal gb gf fg fb fi bi dg ic cb ca ga if ib ei eg je gb ge gf deal eh eb cb`,
	} {
		deal, line := enginetest.Numbered(t, engine.Advanced, number), enginetest.Line(t, opening)
		turn := reviewed(t, Game{Deal: deal, Log: careless(deal, line, rand.New(rand.NewPCG(1, 2)))}).Turn
		if at := len(line) - 1; turn.At != at || turn.ProvenAt != at+1 {
			t.Errorf("deal %d was lost at %d, and the review says %d, proven at %d", number, at, turn.At, turn.ProvenAt)
		}
	}
}

func TestAPlantedDealOverARunIsASlip(t *testing.T) {
	for number := 1; number < 30; number++ {
		g := solved(t, engine.Intermediate, number)
		for at := range g.Log {
			view := after(t, g.Deal, g.Log[:at]).View()
			if hint, ok := solver.Pressing(view); !ok || hint.Goal != solver.FinishRun || !view.CanDeal(engine.Rules{}) || g.Log[at] == dealRow {
				continue
			}
			g.Log = append(slices.Clone(g.Log[:at]), dealRow)
			if slips := reviewed(t, g).Slips; len(slips) != 1 || slips[0].At != at || slips[0].Kind != MissedRun {
				t.Errorf("a run was passed over at %d, and the slips are %+v", at, slips)
			}
			return
		}
	}
	t.Fatal("found no place to plant it")
}

func TestAPlantedCircleIsASlipAndCostsItsStage(t *testing.T) {
	g := solved(t, engine.Beginner, 1)
	at, circle := backAndForth(t, g)
	g.Log = slices.Concat(g.Log[:at], slices.Repeat(circle, 8), g.Log[at:])
	slips := reviewed(t, g).Slips
	if !slices.ContainsFunc(slips, func(s Slip) bool { return s.Kind == Circle && s.At <= at && s.Moves == 16 }) {
		t.Errorf("sixteen moves were wasted at %d, and the slips are %+v", at, slips)
	}
	own, _ := Trace(g.Deal, g.Log)
	par, _ := Trace(g.Deal, g.Par)
	var sum Stage
	for _, s := range own.Stages(par) {
		sum = Stage{sum.Moves + s.Moves, sum.Par + s.Par}
	}
	if want := g.Par.CardMoves(); sum != (Stage{want + 16, want}) {
		t.Errorf("the stages add up to %+v, with par %d", sum, want)
	}
}

// backAndForth finds two moves that leave a position of the game as it was.
func backAndForth(t testing.TB, g Game) (int, engine.Line) {
	t.Helper()
	for at := range g.Log {
		start := after(t, g.Deal, g.Log[:at]).Position()
		for _, there := range start.View().Moves() {
			p, back := start, engine.Action{Kind: engine.Move, From: there.To, To: there.From}
			_, _ = p.Apply(there, engine.Rules{})
			if _, err := p.Apply(back, engine.Rules{}); err == nil && p == start && there != g.Log[at] {
				return at, engine.Line{there, back}
			}
		}
	}
	t.Fatal("no move can be reversed")
	return 0, nil
}

func TestSlipsDoNotDependOnUnseenCards(t *testing.T) {
	deal, _ := engine.Numbered(engine.Intermediate, 5)
	log := careless(deal, nil, rand.New(rand.NewPCG(5, 5)))
	for after(t, deal, log).View().DealsLeft < 2 {
		log = log[:len(log)-1]
	}
	other := deal
	slices.Reverse(other[engine.Cards-2*engine.Columns:])
	slipsOf := func(deal engine.Deal) []Slip {
		a := analysis{Game: Game{Deal: deal}, path: log}
		if err := a.retrace(); err != nil {
			t.Fatal(err)
		}
		return a.slips()
	}
	if one, two := slipsOf(deal), slipsOf(other); len(one) == 0 || !reflect.DeepEqual(one, two) {
		t.Errorf("the slips are %+v, and with another stock %+v", one, two)
	}
}

func TestACarelessGameGetsATrueReviewThatCanBeStored(t *testing.T) {
	deal, _ := engine.Numbered(engine.Intermediate, 1)
	r := reviewed(t, Game{Deal: deal, Log: careless(deal, nil, rand.New(rand.NewPCG(1, 0)))})
	text, err := json.Marshal(r)
	var back Review
	if err != nil || json.Unmarshal(text, &back) != nil || !reflect.DeepEqual(back.Turn, r.Turn) || len(back.Slips) != len(r.Slips) {
		t.Errorf("%s does not read back: %v", text, err)
	}
}

func TestTraceCountsUndosAndForgetsUndoneDeals(t *testing.T) {
	g := solved(t, engine.Beginner, 1)
	c, err := Trace(g.Deal, slices.Concat(engine.Line{dealRow, {Kind: engine.Undo}}, g.Log))
	end := c.Points[len(c.Points)-1]
	if err != nil || c.Points[0].Distance != 140 || c.Points[1].Dealt || c.Path[1] != 3 || end != (Point{g.Log.CardMoves() + 1, 0, false, true}) {
		t.Errorf("the course starts %+v and ends %+v: %v", c.Points[:3], end, err)
	}
}

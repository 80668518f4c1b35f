package solver

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// hastyPlans is [Plans] on a small budget. That is quick, and makes the
// planner change its mind far more often, which is how a promise gets broken.
func hastyPlans(v engine.View, rules engine.Rules, rest engine.Line) []Plan {
	p, t := plannerFor(&v, rules)
	defer planners.Put(p)
	p.width, p.patience, p.room, p.rivals = 2, 4, 200, 2
	p.ahead.quick.care = care{width: 1, patience: 1, room: 10}
	return p.advise(&t, t.read(rest))
}

// checkPlan plays a plan on the engine, and holds all that it says against what happens.
func checkPlan(t *testing.T, p engine.Position, plan Plan, rules engine.Rules) {
	t.Helper()
	start := p.View()
	var before engine.View
	var step engine.Step
	var landings []Landing
	for _, a := range plan.Line {
		if before = p.View(); step.Turned != 0 {
			t.Fatalf("%+v goes on past a hidden card on %v", plan, start)
		}
		if step = apply(t, &p, a, rules); step.Action != a {
			t.Fatalf("%+v is not in its shortest form on %v", plan, start)
		}
		landings = append(landings, Landing{step.Card, before.Columns[a.To].Top()})
	}
	end, last := p.View(), landings[len(landings)-1]
	joins, there := last.Card.Follows(last.Onto), step.Action.To == plan.Column
	empty := end.EmptyColumns()
	if plan.Goal == DealRow {
		empty &^= step.Completed // No plan can know that a dealt card will finish a run.
	}
	claims := map[string]bool{
		"goal": map[Goal]bool{
			FinishRun:     step.Completed.Has(plan.Column) && step.Card.Suit() == plan.Suit,
			TurnCard:      step.Turned.Has(plan.Column) && start.Columns[plan.Column].Hidden == plan.Hidden,
			EmptyColumn:   end.Columns[plan.Column].Empty() && end.EmptyColumns().Len() > start.EmptyColumns().Len(),
			JoinSuit:      joins && there && last.Onto.Suit() == plan.Suit,
			BuildSequence: !joins && there && last.Onto != 0,
			FillGap:       there && last.Onto == 0 && !start.CanDeal(rules) && end.CanDeal(rules),
			DealRow:       step.Action.Kind == engine.DealRow,
			FreeCard:      step.Action.From == plan.Column && end.Columns[plan.Column].Top() == plan.Freed,
		}[plan.Goal],
		"moves":        plan.Action == plan.Line[0] && plan.Moves == plan.Line.CardMoves(),
		"cards":        plan.Goal == DealRow || plan.First == landings[0] && plan.Last == last,
		"columns":      plan.Empty == empty && plan.Filled == start.EmptyColumns()&^plan.Empty,
		"suit":         !plan.Details.Has(KeepsSuit) || joins,
		"empty column": !plan.Details.Has(LeavesEmpty) || plan.Empty != 0,
		"hidden cards": !plan.Details.Has(HiddenCount) || plan.Goal == TurnCard,
	}
	for claim, holds := range claims {
		if !holds {
			t.Fatalf("%+v is wrong about the %s on %v", plan, claim, start)
		}
	}
}

// checkFirstMoveIsNeeded fails if the rest of a plan turns up its card, or
// finishes its run, just as well without the first move.
func checkFirstMoveIsNeeded(t *testing.T, p engine.Position, plan Plan) {
	t.Helper()
	start := p.View()
	var step engine.Step
	for _, a := range plan.Line[1:] {
		var err error
		if step, err = p.Apply(a, engine.Rules{}); err != nil {
			return
		}
	}
	same := plan.Goal == TurnCard && step.Turned.Has(plan.Column) || plan.Goal == FinishRun && step.Completed.Has(plan.Column)
	if same && step.Card == plan.Last.Card && plan.Moves == 2 {
		t.Fatalf("%+v has no need of its first move on %v", plan, start)
	}
}

// words puts a reason into words, as [Details] says to.
func words(p Plan) string {
	object := map[Goal]fmt.Stringer{FinishRun: p.Suit, JoinSuit: p.Suit, FreeCard: p.Freed}[p.Goal]
	text := fmt.Sprint(p.Moves, p.Goal, object)
	if p.Goal == FillGap {
		text += fmt.Sprint(p.Filled)
	} else if object == nil {
		text += p.Column.String()
	}
	for i, detail := range []string{
		"together", fmt.Sprint(p.Empty), fmt.Sprint(p.Hidden), fmt.Sprint(p.First), fmt.Sprint(p.Action.From, p.Action.To),
	} {
		if p.Details.Has(1 << i) {
			text += ", " + detail
		}
	}
	return text
}

// checkFirstHints follows first hints from p, for so many moves or to the end.
// It plays out every plan on the way, and returns their goals.
func checkFirstHints(t *testing.T, p engine.Position, rules engine.Rules, moves int, advise func(engine.View, engine.Rules, engine.Line) []Plan) (goals []Goal) {
	t.Helper()
	seen := map[engine.Position]bool{}
	var promised engine.Line // what earlier first hints said would come next
	for range moves {
		if seen[p] {
			t.Fatalf("back at %v", p.View())
		}
		seen[p] = true
		plans := advise(p.View(), rules, nil)
		if len(promised) > 0 && (len(plans) == 0 || plans[0].Action != promised[0]) {
			t.Fatalf("%v was promised on %v, and the hints are %+v", promised, p.View(), plans)
		}
		if len(plans) == 0 {
			break
		}
		for i, plan := range plans {
			checkPlan(t, p, plan, rules)
			checkFirstMoveIsNeeded(t, p, plan)
			if i >= mostHints || slices.ContainsFunc(plans[:i], func(o Plan) bool { return o.Action == plan.Action || words(o) == words(plan) }) {
				t.Fatalf("too many hints, or two alike, on %v: %+v", p.View(), plans)
			}
			goals = append(goals, plan.Goal)
		}
		checkCarriedOn(t, p, plans[len(plans)-1], rules, advise)
		line := plans[0].Line
		if n := min(len(line), len(promised)); !slices.Equal(line[:n], promised[:n]) {
			t.Fatalf("%v was promised on %v, and now it is %v", promised, p.View(), line)
		}
		if len(line) > len(promised) {
			promised = line
		}
		apply(t, &p, promised[0], rules)
		promised = promised[1:]
	}
	return goals
}

// checkCarriedOn makes a plan's first move, and expects the rest as the next hint.
func checkCarriedOn(t *testing.T, p engine.Position, plan Plan, rules engine.Rules, advise func(engine.View, engine.Rules, engine.Line) []Plan) {
	t.Helper()
	if plan.Moves < 2 {
		return
	}
	apply(t, &p, plan.Action, rules)
	next := advise(p.View(), rules, plan.Line[1:])
	if len(next) == 0 || !slices.Equal(next[0].Line, plan.Line[1:]) {
		t.Fatalf("%+v is carried on with %+v on %v", plan, next, p.View())
	}
	checkPlan(t, p, next[0], rules)
}

func TestEveryHintKeepsItsPromise(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(9, 9))
	games := enginetest.Sweep(3, 6)
	if testing.Short() {
		games = 1
	}
	var goals []Goal
	for _, d := range engine.Difficulties() {
		for i := range games {
			p := wander(t, numbered(t, d, 1+random.IntN(1000)), random.IntN(20), random)
			goals = append(goals, checkFirstHints(t, p, engine.Rules{UnrestrictedDeal: i%3 == 2}, 1000, hastyPlans)...)
		}
	}
	for goal := range DealRow + 1 {
		if !testing.Short() && !slices.Contains(goals, goal) {
			t.Errorf("none of %d hints had goal %d", len(goals), goal)
		}
	}
}

func TestHintsKeepTheirPromisesOnTheFullBudget(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 3))
	for _, d := range engine.Difficulties() {
		game := wonGame(t, d, 1+random.IntN(1000))
		for range enginetest.Sweep(1, 3) {
			checkFirstHints(t, wander(t, game[random.IntN(len(game))], random.IntN(6), random), engine.Rules{}, enginetest.Sweep(2, 6), Plans)
		}
	}
}

func TestALowerHintIsCarriedOn(t *testing.T) {
	t.Parallel()
	p := numbered(t, engine.Intermediate, 1)
	for _, a := range enginetest.Line(t, "if fb ji ie de ce je he ce bc cj fc je bj fb cf ce jh jf ef ej eh ec jh") {
		apply(t, &p, a, engine.Rules{})
	}
	// Left to itself, the planner would rather take hj back.
	apply(t, &p, action(t, "hj"), engine.Rules{})
	for _, a := range p.View().Moves() {
		after := p
		if step := apply(t, &after, a, engine.Rules{}); step.Turned == 0 {
			continue
		}
		plan := Plans(p.View(), engine.Rules{}, engine.Line{a})[0]
		if checkPlan(t, p, plan, engine.Rules{}); plan.Action != a || plan.Goal != TurnCard {
			t.Errorf("%v is carried on with %+v", a, plan)
		}
		return
	}
	t.Fatalf("no card can be turned up on %v", p.View())
}

func TestPlansIgnoreWhatCannotBePlayed(t *testing.T) {
	t.Parallel()
	v := enginetest.View(t, "a: [x] 7♠", "b: 8♠", "c: [x] 3♦", "d: 4♣", "e:", "rest: K♦", "stock:")
	rests := []engine.Line{{{Kind: engine.Move, From: 40, To: 1}}, {{Kind: engine.Move, From: 1, To: 1}}, {{}}}
	for _, text := range []string{"ac", "ca", "ea", "be", "ae2", "ab cd", "deal", "undo"} {
		rests = append(rests, enginetest.Line(t, text))
	}
	want := Plans(v, engine.Rules{}, nil)
	for _, rest := range rests {
		if got := Plans(v, engine.Rules{}, rest); !reflect.DeepEqual(got, want) {
			t.Errorf("after %v: %+v", rest, got)
		}
	}
}

func TestDetailsTellHintsApart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name string
		rows []string
		want map[string]Details
	}{
		{
			"one suit or two, and few cards hidden or many",
			[]string{"a: [x] 5♥", "b: [x] K♣ 6♥", "c: [x] [x] [x] 9♠", "d: [x] K♣ 10♦"},
			map[string]Details{"ab": KeepsSuit | HiddenCount, "cd": 0},
		},
		{
			"one card and two places",
			[]string{"a: [x] [x] 5♥", "b: [x] K♣ 6♠", "c: [x] K♣ 6♦"},
			map[string]Details{"ab": FirstCards, "ac": FirstCards},
		},
		{
			"twin places",
			[]string{"a: [x] [x] 5♥", "b: [x] K♣ 6♠", "c: [x] Q♣ 6♠"},
			map[string]Details{"ab": FirstCards | FirstRoute, "ac": FirstCards | FirstRoute},
		},
		{
			"an empty column is spent or kept",
			[]string{"a: [x] [x] 5♥", "b: [x] K♣ 6♠", "c:"},
			map[string]Details{"ab": LeavesEmpty, "ac": 0},
		},
	} {
		got := map[string]Details{}
		for _, plan := range Plans(enginetest.View(t, append(c.rows, "rest: K♦", "stock:")...), engine.Rules{}, nil) {
			got[plan.Action.String()] = plan.Details
		}
		for move, want := range c.want {
			if details, ok := got[move]; !ok || details != want {
				t.Errorf("%s: got %v, want %v", c.name, got, c.want)
			}
		}
	}
}

func TestAPlanToDealFillsEveryGap(t *testing.T) {
	t.Parallel()
	plan := Plans(enginetest.View(t, "a: K♠ 9♥ 5♦ 2♣", "i:", "j:", "rest: K♦", "stock:"), engine.Rules{}, nil)[0]
	if plan.Goal != FillGap || plan.Moves != 2 || plan.Filled.Len() != 2 {
		t.Errorf("got %+v", plan)
	}
}

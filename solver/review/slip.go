package review

import (
	"cmp"
	"slices"

	"spiderbot/engine"
	"spiderbot/solver"
)

const (
	mostSlips = 3
	// longestPlan is how far ahead a player is expected to look.
	longestPlan = 3
	// mostSecondOpinions bounds the hints that are worked out for moves out of suit.
	mostSecondOpinions = 12
	shortestCircle     = 3
)

// Kind is a kind of slip.
type Kind string

// The kinds. The first three are deals.
const (
	MissedRun  Kind = "missed-run"  // a run could have been finished first
	MissedCard Kind = "missed-card" // a card could have been turned up first
	MissedJoin Kind = "missed-join" // a suit could have been joined first
	OffSuit    Kind = "off-suit"    // cards went on another suit, while their own was free
	Circle     Kind = "circle"      // some moves only led back to the same table
)

// Slip is a place where the cards in view offered something better.
type Slip struct {
	Kind   Kind          `json:"kind"`
	At     int           `json:"at"`
	Better Line          `json:"better"`          // for a Circle, the action that the player took in the end
	Suit   engine.Suit   `json:"suit"`            // of a MissedRun, a MissedJoin or an OffSuit
	Column engine.Column `json:"column"`          // of a MissedCard
	Moves  int           `json:"moves,omitempty"` // the length of a Circle

	weight int
}

// slips returns the weightiest. A second of one kind teaches less than the first of another.
func (a *analysis) slips() []Slip {
	all := slices.Concat(a.hastyDeals(), a.offSuit(), a.circles())
	// A player who has kept to a winning line has done nothing wrong.
	onPar := sharedPrefix(a.path, a.Par)
	all = slices.DeleteFunc(all, func(s Slip) bool { return s.At < onPar })
	heavier := func(x, y Slip) int { return cmp.Compare(y.weight, x.weight) }
	slices.SortStableFunc(all, heavier)
	earlier := map[Kind]int{}
	for i, s := range all {
		all[i].weight /= 1 + earlier[s.Kind]
		earlier[s.Kind]++
	}
	slices.SortStableFunc(all, heavier)
	var chosen []Slip
	for _, s := range all {
		if len(chosen) < mostSlips && !slices.ContainsFunc(chosen, func(c Slip) bool { return c.At == s.At }) {
			chosen = append(chosen, s)
		}
	}
	slices.SortFunc(chosen, func(x, y Slip) int { return cmp.Compare(x.At, y.At) })
	return chosen
}

// hastyDeals finds the deals that buried a gain, where the hints would not have dealt.
func (a *analysis) hastyDeals() (slips []Slip) {
	for at, action := range a.path {
		if action.Kind != engine.DealRow {
			continue
		}
		view := a.positions[at].View()
		plans := solver.Plans(view, a.Rules, nil)
		if len(plans) == 0 || plans[0].Goal == solver.DealRow {
			continue
		}
		if hint, ok := solver.Pressing(view); ok {
			plans = append(plans, solver.Plan{Hint: hint, Line: engine.Line{hint.Action}})
		}
		var best Slip
		for _, p := range plans {
			s := Slip{At: at, Better: Line(p.Line), Suit: p.Suit, Column: p.Column}
			switch {
			case len(p.Line) > longestPlan:
			case p.Goal == solver.FinishRun:
				s.Kind, s.weight = MissedRun, 100
			case p.Goal == solver.TurnCard:
				s.Kind, s.weight = MissedCard, 70
			case p.Goal == solver.JoinSuit:
				s.Kind, s.weight = MissedJoin, 50
			}
			if s.weight -= 8 * len(p.Line); s.weight > best.weight {
				best = s
			}
		}
		if best.Kind != "" {
			slips = append(slips, best)
		}
	}
	return slips
}

// offSuit finds cards that were put on another suit while their own was free,
// where the hints would have joined them and would not have played that move.
func (a *analysis) offSuit() (slips []Slip) {
	for at, step := range a.steps {
		if step.Action.Kind != engine.Move {
			continue
		}
		view := a.positions[at].View()
		onto := view.Columns[step.Action.To].Top()
		own := slices.IndexFunc(view.Columns[:], func(p engine.Pile) bool { return !p.Empty() && step.Card.Follows(p.Top()) })
		if onto != 0 && !step.Card.Follows(onto) && own >= 0 {
			better := engine.Action{Kind: engine.Move, From: step.Action.From, To: engine.Column(own)}
			joined := step.Count + len(view.Columns[own].Run())
			slips = append(slips, Slip{Kind: OffSuit, At: at, Better: Line{better}, Suit: step.Card.Suit(), weight: 30 + 3*joined})
		}
	}
	slices.SortStableFunc(slips, func(x, y Slip) int { return cmp.Compare(y.weight, x.weight) })
	return slices.DeleteFunc(slips[:min(len(slips), mostSecondOpinions)], func(s Slip) bool {
		plans := solver.Plans(a.positions[s.At].View(), a.Rules, nil)
		hinted := func(action engine.Action) bool {
			return slices.ContainsFunc(plans, func(p solver.Plan) bool { return p.Action == action })
		}
		return !hinted(s.Better[0]) || hinted(a.path[s.At])
	})
}

// circles finds the stretches of moves that end where they began.
func (a *analysis) circles() (slips []Slip) {
	lastAt := map[engine.Position]int{}
	for at, position := range a.positions {
		lastAt[position] = at
	}
	for at := 0; at < len(a.path); at++ {
		back := lastAt[a.positions[at]]
		if moves := back - at; moves >= shortestCircle && back < len(a.path) {
			slips = append(slips, Slip{Kind: Circle, At: at, Better: Line{a.path[back]}, Moves: moves, weight: min(20+5*moves, 95)})
		}
		at = back
	}
	return slips
}

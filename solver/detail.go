package solver

import "spiderbot/engine"

// Details is a set of the facts of a [Plan].
type Details uint8

// The details. A reason should name the goal, the number of moves, and each
// detail that is set. With the goal go the Suit of FinishRun and JoinSuit, the
// Filled columns of FillGap, the Freed card of FreeCard, and otherwise the
// Column. Then no two reasons of a list read the same.
const (
	KeepsSuit   Details = 1 << iota // the last move lands on its own suit, though that is not the goal
	LeavesEmpty                     // the Empty columns stay empty, which another hint spends or the plan borrows
	HiddenCount                     // Hidden is one, or less than in the column of another hint
	FirstCards                      // which card the first move puts on which
	FirstRoute                      // from which column to which it goes, where the cards have twins
)

// Has reports whether the set holds a detail.
func (d Details) Has(detail Details) bool { return d&detail != 0 }

// plan gathers the facts about the moves that a hint promises.
func (t *table) plan(moves []move, hint Hint) Plan {
	plan := Plan{Hint: hint, Line: t.spell(moves), Empty: engine.ColumnSet(t.gaps())}
	if hint.Goal == DealRow {
		plan.Filled, plan.Empty = plan.Empty, 0
		return plan
	}
	last := moves[len(moves)-1]
	before := t.after(moves[:len(moves)-1]...)
	end := before.after(last)
	plan.First, plan.Last = t.cardsOf(moves[0]), before.cardsOf(last)
	plan.Filled, plan.Empty = engine.ColumnSet(t.gaps()&^end.gaps()), engine.ColumnSet(end.gaps())
	switch hint.Goal {
	case TurnCard:
		plan.Hidden = int(t.hidden[hint.Column])
	case FreeCard:
		plan.Freed = end.top[hint.Column]
	}
	return plan
}

func (t *table) cardsOf(m move) Landing {
	return Landing{Card: t.top[m.from] + engine.Card(m.count-1), Onto: t.top[m.to]}
}

// tellApart sets the details of a list: first what speaks for each plan, and
// then as much as it takes to tell it from the rest.
func tellApart(plans []Plan) {
	for i := range plans {
		plans[i].Details = plans[i].merits(plans)
	}
	for _, detail := range [...]Details{FirstCards, FirstRoute} {
		readers := map[reading]int{}
		for i := range plans {
			readers[plans[i].reading()]++
		}
		for i := range plans {
			if readers[plans[i].reading()] > 1 {
				plans[i].Details |= detail
			}
		}
	}
}

// merits returns the details that speak for a plan among the others.
func (p *Plan) merits(list []Plan) (d Details) {
	if (p.Goal == TurnCard || p.Goal == EmptyColumn) && p.Last.Card.Follows(p.Last.Onto) {
		d |= KeepsSuit
	}
	if p.Hidden == 1 {
		d |= HiddenCount
	}
	spares := p.Goal != EmptyColumn && p.Empty != 0 && p.Filled == 0
	for _, other := range list {
		if spares && (other.Empty.Len() < p.Empty.Len() || p.First.Onto == 0) {
			d |= LeavesEmpty
		}
		if p.Goal == TurnCard && p.Hidden < other.Hidden {
			d |= HiddenCount
		}
	}
	return d
}

// reading is what a plan's reason says, with all that it leaves unsaid at zero.
type reading struct {
	Hint
	details Details
	first   Landing
	freed   engine.Card
	columns engine.ColumnSet
}

func (p *Plan) reading() reading {
	r := reading{Hint: Hint{Goal: p.Goal, Moves: p.Moves}, details: p.Details}
	switch p.Goal {
	case FinishRun, JoinSuit:
		r.Suit = p.Suit
	case FillGap:
		r.columns = p.Filled
	case FreeCard:
		r.freed = p.Freed
	default:
		r.Column = p.Column
	}
	if p.Details.Has(LeavesEmpty) {
		r.columns = p.Empty
	}
	if p.Details.Has(FirstCards) {
		r.first = p.First
	}
	if p.Details.Has(FirstRoute) {
		r.Action = p.Action
	}
	return r
}

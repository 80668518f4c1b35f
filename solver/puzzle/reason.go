package puzzle

import (
	"slices"

	"spiderbot/engine"
)

// Purpose is what a move of a solution is for.
type Purpose uint8

// The purposes.
const (
	Finishes  Purpose = iota // the run leaves the table
	Joins                    // two pieces of that run come together
	Empties                  // a later move needs the empty column
	Uncovers                 // a later move takes the Other card, or lands on it
	MakesRoom                // the Other card will land on the cards that move
)

// Reason explains one move of a solution.
type Reason struct {
	Purpose    Purpose
	Card, Onto engine.Card // the highest card that moves, and where it lands: zero for an empty column
	Other      engine.Card
}

// Explain gives a reason for each move of a puzzle's solution. It returns nil
// for a line that does not finish a run with the cards in view.
func Explain(v engine.View, solution engine.Line) []Reason {
	// The cards are followed by their addresses, since each has twins.
	var piles [engine.Columns][]*engine.Card
	for c, pile := range v.Columns {
		v.Columns[c].Cards = slices.Clone(pile.Cards)
		for i := range pile.Cards {
			piles[c] = append(piles[c], &pile.Cards[i])
		}
	}
	type trace struct{ card, onto, bared *engine.Card }
	var traces []trace
	var run []*engine.Card
	for _, a := range solution {
		moving := v.Moving(a)
		if len(moving) == 0 {
			return nil
		}
		stay := len(piles[a.From]) - len(moving)
		traces = append(traces, trace{piles[a.From][stay], last(piles[a.To]), last(piles[a.From][:stay])})
		piles[a.To], piles[a.From] = append(piles[a.To], piles[a.From][stay:]...), piles[a.From][:stay]
		from, to := &v.Columns[a.From], &v.Columns[a.To]
		to.Cards, from.Cards = append(to.Cards, moving...), from.Cards[:stay]
		run = piles[a.To][len(to.Cards)-len(to.Run()):]
	}
	if len(run) != engine.RunLength {
		return nil
	}
	reasons := make([]Reason, len(traces))
	for i, t := range traces {
		r := Reason{Card: *t.card, Onto: value(t.onto)}
		later := solution[i+1:]
		uses := func(c engine.Column) int {
			return slices.IndexFunc(later, func(a engine.Action) bool { return a.From == c || a.To == c })
		}
		lands := slices.IndexFunc(later, func(a engine.Action) bool { return a.To == solution[i].To })
		switch {
		case len(later) == 0:
			r.Purpose = Finishes
		case slices.Contains(run, t.card) && slices.Contains(run, t.onto):
			r.Purpose = Joins
		case uses(solution[i].From) < 0 && lands >= 0:
			r.Purpose, r.Other = MakesRoom, *traces[i+1+lands].card
		case t.bared == nil:
			r.Purpose = Empties
		default:
			r.Purpose, r.Other = Uncovers, *t.bared
		}
		reasons[i] = r
	}
	return reasons
}

func last(pile []*engine.Card) *engine.Card {
	if len(pile) == 0 {
		return nil
	}
	return pile[len(pile)-1]
}

func value(card *engine.Card) engine.Card {
	if card == nil {
		return 0
	}
	return *card
}

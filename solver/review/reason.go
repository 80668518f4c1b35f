package review

import (
	"slices"

	"spiderbot/engine"
)

// Merit is a way in which one plan ends better than another.
type Merit string

// The merits, weightiest first.
const (
	Wins      Merit = "wins"
	PlaysOn   Merit = "plays-on"   // the player stopped, or left no way on that the hints can find
	Runs      Merit = "runs"       // it finishes a run of Suit, which the player did not
	TurnsUp   Merit = "turns-up"   // it turns up a card, and the player did not
	Gaps      Merit = "gaps"       // it leaves Count more columns empty
	Joins     Merit = "joins"      // Count more cards lie on the next card of their suit
	Order     Merit = "order"      // Count fewer cards lie on one that they do not fit
	NearerGap Merit = "nearer-gap" // it turns up a card in a column that has fewer hidden
	NextCards Merit = "next-cards" // none of the above: it is the cards to come that suit it better
)

// Reason says why a plan is better than what was played.
type Reason struct {
	Merit Merit       `json:"merit"`
	Count int         `json:"count,omitempty"`
	Suit  engine.Suit `json:"suit,omitempty"`
}

// reasons compares the ends of two lines from a position. stuck says that the one played left no chance.
func reasons(from engine.Position, better, played engine.Line, stuck bool) (list []Reason) {
	const most = 2
	b, p := tallyAfter(from, better), tallyAfter(from, played)
	if len(b.runs) == engine.RunsToWin {
		return []Reason{{Merit: Wins}}
	}
	add := func(merit Merit, count int, holds bool) {
		if holds && len(list) < most {
			list = append(list, Reason{Merit: merit, Count: count})
		}
	}
	add(PlaysOn, 0, stuck)
	if len(b.runs) > len(p.runs) {
		list = append(list, Reason{Merit: Runs, Suit: extraSuit(b.runs, p.runs)})
	}
	add(TurnsUp, 0, b.dug > 0 && p.dug == 0)
	add(Gaps, b.gaps-p.gaps, b.gaps > p.gaps)
	add(Joins, b.joins-p.joins, b.joins > p.joins && len(b.runs) <= len(p.runs))
	add(Order, p.breaks-b.breaks, b.breaks < p.breaks)
	add(NearerGap, 0, b.dug > 0 && b.dug < p.dug)
	add(NextCards, 0, len(list) == 0)
	return list
}

// extraSuit returns a suit of which the longer of two lists of runs has more.
func extraSuit(more, fewer []engine.Suit) engine.Suit {
	more = slices.Clone(more)
	for _, suit := range fewer {
		if i := slices.Index(more, suit); i >= 0 {
			more = slices.Delete(more, i, i+1)
		}
	}
	return more[0]
}

// tally is what can be counted at the end of a line, whatever its new cards are.
type tally struct {
	runs                []engine.Suit
	gaps, joins, breaks int
	dug                 int // the cards that were hidden in the column where one turned up, or 0
}

func tallyAfter(p engine.Position, line engine.Line) (t tally) {
	before, turned := p.View(), engine.ColumnSet(0)
	for _, a := range line {
		if a.Kind == engine.Move {
			step, _ := p.Apply(a, engine.Rules{}) // Both lines have been played.
			turned |= step.Turned
		}
	}
	for _, c := range turned.List() {
		t.dug = before.Columns[c].Hidden
	}
	v := p.View()
	t.runs, t.gaps, t.joins = v.Runs, v.EmptyColumns().Len(), len(v.Runs)*(engine.RunLength-1)
	for _, pile := range v.Columns {
		for i := 1; i < len(pile.Cards); i++ {
			switch card, under := pile.Cards[i], pile.Cards[i-1]; {
			case card.Follows(under):
				t.joins++
			case card.Rank()+1 != under.Rank():
				t.breaks++
			}
		}
	}
	return t
}

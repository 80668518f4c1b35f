package solver

import (
	"cmp"
	"slices"

	"spiderbot/engine"
)

// Taps holds the moves that get a button of their own.
type Taps struct {
	Best [engine.Columns]engine.Action // each column's best move; the zero Action when it has none
	More []engine.Action               // the next best, at most five, none of them in Best
}

const moreTaps = 5

// OneTap ranks the legal moves without searching, in microseconds: completing a
// run, then joining a suit (the longest run first), then building on another
// suit, then splitting a run to make a longer one, then moving into an empty
// column, and last any other split.
// Every button is a different idea. Empty columns are all alike, so only the
// first is offered, and never to cards that already have a column to themselves.
func OneTap(v engine.View) Taps {
	t := visibleTable(&v)
	var taps Taps
	for _, r := range t.rankedMoves() {
		switch action := t.shortest(r.move); {
		case taps.Best[r.from] == engine.Action{}:
			taps.Best[r.from] = action
		case len(taps.More) < moreTaps:
			taps.More = append(taps.More, action)
		}
	}
	return taps
}

// Pressing returns a same-suit move that would complete a run, turn up a card
// or empty a column, if there is one: what a player would be sorry to deal over.
func Pressing(v engine.View) (Hint, bool) {
	t := visibleTable(&v)
	best := Hint{Goal: JoinSuit}
	for _, r := range t.rankedMoves() {
		if hint := t.describe(r.move); t.joins(r.move) && hint.Goal < best.Goal {
			best = hint
		}
	}
	if best.Goal == JoinSuit {
		return Hint{}, false
	}
	return best, true
}

type rankedMove struct {
	move
	merit int
}

// rankedMoves returns the moves, best first. A run is never split into an empty
// column: its button would read the same as that of the whole run.
func (t *table) rankedMoves() []rankedMove {
	var buffer [columns * (columns - 1)]move
	moves := t.moves(buffer[:0], reach{})
	ranked := make([]rankedMove, len(moves))
	for i, m := range moves {
		ranked[i] = rankedMove{m, t.merit(m)}
	}
	slices.SortStableFunc(ranked, func(a, b rankedMove) int { return cmp.Compare(b.merit, a.merit) })
	return ranked
}

func (t *table) merit(m move) int {
	whole, below := m.count == t.run[m.from], t.under(m.from, m.count)
	uncovers := 0
	if below == faceDown || below == 0 {
		uncovers = 1
	}
	switch {
	case t.completes(m):
		return 700
	case whole && t.joins(m):
		return 600 + 2*int(m.count+t.run[m.to]) + uncovers
	case whole && t.top[m.to] != 0:
		return 500 + 20*uncovers - int(t.run[m.to])
	case whole:
		return 330 + t.gapMerit(m)
	case t.joins(m) && m.count+t.run[m.to] > t.run[m.from]:
		return 470 + int(m.count+t.run[m.to])
	case t.joins(m):
		return 310 + int(m.count+t.run[m.to])
	}
	return 310
}

// gapMerit says, from 0 to 130, what moving a whole run off a card and into an
// empty column achieves. The points follow how often the solver's wins make each
// kind of move.
func (t *table) gapMerit(m move) int {
	head := t.head(m.from)
	bared, run := t.runAt(m.from, t.size(m.from)-m.count)
	var moves, takes, elsewhere int // fits: of the bared run, on the bared card, and of the moved run
	for c := range uint8(columns) {
		if c != m.from && t.top[c] != 0 {
			moves = max(moves, fit(bared+engine.Card(run-1), t.top[c]))
			takes = max(takes, fit(t.head(c), bared))
			elsewhere = max(elsewhere, fit(head, t.top[c]))
		}
	}
	merit := 45 + [...]int{0, 6, 25}[moves] + [...]int{0, 8, 50}[takes] - [...]int{0, 8, 30}[elsewhere]
	switch {
	case bared == faceDown:
		merit += 30
	case fit(head, bared) > 0:
		merit -= 10
	}
	if head.Rank() == engine.King {
		merit += 7
	}
	return merit
}

// fit is 2 if a card goes on another in its own suit, 1 in another suit, or 0.
func fit(card, onto engine.Card) int {
	switch {
	case card.Follows(onto):
		return 2
	case card.Rank()+1 == onto.Rank():
		return 1
	}
	return 0
}

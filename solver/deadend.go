package solver

import (
	"sync"

	"spiderbot/engine"
)

const deadEndTables = 1000 // the budget of [BackAndForth]

// rambler holds the buffers of [BackAndForth], which runs on every press.
type rambler struct {
	queue    []table
	seen     keySet
	moveList []move
}

var ramblers = sync.Pool{New: func() any { return new(rambler) }}

// BackAndForth reports whether only going back and forth is left: cards can
// move, but no series of moves turns up a card, finishes a run or leads to a
// deal. True is a proof, from the visible cards alone, that the game cannot be
// won without undo. Where the moves reach over a thousand tables it says false.
func BackAndForth(v engine.View, rules engine.Rules) bool {
	start := visibleTable(&v)
	if start.deals > 0 && !start.starved(rules) {
		return false // Ten cards can always be spread over ten columns.
	}
	r := ramblers.Get().(*rambler)
	defer ramblers.Put(r)
	r.seen.reset(deadEndTables)
	r.seen.add(start.key(false))
	r.queue = append(r.queue[:0], start)
	for i := 0; i < len(r.queue); i++ {
		t := r.queue[i]
		r.moveList = t.moves(r.moveList[:0], reach{split: engine.RunLength})
		for _, m := range r.moveList {
			if t.completes(m) || t.under(m.from, m.count) == faceDown || len(r.queue) == deadEndTables {
				return false
			}
			if after := t.after(m); r.seen.add(after.key(false)) {
				r.queue = append(r.queue, after)
			}
		}
	}
	return len(v.Moves()) > 0
}

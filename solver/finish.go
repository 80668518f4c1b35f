package solver

import (
	"context"
	"sync"

	"spiderbot/engine"
	"spiderbot/solver/internal/beam"
)

const (
	joinTables  = 4000 // the budget of the search for a win by joins alone
	finishWidth = 24
	finishNodes = 4000
	finishMoves = 80 // the longest win that counts as short
)

// finisher holds the buffers of [Finish], which runs on every tap of an endgame.
type finisher struct {
	beam   beam.Beam
	budget budget
	seen   keySet
	line   []move
}

var finishers = sync.Pool{New: func() any { return new(finisher) }}

// Finish returns a short win, replayed on the engine, once no card is hidden
// and the stock is empty. Otherwise, or if it finds none within a few
// milliseconds' work, it returns nil. joinsOnly reports that every move puts a
// whole run on the next card of its suit. Such a line is preferred, and no win
// is shorter.
func Finish(v engine.View) (line engine.Line, joinsOnly bool) {
	if _, hidden := v.Count(); hidden > 0 || v.DealsLeft > 0 || v.Won() {
		return nil, false
	}
	position, err := engine.Layout{View: v}.Position()
	if err != nil {
		return nil, false
	}
	f := finishers.Get().(*finisher)
	defer finishers.Put(f)
	start := visibleTable(&v)
	moves := f.search(&start)
	if moves == nil {
		return nil, false
	}
	if line, err = replay(position, actions(moves), engine.Rules{}); err != nil {
		return nil, false
	}
	return line, int32(len(moves)) == start.movesNeeded()
}

// search returns a win from a table with no hidden card and no stock, or nil.
func (f *finisher) search(start *table) []move {
	f.budget = budget{ctx: context.Background(), limit: joinTables}
	f.seen.reset(joinTables)
	f.line = f.line[:0]
	if f.join(start) {
		return f.line
	}
	f.budget.limit += finishNodes
	f.beam.Spend = f.budget.spend
	f.beam.Start = engine.Layout{View: engine.View{Runs: make([]engine.Suit, start.finished)}}
	for c := range uint8(columns) {
		f.beam.Start.Columns[c].Cards = start.column(c)
	}
	var moves []move
	for _, a := range f.beam.Search(beam.Pass{Weights: fourSuits(), Width: finishWidth, Patience: 4, Under: finishMoves + 1}) {
		moves = append(moves, move{uint8(a.From), uint8(a.To), a.Count})
	}
	return moves
}

// join searches depth first for a win by joins alone, and leaves it in line.
func (f *finisher) join(t *table) bool {
	if t.won() {
		return true
	}
	for from := range uint8(columns) {
		for to := range uint8(columns) {
			m := move{from, to, t.run[from]}
			if m.count == 0 || !t.joins(m) {
				continue
			}
			if !f.budget.spend() {
				return false
			}
			after := *t
			after.play(m)
			f.line = append(f.line, m)
			if f.seen.add(after.key(false)) && f.join(&after) {
				return true
			}
			f.line = f.line[:len(f.line)-1]
		}
	}
	return false
}

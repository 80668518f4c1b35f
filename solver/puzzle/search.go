package puzzle

import (
	"context"
	"slices"

	"spiderbot/engine"
)

const (
	// mostTables bounds the time and memory spent on one position. One that needs
	// more is passed over, so no puzzle rests on a search that was cut short.
	mostTables = 5000
	pauseEvery = 32 // tables, each with all its moves
)

// choice is the moves that a line may use.
type choice uint8

const (
	anyMove   choice = iota
	inView           // only the last may turn up a card
	onlyJoins        // each puts a whole run on its own suit
)

// search is a depth-first search from one position, deepened a move at a time.
type search struct {
	table
	ctx     context.Context
	pause   func()
	scratch pieces
	failed  map[key]int // the most moves with which a table has been tried
	tables  int
	cutOff  bool // it ran out of tables or was cancelled, and its failures prove nothing
}

func newSearch(ctx context.Context, p engine.Position, pause func()) *search {
	return &search{table: tableOf(p), ctx: ctx, pause: pause, failed: map[key]int{}}
}

// shortest returns a line that finishes a run, if the least number of moves for
// that is in the range, and if some line of that length needs no hidden card.
func (s *search) shortest(fewest, most int) engine.Line {
	for moves := max(fewest-1, 1); moves <= most; moves++ {
		found := s.finish(moves, anyMove) != nil
		switch {
		case s.cutOff, found && moves < fewest:
			return nil
		case found:
			clear(s.failed)
			line := s.finish(moves, inView)
			slices.Reverse(line)
			return line
		}
	}
	return nil
}

// finish returns, last move first, a line that finishes a run within that many
// moves, or nil.
func (s *search) finish(moves int, allowed choice) engine.Line {
	if moves == 0 || !s.mayFinish(moves, &s.scratch) || !s.enter(moves) {
		return nil
	}
	for _, m := range s.moves() {
		if allowed == onlyJoins && !s.joins(m) {
			continue
		}
		var line engine.Line
		turned, finished := s.play(m)
		if !finished && (allowed != inView || !turned) {
			line = s.finish(moves-1, allowed)
		}
		if s.takeBack(m, turned); finished || line != nil {
			return append(line, m.action())
		}
	}
	return nil
}

// enter reports whether the table is still to be tried with that many moves, and may be.
func (s *search) enter(moves int) bool {
	k := s.key()
	if s.cutOff || s.failed[k] >= moves {
		return false
	}
	s.failed[k] = moves
	if s.tables++; s.tables%pauseEvery == 0 {
		if s.pause != nil {
			s.pause()
		}
		s.cutOff = s.tables >= mostTables || s.ctx.Err() != nil
	}
	return true
}

// joinsSuffice reports whether a run might be finished in that many moves only
// by putting whole runs on their own suit. Those are the board's blue buttons,
// so this holds whatever order the buttons come in.
func (s *search) joinsSuffice(moves int) bool {
	clear(s.failed)
	return s.finish(moves, onlyJoins) != nil || s.cutOff
}

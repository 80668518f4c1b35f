package solver

import (
	"slices"

	"spiderbot/engine"
)

const shortcutTables = 3000 // the budget of one search for a shorter way

// Shorter returns fewer card moves that lead from v to the very table that line does,
// and reports whether it found any. Only the last move of line may turn up a card,
// and then the last of the result does so too. No move at all may be needed.
func Shorter(v engine.View, line engine.Line) (engine.Line, bool) {
	start := visibleTable(&v)
	s := shortener{goal: start, budget: shortcutTables}
	for _, a := range line {
		m, ok := s.goal.resolve(a)
		if !ok || s.goal.hasTurned() {
			return nil, false
		}
		s.note(&s.goal, m, 1)
		s.goal.play(m)
	}
	for length := s.missing; length < len(line) && s.budget > 0; length++ {
		s.seen.reset(shortcutTables)
		if s.search(&start, length) {
			return start.spell(s.line), true
		}
	}
	if s.goal.won() {
		win, _ := Finish(v)
		return win, win != nil && len(win) < len(line)
	}
	return nil, false
}

// shortener searches depth first for a way to a goal, one move deeper each time.
//
// A move changes what one card lies on. So the way takes at least a move for each
// pair of a card and its support that the goal has, and the present table lacks.
type shortener struct {
	goal    table
	wanted  [64][64 + columns]int16 // by card and support: how many more such pairs the goal has
	missing int                     // the sum of those above zero
	line    []move
	moves   []move // a stack of the moves still to try, at every depth
	seen    keySet
	budget  int
}

// note counts a move as one that is still to be made (1), or as made (-1).
func (s *shortener) note(t *table, m move, sign int16) {
	card := t.cardsOf(m).Card
	if card.Rank() == engine.King {
		return // It may leave with its run, wherever it lies.
	}
	s.want(card, support(t.under(m.from, m.count), m.from), -sign)
	s.want(card, support(t.top[m.to], m.to), sign)
}

func (s *shortener) want(card engine.Card, support uint8, change int16) {
	n := &s.wanted[card][support]
	s.missing += int(max(*n+change, 0) - max(*n, 0))
	*n += change
}

// support numbers what a card lies on: a face-up card, or else its column.
func support(under engine.Card, column uint8) uint8 {
	if under == 0 || under == faceDown {
		return 64 + column
	}
	return uint8(under)
}

// search looks for a way from t of at most that many moves, and leaves it in line.
func (s *shortener) search(t *table, left int) bool {
	if t.edge == s.goal.edge && t.hidden == s.goal.hidden && slices.Equal(t.cards[:t.edge[columns]], s.goal.cards[:t.edge[columns]]) {
		return true
	}
	if left == 0 || t.hasTurned() || s.budget == 0 || !s.seen.add(t.key(true)+uint64(left)) {
		return false
	}
	s.budget--
	first := len(s.moves)
	s.moves = t.moves(s.moves, reach{anyGap: true, split: engine.RunLength})
	for _, m := range s.moves[first:] {
		if s.note(t, m, -1); s.missing < left {
			after := t.after(m)
			if s.line = append(s.line, m); s.search(&after, left-1) {
				return true
			}
			s.line = s.line[:len(s.line)-1]
		}
		s.note(t, m, 1)
	}
	s.moves = s.moves[:first]
	return false
}

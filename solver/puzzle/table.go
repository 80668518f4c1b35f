package puzzle

import "spiderbot/engine"

// table is the columns of a position, hidden cards included, in a form in which
// a move is quick to make and to take back.
type table struct {
	cards        [engine.Columns][engine.TallestColumn]engine.Card
	size, hidden [engine.Columns]int
}

// move takes count cards from one column to another.
type move struct{ from, to, count int }

func (m move) action() engine.Action {
	return engine.Action{Kind: engine.Move, From: engine.Column(m.from), To: engine.Column(m.to), Count: uint8(m.count)}
}

func tableOf(p engine.Position) (t table) {
	layout := p.Layout()
	for c, pile := range layout.Columns {
		t.hidden[c] = copy(t.cards[c][:], layout.Hidden[c])
		t.size[c] = t.hidden[c] + copy(t.cards[c][t.hidden[c]:], pile.Cards)
	}
	return t
}

// card returns the nth card of a column, counting the exposed one as the first.
func (t *table) card(c, n int) engine.Card { return t.cards[c][t.size[c]-n] }

// runBelow returns the length of the run that would be exposed if the column
// held only its first end cards. A hidden card is a run by itself.
func (t *table) runBelow(c, end int) int {
	start := end - 1
	for start > t.hidden[c] && t.cards[c][start].Follows(t.cards[c][start-1]) {
		start--
	}
	return end - start
}

// run returns how many cards of a column can move together.
func (t *table) run(c int) int {
	if t.size[c] == 0 {
		return 0
	}
	return t.runBelow(c, t.size[c])
}

// moves lists the legal moves, but for those that only change which columns are
// the empty ones: all empty columns are alike.
func (t *table) moves() []move {
	var moves []move
	for from := range engine.Columns {
		run, gapTried := t.run(from), false
		for to := 0; to < engine.Columns && run > 0; to++ {
			switch {
			case to == from:
			case t.size[to] > 0:
				if count := int(t.card(to, 1).Rank()) - int(t.card(from, 1).Rank()); count >= 1 && count <= run {
					moves = append(moves, move{from, to, count})
				}
			case !gapTried:
				gapTried = true
				for count := min(run, t.size[from]-1); count > 0; count-- {
					moves = append(moves, move{from, to, count})
				}
			}
		}
	}
	return moves
}

// joins reports whether a move puts a whole run on the next card of its suit.
func (t *table) joins(m move) bool {
	return t.size[m.to] > 0 && m.count == t.run(m.from) && t.card(m.from, m.count).Follows(t.card(m.to, 1))
}

func (t *table) shift(from, to, count int) {
	copy(t.cards[to][t.size[to]:], t.cards[from][t.size[from]-count:t.size[from]])
	t.size[from] -= count
	t.size[to] += count
}

// play makes a move. A finished run stays where it is.
func (t *table) play(m move) (turned, finished bool) {
	t.shift(m.from, m.to, m.count)
	if turned = t.size[m.from] > 0 && t.size[m.from] == t.hidden[m.from]; turned {
		t.hidden[m.from]--
	}
	return turned, t.run(m.to) == engine.RunLength
}

func (t *table) takeBack(m move, turned bool) {
	if turned {
		t.hidden[m.from]++
	}
	t.shift(m.to, m.from, m.count)
}

// key tells apart the tables that can be reached from one position. It is not a
// hash, since a collision would spoil a proof.
type key [engine.Cards + 2*engine.Columns]byte

func (t *table) key() (k key) {
	n := 0
	for c := range engine.Columns {
		k[n], k[n+1] = byte(t.hidden[c]), byte(t.size[c])
		n += 2
		for _, card := range t.cards[c][t.hidden[c]:t.size[c]] {
			k[n] = byte(card)
			n++
		}
	}
	return k
}

package solver

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"spiderbot/engine"
)

const (
	columns = engine.Columns

	// faceDown stands for a card that is not known. Its rank fits on nothing
	// and takes nothing.
	faceDown engine.Card = 15
)

// table is a position packed for searching: a fifth of the size of an
// [engine.Position], with what move generation asks for kept up to date. The
// stock is held apart, since all the tables of a search share it.
type table struct {
	cards    [engine.Cards]engine.Card // the columns end to end, each from its deepest card
	hash     [columns]uint32
	edge     [columns + 1]uint8 // column c is cards[edge[c]:edge[c+1]]
	top      [columns]engine.Card
	run      [columns]uint8 // cards that can move together
	pieces   [columns]uint8 // face-up same-suit runs, single cards included
	hidden   [columns]uint8
	deals    uint8
	finished uint8
}

// row is one deal.
type row [columns]engine.Card

// stock holds the rows to come, indexed by the number of deals left.
type stock [engine.Deals + 1]row

// move takes count cards from one column to another. The zero value is a deal.
type move struct{ from, to, count uint8 }

func (m move) isDeal() bool { return m.count == 0 }

func (m move) action() engine.Action {
	if m.isDeal() {
		return engine.Action{Kind: engine.DealRow}
	}
	return engine.Action{Kind: engine.Move, From: engine.Column(m.from), To: engine.Column(m.to), Count: m.count}
}

func actions(moves []move) engine.Line {
	line := make(engine.Line, len(moves))
	for i, m := range moves {
		line[i] = m.action()
	}
	return line
}

// shortest returns a card move in the engine's shortest form.
func (t *table) shortest(m move) engine.Action {
	action := m.action()
	if t.top[m.to] != 0 || m.count == t.run[m.from] {
		action.Count = 0
	}
	return action
}

// openTable packs a position with its hidden cards.
func openTable(p *engine.Position) (table, stock) {
	layout := p.Layout()
	t := table{deals: uint8(layout.DealsLeft), finished: uint8(len(layout.Runs))}
	for c, pile := range layout.Columns {
		t.lay(uint8(c), append(layout.Hidden[c], pile.Cards...), pile.Hidden)
	}
	var rows stock
	for i := range layout.DealsLeft {
		copy(rows[layout.DealsLeft-i][:], layout.Stock[i*columns:])
	}
	return t, rows
}

// visibleTable packs a view, with faceDown for each hidden card.
func visibleTable(v *engine.View) table {
	t := table{deals: uint8(v.DealsLeft), finished: uint8(len(v.Runs))}
	var buffer [engine.TallestColumn]engine.Card
	for c, pile := range v.Columns {
		cards := buffer[:0]
		for range pile.Hidden {
			cards = append(cards, faceDown)
		}
		t.lay(uint8(c), append(cards, pile.Cards...), pile.Hidden)
	}
	return t
}

// lay fills a column of a new table. Columns must be laid from left to right.
func (t *table) lay(c uint8, cards []engine.Card, hidden int) {
	t.edge[c+1] = t.edge[c] + uint8(copy(t.cards[t.edge[c]:], cards))
	t.hidden[c] = uint8(hidden)
	t.hash[c] = uint32(hidden) * hiddenKey
	for i, card := range cards {
		t.hash[c] += runKey(card, uint8(i+1), 1)
		if i == hidden || i > hidden && !card.Follows(cards[i-1]) {
			t.pieces[c]++
		}
	}
	t.top[c], t.run[c] = t.runAt(c, t.size(c))
}

func (t *table) size(c uint8) uint8 { return t.edge[c+1] - t.edge[c] }

func (t *table) column(c uint8) []engine.Card { return t.cards[t.edge[c]:t.edge[c+1]] }

// head returns the highest card of the column's movable run, or zero.
func (t *table) head(c uint8) engine.Card { return t.top[c] + engine.Card(max(t.run[c], 1)-1) }

// runAt returns the exposed card and the length of the movable run that the
// column would have if it were cut down to size cards.
func (t *table) runAt(c, size uint8) (top engine.Card, run uint8) {
	if size == 0 {
		return 0, 0
	}
	last, floor := t.edge[c]+size-1, t.edge[c]+t.hidden[c]
	first := last
	for first > floor && t.cards[first].Follows(t.cards[first-1]) {
		first--
	}
	return t.cards[last], last - first + 1
}

// under returns what lies beneath the column's last count cards: a face-up
// card, faceDown, or zero for the table.
func (t *table) under(c, count uint8) engine.Card {
	switch t.size(c) - count {
	case 0:
		return 0
	case t.hidden[c]:
		return faceDown
	}
	return t.cards[t.edge[c+1]-count-1]
}

func (t *table) won() bool { return t.finished == engine.RunsToWin }

// gaps returns the empty columns, a bit for each.
func (t *table) gaps() uint16 {
	// Adding 127 sets the top bit of each byte that holds a card, and the
	// multiplication gathers those eight bits.
	const ones = 0x0101_0101_0101_0101
	tops := &t.top
	word := uint64(tops[0]) | uint64(tops[1])<<8 | uint64(tops[2])<<16 | uint64(tops[3])<<24 |
		uint64(tops[4])<<32 | uint64(tops[5])<<40 | uint64(tops[6])<<48 | uint64(tops[7])<<56
	empty := ^(word + 127*ones) >> 7 & ones
	return uint16(empty*0x0102_0408_1020_4080>>56) | uint16(one(tops[8] == 0))<<8 | uint16(one(tops[9] == 0))<<9
}

func (t *table) canDeal(rules engine.Rules) bool {
	return t.deals > 0 && (rules.UnrestrictedDeal || t.gaps() == 0)
}

// starved reports whether too few cards are left ever to deal again.
func (t *table) starved(rules engine.Rules) bool {
	return t.edge[columns] < columns && t.deals > 0 && !rules.UnrestrictedDeal
}

// movesNeeded is a lower bound on the card moves to a win: a move joins at most
// two pieces into one.
func (t *table) movesNeeded() int32 { return max(t.pieceCount()-engine.RunsToWin, 0) }

// pieceCount counts same-suit runs, finished ones included, and hidden cards.
func (t *table) pieceCount() int32 {
	pieces := int32(t.finished)
	for c := range t.pieces {
		pieces += int32(t.pieces[c] + t.hidden[c])
	}
	return pieces
}

func (t *table) hiddenCards() int {
	// The multiplication adds eight bytes at once.
	return int(binary.LittleEndian.Uint64(t.hidden[:])*0x0101_0101_0101_0101>>56) + int(t.hidden[8]) + int(t.hidden[9])
}

// joins reports whether the move lands on the next card of its own suit.
func (t *table) joins(m move) bool { return t.top[m.from]+engine.Card(m.count) == t.top[m.to] }

// completes reports whether the move finishes a run.
func (t *table) completes(m move) bool {
	return m.count+t.run[m.to] == engine.RunLength && t.joins(m)
}

// play makes a legal card move.
func (t *table) play(m move) {
	top, n := t.top[m.from], m.count
	end, landing := t.edge[m.from+1], t.edge[m.to+1]
	t.hash[m.from] -= runKey(top, t.size(m.from), n)
	t.hash[m.to] += runKey(top, t.size(m.to)+n, n)
	if m.from < m.to {
		copy(t.cards[end-n:], t.cards[end:landing])
		for c := m.from + 1; c <= m.to; c++ {
			t.edge[c] -= n
		}
	} else {
		copy(t.cards[landing+n:], t.cards[landing:end-n])
		for c := m.to + 1; c <= m.from; c++ {
			t.edge[c] += n
		}
	}
	for i, last := uint8(0), t.edge[m.to+1]-1; i < n; i++ {
		t.cards[last-i] = top + engine.Card(i)
	}
	t.cover(m.to, top, n)
	t.uncover(m.from, n)
	t.collect(m.from)
	t.collect(m.to)
}

// deal puts the next row on the columns.
func (t *table) deal(rows *stock) {
	next := &rows[t.deals]
	t.deals--
	for c := uint8(columns); c > 0; c-- {
		start, end := t.edge[c-1], t.edge[c]
		copy(t.cards[start+c-1:], t.cards[start:end])
		t.cards[end+c-1] = next[c-1]
		t.edge[c] += c
	}
	for c := range uint8(columns) {
		t.hash[c] += runKey(next[c], t.size(c), 1)
		t.cover(c, next[c], 1)
		t.collect(c)
	}
}

// cover notes that a run of n cards ending in top has arrived on the column.
func (t *table) cover(c uint8, top engine.Card, n uint8) {
	if top+engine.Card(n) != t.top[c] {
		t.run[c] = 0
		t.pieces[c]++
	}
	t.top[c] = top
	t.run[c] += n
}

// uncover notes that n cards have left the column, and turns up a card.
func (t *table) uncover(c, n uint8) {
	size := t.size(c)
	switch {
	case n < t.run[c]:
	case size > 0 && size == t.hidden[c]:
		t.hidden[c]--
		t.hash[c] -= hiddenKey
	default:
		t.pieces[c]--
	}
	t.top[c], t.run[c] = t.runAt(c, size)
}

// collect takes a finished run off the column.
func (t *table) collect(c uint8) {
	if t.run[c] == engine.RunLength {
		t.removeRun(c)
	}
}

func (t *table) removeRun(c uint8) {
	const n = engine.RunLength
	t.hash[c] -= runKey(t.top[c], t.size(c), n)
	copy(t.cards[t.edge[c+1]-n:], t.cards[t.edge[c+1]:])
	for i := c + 1; i <= columns; i++ {
		t.edge[i] -= n
	}
	t.uncover(c, n)
	t.finished++
}

// reach says which of the moves into empty columns to generate. Those are most
// of the legal moves whenever there are any, and most of them are useless.
type reach struct {
	anyGap bool  // into each empty column, as the stock tells them apart; else the first
	split  uint8 // the most cards to split off a run
}

// moves appends the card moves to list, grouped by source.
func (t *table) moves(list []move, r reach) []move {
	var byRank [16]uint16
	var ranks uint16
	for c, top := range t.top {
		byRank[top&15] |= 1 << c
		ranks |= 1 << (top & 15)
	}
	gaps := byRank[0]
	if !r.anyGap {
		gaps &= -gaps
	}
	for from := range uint8(columns) {
		run, low := t.run[from], uint8(t.top[from]&15)
		for fits := ranks >> (low + 1) & (1<<run - 1); fits != 0; fits &= fits - 1 {
			count := uint8(bits.TrailingZeros16(fits)) + 1
			for to := byRank[(low+count)&15]; to != 0; to &= to - 1 {
				list = append(list, move{from, uint8(bits.TrailingZeros16(to)), count})
			}
		}
		for rest := gaps; rest != 0 && run > 0; rest &= rest - 1 {
			to := uint8(bits.TrailingZeros16(rest))
			if r.anyGap || run < t.size(from) {
				list = append(list, move{from, to, run})
			}
			for count := min(run-1, r.split); count > 0; count-- {
				list = append(list, move{from, to, count})
			}
		}
	}
	return list
}

// key hashes the table. Unless ordered, tables that differ only in the order of
// their columns get the same key.
func (t *table) key(ordered bool) uint64 {
	var key, salt, step uint64
	if ordered {
		step = 1 << 32
	}
	for _, h := range &t.hash {
		high, low := bits.Mul64((uint64(h)|salt)^0xa0761d6478bd642f, (uint64(h)|salt)^0xe7037ed1a0b428db)
		key += high ^ low
		salt += step
	}
	return key
}

const hiddenKey = 0x9e3779b1

// runKeys holds a random number for each card at each height, summed along
// descending runs so that a run of any length is hashed by one subtraction.
var runKeys = func() (keys [128][64]uint32) {
	random := rand.NewPCG(1, 2)
	for height := 1; height < len(keys); height++ {
		for card := range len(keys[height]) - 1 {
			keys[height][card] = keys[height-1][card+1] + uint32(random.Uint64())
		}
	}
	return keys
}()

// runKey hashes a run of n cards whose last card is top, at that height.
func runKey(top engine.Card, height, n uint8) uint32 {
	return runKeys[height&127][top&63] - runKeys[(height-n)&127][(uint8(top)+n)&63]
}

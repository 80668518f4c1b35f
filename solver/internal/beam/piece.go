package beam

import (
	"math/bits"
	"slices"

	"spiderbot/engine"
)

// piece is a run of one suit with a link to what lies beneath, and so stands for
// a whole column. Pieces never change, and tables share them: a move makes one
// or two, and all that is known of the rest of their columns comes with the link.
type piece struct {
	hash  uint64
	cards cardSet // of the whole column
	below int32   // the column once this piece has left it, with any face-down card turned up
	stack int32   // the cost of the column's pieces
	cost  int32   // and of the column as a whole

	// Of this piece and the two beneath it, or zero: the top, and the head's parent.
	tops, wants [3]engine.Card

	length, depth, column uint8
	breaks                uint8 // the column's loose pieces

	// Each of these is 0 or 1.
	onHidden uint8
	loose    uint8 // it does not lie on a face-up card that it fits
	hasKing  uint8
	clears   uint8 // see rowFactors
}

// node is a table: a piece for each column.
type node struct {
	columns  [columns]int32
	cost     int32
	bias     int32 // its crowding less its digging, which the guesses at its moves inherit
	step     int32 // its last step in the trail
	moves    int16
	finished int16
}

// forest holds the pieces of a search, priced for the current stage. The first
// ten are the empty columns, and a piece always comes after the one beneath it.
type forest struct {
	prices
	pieces []piece
	moved  []int32
}

// plant starts afresh with the table of a layout.
func (f *forest) plant(l *engine.Layout) node {
	f.pieces = append(f.pieces[:0], make([]piece, columns)...)
	f.reprice()
	n := node{step: noStep, finished: int16(len(l.Runs))}
	for c, pile := range l.Columns {
		column := int32(c)
		for i, card := range slices.Concat(l.Hidden[c], pile.Cards) {
			if i > 0 && i <= pile.Hidden {
				column = f.add(column, card, 1, 1)
			} else {
				column = f.put(column, card, 1)
			}
		}
		n.columns[c] = column
	}
	return n
}

// reprice brings every piece up to date with the prices.
func (f *forest) reprice() {
	for c := range columns {
		p := &f.pieces[c]
		*p = piece{below: int32(c), column: uint8(c), clears: one(f.nextTakes.has(f.next[c])), hash: 0x9e3779b97f4a7c15}
		p.cost = f.nextRow[c].of(p)
		if f.deals > 0 { // Only the stock tells columns apart.
			p.hash *= uint64(2*c + 1)
		}
	}
	for i := columns; i < len(f.pieces); i++ {
		p := &f.pieces[i]
		f.build(p, &f.pieces[p.below], p.tops[0])
	}
}

func (f *forest) add(below int32, top engine.Card, length, onHidden uint8) int32 {
	f.pieces = append(f.pieces, piece{below: below, length: length, onHidden: onHidden})
	at := len(f.pieces) - 1
	f.build(&f.pieces[at], &f.pieces[below], top)
	return int32(at)
}

// build works out the rest of a piece from its length and what it lies on.
func (f *forest) build(p, below *piece, top engine.Card) {
	want, c := top+engine.Card(p.length), below.column&15
	head := want - 1
	isKing := one(head.Rank() == engine.King)
	p.tops[0], p.tops[1], p.tops[2] = top, below.tops[0], below.tops[1]
	p.wants[0], p.wants[1], p.wants[2] = want, below.wants[0], below.wants[1]
	p.column, p.depth = c, below.depth+1
	p.cards = below.cards | (only(want) - only(top))
	p.loose = p.onHidden | one(below.tops[0].Rank() != want.Rank())
	p.breaks = below.breaks + p.loose
	p.hasKing = below.hasKing | isKing
	p.clears = below.clears & uint8(f.nextTakes.count(head))
	high, low := bits.Mul64(below.hash^uint64(top)<<8^uint64(p.length)<<1^uint64(p.onHidden), 0xa0761d6478bd642f)
	p.hash = high ^ low
	p.stack = below.stack + f.lying[p.onHidden&1][below.tops[0]&15][head&15] + f.run[top&63][p.length&15] +
		f.overParent*below.cards.count(want) + f.overTwin*below.cards.count(head) + f.kingDepth*int32(isKing*below.depth)
	p.cost = p.stack + f.depth[c][p.hasKing&1][min(p.depth, deepest)] + f.nextRow[c].of(p)
}

// put returns the column after a run has landed on it.
func (f *forest) put(column int32, top engine.Card, length uint8) int32 {
	if p := &f.pieces[column]; top+engine.Card(length) == p.tops[0] {
		return f.add(p.below, top, p.length+length, p.onHidden)
	}
	return f.add(column, top, length, 0)
}

// take returns the column after count cards have left it.
func (f *forest) take(column int32, count uint8) int32 {
	p := &f.pieces[column]
	if count == p.length {
		return p.below
	}
	return f.add(p.below, p.tops[0]+engine.Card(count), p.length-count, p.onHidden)
}

// play makes a legal card move.
func (f *forest) play(n *node, m move) {
	from := n.columns[m.from]
	f.settle(n, m.to, f.put(n.columns[m.to], f.pieces[from].tops[0], m.count))
	f.settle(n, m.from, f.take(from, m.count))
}

func (f *forest) deal(n *node, r *row) {
	for c := range uint8(columns) {
		f.settle(n, c, f.put(n.columns[c], r[c], 1))
	}
}

// settle gives a table its new column, less a finished run.
func (f *forest) settle(n *node, c uint8, column int32) {
	if p := &f.pieces[column]; p.length == engine.RunLength {
		column = p.below
		n.finished++
	}
	n.columns[c] = column
}

func (f *forest) key(n *node) (key uint64) {
	for _, column := range &n.columns {
		key += f.pieces[column].hash
	}
	return key
}

// compact drops the pieces that no live node uses.
func (f *forest) compact(live ...[]node) {
	// moved[i] is first whether piece i is wanted, then where it went.
	f.moved = emptied(f.moved, cap(f.pieces))[:len(f.pieces)]
	clear(f.moved)
	for _, nodes := range live {
		for i := range nodes {
			for _, at := range &nodes[i].columns {
				for ; f.moved[at] == 0; at = f.pieces[at].below {
					f.moved[at] = 1
				}
			}
		}
	}
	kept := int32(0)
	for i := range f.pieces {
		if i < columns || f.moved[i] != 0 {
			f.moved[i], f.pieces[kept] = kept, f.pieces[i]
			f.pieces[kept].below = f.moved[f.pieces[kept].below]
			kept++
		}
	}
	f.pieces = f.pieces[:kept]
	for _, nodes := range live {
		for i := range nodes {
			for c, at := range &nodes[i].columns {
				nodes[i].columns[c] = f.moved[at]
			}
		}
	}
}

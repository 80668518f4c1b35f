package grade

import "spiderbot/engine"

// column is a column of the table, with the length of its run kept at hand.
type column struct {
	cards             [engine.TallestColumn]engine.Card
	size, hidden, run uint8
}

// fromTop returns the highest of the last n cards.
func (c *column) fromTop(n uint8) engine.Card { return c.cards[c.size-n] }

// table plays by the standard rules, several times as fast as the engine, since it
// checks nothing and keeps the columns that end in each rank at hand.
type table struct {
	columns          [engine.Columns]column
	endingIn         [engine.King + 2]engine.ColumnSet // by rank; the empty columns are at zero
	stock            []engine.Card
	turned, finished int
}

func newTable(deal engine.Deal) table {
	opening := deal.Position()
	layout := opening.Layout()
	t := table{stock: layout.Stock}
	for i, pile := range layout.Columns {
		c := &t.columns[i]
		c.size = uint8(copy(c.cards[:], append(layout.Hidden[i], pile.Cards...)))
		c.hidden = uint8(pile.Hidden)
		t.settle(engine.Column(i))
	}
	return t
}

func (t *table) empty() engine.ColumnSet { return t.endingIn[0] }

func (t *table) move(m move) {
	from, to := &t.columns[m.from], &t.columns[m.to]
	t.unlist(m.from)
	t.unlist(m.to)
	to.size += uint8(copy(to.cards[to.size:], from.cards[from.size-m.count:from.size]))
	from.size -= m.count
	t.settle(m.from)
	t.settle(m.to)
}

func (t *table) deal() {
	for i := range engine.Column(engine.Columns) {
		t.unlist(i)
		c := &t.columns[i]
		c.cards[c.size] = t.stock[i]
		c.size++
		t.settle(i)
	}
	t.stock = t.stock[engine.Columns:]
}

// unlist takes a column that is about to change out of endingIn.
func (t *table) unlist(i engine.Column) {
	var rank engine.Rank
	if c := &t.columns[i]; c.size > 0 {
		rank = c.fromTop(1).Rank()
	}
	t.endingIn[rank] &^= 1 << i
}

// settle turns up an uncovered card, takes a finished run off, and lists the column again.
func (t *table) settle(i engine.Column) {
	c := &t.columns[i]
	if c.size == 0 {
		c.run, t.endingIn[0] = 0, t.empty().With(i)
		return
	}
	if c.hidden == c.size {
		c.hidden--
		t.turned++
	}
	c.run = 1
	for c.run < c.size-c.hidden && c.fromTop(c.run).Follows(c.fromTop(c.run+1)) {
		c.run++
	}
	if c.run == engine.RunLength {
		c.size -= c.run
		t.finished++
		t.settle(i)
		return
	}
	t.endingIn[c.fromTop(1).Rank()] |= 1 << i
}

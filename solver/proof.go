package solver

import (
	"math"
	"slices"

	"spiderbot/engine"
)

// fingerprint names a table exactly, by the numbers of its columns. The
// finished runs follow from the rest.
type fingerprint struct {
	columns [columns]uint16
	deals   uint8
}

// proof visits every table that legal moves can reach. It compares tables
// exactly, never by hash, so running out of them proves that there is no win.
// It can be paused and taken up again.
type proof struct {
	rules  engine.Rules
	rows   *stock
	budget *budget
	room   int // the most tables to hold

	cards   int               // on the table, in the stock and in finished runs
	numbers map[string]uint16 // a column is its count of hidden cards, then its cards
	columns []string
	seen    map[fingerprint]struct{}
	queue   []fingerprint // in step with trail, which has the way to each
	trail   trail
	done    int
	full    bool
}

func newProof(start *table, rows *stock, rules engine.Rules, b *budget, room int) *proof {
	p := &proof{
		rules: rules, rows: rows, budget: b, room: room,
		cards:   int(start.edge[columns]) + columns*int(start.deals) + engine.RunLength*int(start.finished),
		numbers: map[string]uint16{}, seen: map[fingerprint]struct{}{},
	}
	p.visit(start, p.fingerprint(start), noStep, move{})
	return p
}

// advance looks at about n more tables. It returns Won with a line, Impossible,
// or Unknown.
func (p *proof) advance(n int64) (Verdict, engine.Line) {
	var moves []move
	for stop := p.budget.spent + n; p.done < len(p.queue); p.done++ {
		if p.full || p.budget.spent >= stop {
			return Unknown, nil
		}
		before := p.queue[p.done]
		t := p.table(before)
		if t.starved(p.rules) {
			continue
		}
		// With no stock, one empty column is as good as another.
		moves = t.moves(moves[:0], reach{anyGap: t.deals > 0, split: engine.RunLength})
		if t.canDeal(p.rules) {
			moves = append(moves, move{})
		}
		for _, m := range moves {
			if !p.budget.spend() {
				return Unknown, nil
			}
			after, id := t, before
			if m.isDeal() {
				after.deal(p.rows)
				id = p.fingerprint(&after)
			} else {
				after.play(m)
				id.columns[m.from], id.columns[m.to] = p.number(&after, m.from), p.number(&after, m.to)
			}
			if after.won() {
				return Won, actions(append(p.trail.line(int32(p.done))[1:], m))
			}
			p.visit(&after, id, int32(p.done), m)
		}
	}
	if p.full {
		return Unknown, nil
	}
	return Impossible, nil
}

func (p *proof) visit(t *table, id fingerprint, before int32, m move) {
	key := id
	if t.deals == 0 {
		slices.Sort(key.columns[:])
	}
	if _, ok := p.seen[key]; ok {
		return
	}
	if len(p.queue) == p.room {
		p.full = true
		return
	}
	p.seen[key] = struct{}{}
	p.queue = append(p.queue, id)
	p.trail.add(before, m)
}

func (p *proof) fingerprint(t *table) fingerprint {
	id := fingerprint{deals: t.deals}
	for c := range uint8(columns) {
		id.columns[c] = p.number(t, c)
	}
	return id
}

// number returns the column's number, giving it one if it is new.
func (p *proof) number(t *table, c uint8) uint16 {
	var buffer [engine.Cards + 1]byte
	text := append(buffer[:0], t.hidden[c])
	for _, card := range t.column(c) {
		text = append(text, byte(card))
	}
	n, ok := p.numbers[string(text)]
	switch {
	case ok:
	case len(p.columns) > math.MaxUint16:
		p.full = true
	default:
		n = uint16(len(p.columns))
		p.columns = append(p.columns, string(text))
		p.numbers[p.columns[n]] = n
	}
	return n
}

func (p *proof) table(id fingerprint) table {
	t := table{deals: id.deals}
	var buffer [engine.Cards]engine.Card
	for c, n := range id.columns {
		text, cards := p.columns[n], buffer[:0]
		for i := 1; i < len(text); i++ {
			cards = append(cards, engine.Card(text[i]))
		}
		t.lay(uint8(c), cards, int(text[0]))
	}
	t.finished = uint8((p.cards - int(t.edge[columns]) - columns*int(t.deals)) / engine.RunLength)
	return t
}

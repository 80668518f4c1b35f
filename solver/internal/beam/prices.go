package beam

import "spiderbot/engine"

// prices holds what things cost in one stage, worked out beforehand so that the
// search only looks them up. Sizes are powers of two, which spares bounds checks.
type prices struct {
	stage
	weight []int32

	lying [2][16][16]int32          // by whether the card beneath is face down, its rank, and the head's
	run   [64][16]int32             // by top and length
	depth [16][2][deepest + 1]int32 // by column, whether it holds a King, and depth

	overParent, overTwin, kingDepth, finishedRun int32

	nextRow, dealRow [16]rowPrices // by column
	mobility         mobility
}

// rowPrices is the price of one set of [rowFactors] in one column.
type rowPrices struct {
	top, second, want [64]int32 // by the top, the second piece's top, and the head's parent
	clears, shallow   int32
}

func (r *rowPrices) of(p *piece) int32 {
	return r.top[p.tops[0]&63] + r.second[p.tops[1]&63] + r.want[p.wants[0]&63] +
		r.clears*int32(p.clears) + r.shallow*int32(one(p.depth <= 1))
}

func (p *prices) setPrices(w Weights, rows []row, cards pack) {
	p.stage = newStage(rows, cards)
	p.weight = p.weight[:0]
	for f := range w {
		p.weight = append(p.weight, w.at(factor(f), p.deals))
	}
	for i := range p.mobility {
		p.mobility[i] = p.of(firstMobility + factor(i))
	}
	p.overParent, p.overTwin, p.kingDepth, p.finishedRun = p.of(overParent), p.of(overTwin), p.of(kingDepth)/4, p.of(finishedRun)

	t := &tally{weight: p.weight}
	for yes := range 2 {
		for below := range king + 1 {
			for head := 1; head <= king; head++ {
				lying(t, yes == 1, below, head)
				p.lying[yes][below][head] = t.take()
			}
		}
		for c := range columns {
			for depth := range deepest + 1 {
				p.stage.depth(t, c, yes == 1, depth)
				p.depth[c][yes][depth] = t.take()
			}
		}
	}
	for top, copies := range cards {
		for length := 1; copies > 0 && top&15+length-1 <= king; length++ {
			p.stage.run(t, engine.Card(top), length)
			p.run[top][length] = t.take()
		}
	}
	for c := range columns {
		p.nextRow[c], p.dealRow[c] = p.priceRow(&nextRow, c), p.priceRow(&dealRow, c)
	}
}

func (p *prices) priceRow(f *rowFactors, c int) (r rowPrices) {
	if p.deals == 0 {
		return r
	}
	t := &tally{weight: p.weight}
	for card := range engine.Card(len(r.top)) {
		p.rowOnTop(t, f, c, card)
		r.top[card] = t.take()
		p.rowOnSecond(t, f, c, card)
		r.second[card] = t.take()
		p.rowBrings(t, f, c, card)
		r.want[card] = t.take()
	}
	r.clears, r.shallow = p.of(f.clears), p.of(f.shallow)
	return r
}

// of returns the price of a whole amount of a factor.
func (p *prices) of(f factor) int32 { return p.weight[f] * whole }

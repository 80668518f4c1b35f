package solver

import "spiderbot/engine"

// quickCare is for the plans that follow a drawn card. A wider scout ranks the
// plans before the card hardly better.
var quickCare = care{width: 2, patience: 12, margin: 150, room: 1000, charge: 10}

// lookahead tries out the end of a plan. It draws the cards that may come next,
// plays on quickly, and takes the mean of the network's chances there. That
// corrects what the network overlooks, such as which new cards would really help.
//
// The draws depend only on which cards are unseen. So they give no hidden card
// away, and every plan up to the next new card is tried on the same draws.
type lookahead struct {
	quick  *planner
	unseen unseen
	rounds [][]draw
	tried  map[uint64][]chance // the result of each round, by the table's key
}

// see sets the lookahead up for the view that p has been shown, of which t is the table.
func (l *lookahead) see(p *planner, v *engine.View, t *table) {
	if l.quick == nil {
		l.quick, l.tried = new(planner), map[uint64][]chance{}
	}
	q := l.quick
	q.rules, q.level, q.care = p.rules, p.level, quickCare
	q.judge.use(p.network)
	q.guide.use(p.network, p.level)
	l.unseen.count(t, v.Runs, p.level)
	l.rounds = l.rounds[:0]
	clear(l.tried)
}

// canTry reports whether new cards follow the end of a plan, and can be drawn. It
// leaves out a last deal with no card hidden, where each draw is a whole game to solve.
func (l *lookahead) canTry(end *table) bool {
	return len(l.unseen.cards) > 0 && (end.hasTurned() || end.deals > 1 || end.deals == 1 && end.hiddenCards() > 0)
}

// try returns the mean chance of winning from the end of a plan, over so many
// rounds of draws.
func (l *lookahead) try(end *table, rounds int) chance {
	key := end.key(true)
	results := l.tried[key]
	for round := len(results); round < rounds; round++ {
		if round == len(l.rounds) {
			l.rounds = append(l.rounds, l.unseen.draws(round))
		}
		total := 0
		for _, d := range l.rounds[round] {
			total += d.weight * int(l.playOut(*end, d.cards))
		}
		results = append(results, chance(total/len(l.unseen.cards)))
	}
	l.tried[key] = results
	var total chance
	for _, result := range results[:rounds] {
		total += result
	}
	return total / chance(rounds)
}

// blend returns the worth that so many rounds find, mixed with the network's own,
// which counts for trust rounds.
func (l *lookahead) blend(end *table, rounds int, worth, trust int32) int32 {
	return (l.try(end, rounds).worth()*int32(rounds) + worth*trust) / (int32(rounds) + trust)
}

// playOut returns the chance of winning from t with one draw. It plays one plan,
// or three after the last deal, where a game is decided card by card.
func (l *lookahead) playOut(t table, cards []engine.Card) (c chance) {
	plans := 1
	if t.deals == 0 {
		plans = 3
	}
	for range plans {
		if cards = t.reveal(cards); t.open() {
			return certain * chance(one(t.won() || l.quick.solve(&t) != nil))
		}
		if c = l.quick.playOn(&t); c == 0 || c > certain*998/1000 {
			break
		}
	}
	return c
}

// playOn plays the best plan that a scout finds on t, and returns the chance of
// winning at its end.
func (p *planner) playOn(t *table) chance {
	p.scout(t)
	end, ok := p.bestEnding()
	if !ok {
		return 0
	}
	*t = p.spots[end.spot].table
	return p.chanceOn(t)
}

// chanceOn returns the network's chance of winning from the end of one of the
// latest search's plans. If the plan is to deal, it first fills the gaps of t.
func (p *planner) chanceOn(t *table) chance {
	switch {
	case t.won():
		return certain
	case p.ends(t):
		return chanceAt(p.judge.worth(t, false))
	case t.deals == 0:
		return 0
	}
	p.fillGaps(t)
	return chanceAt(p.judge.worth(t, true))
}

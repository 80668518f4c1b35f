package solver

import (
	_ "embed" // for the weights
	"sync"

	"spiderbot/solver/internal/tuning"
)

// The network learnt from quick games, and to prefer short wins, so its own chances
// are lower than those of real hints. For each [occasion], this
// file has a factor for its log odds and an amount to add, both in thousandths.
//
//go:embed weights/odds.txt
var oddsFile string

var oddsWeights = sync.OnceValue(func() tuning.Weights { return tuning.MustParse(oddsFile) })

// corrected turns a worth into the chance that first hints win. It is never 0 or 1.
func corrected(row tuning.Row, worth int32) float64 {
	worth = int32(row.Values[0])*worth/unity + int32(row.Values[1])
	return float64(chanceAt(min(max(worth, -surest), surest))) / float64(certain)
}

// chanceAfter returns the [Choice.Chance] of a line from t. One that brings no new card, and does not win, has none.
func (p *planner) chanceAfter(t *table, line []move) float64 {
	moves := cardMoves(line)
	end := t.after(moves...)
	switch {
	case end.won():
		return 1
	case end.starved(p.rules), !end.hasTurned() && len(moves) == len(line):
		return 0
	}
	return corrected(oddsWeights().Rows[occasion(p.level, int(end.deals), !end.hasTurned())], p.estimate(&end))
}

// estimate returns the log odds of winning from the end of a plan, before they are
// corrected. It blends the network's opinion with a lookahead.
func (p *planner) estimate(end *table) int32 {
	rounds, trust := 2*turnRounds, int32(1)
	if !end.hasTurned() {
		rounds, trust = dealRounds, dealTrust
	}
	p.judge.census = takeCensus(end, p.level)
	worth := p.judge.worth(end, !end.hasTurned())
	if !p.ahead.canTry(end) {
		return worth
	}
	return p.ahead.blend(end, rounds, worth, trust)
}

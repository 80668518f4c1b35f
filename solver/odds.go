package solver

import (
	"cmp"
	_ "embed" // for the weights
	"slices"
	"sync"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

// The network learnt from quick games, and to prefer short wins, so its own chances
// are lower than those of real hints. For each level and number of deals left, this
// file has a factor for its log odds and an amount to add, both in thousandths.
//
//go:embed weights/odds.txt
var oddsFile string

var oddsWeights = sync.OnceValue(func() tuning.Weights { return tuning.MustParse(oddsFile) })

// oddsRow returns the number of a stage's row in that file.
func oddsRow(level int, deals uint8) int { return level*(engine.Deals+1) + int(deals) }

// corrected turns the network's worth into the chance that first hints win.
func corrected(row tuning.Row, worth int32) float64 {
	return float64(chanceAt(int32(row.Values[0])*worth/unity+int32(row.Values[1]))) / float64(certain)
}

// Choice is a way to play up to the next new card.
type Choice struct {
	Line   engine.Line // its last action turns up a card or deals
	Chance float64     // as from [Chance]
}

// Choices returns the best few ways to reach the next new card, likeliest to win
// first, or none if it finds none. It asks the network alone and draws no unseen
// cards. So it is several times quicker than [Plans], which may choose another.
func Choices(v engine.View, rules engine.Rules) (choices []Choice) {
	p, t := plannerFor(&v, rules)
	defer planners.Put(p)
	if t.open() {
		return nil
	}
	p.scout(&t)
	endings := p.endings(true)
	slices.SortFunc(endings, ending.compare)
	if len(endings) == 0 || t.deals == 0 && !p.spots[endings[0].spot].hasTurned() {
		return nil
	}
	for _, r := range p.rivalsOf(endings) {
		choices = append(choices, Choice{t.spell(r.line), corrected(oddsWeights().Rows[oddsRow(p.level, t.deals)], r.worth)})
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	return choices
}

// Chance estimates how likely first hints are to win after a line has been played
// from v, before the cards that it brings are seen. It reports false unless the
// line is legal and its last action, and no other, turns up a card or deals.
func Chance(v engine.View, rules engine.Rules, line engine.Line) (float64, bool) {
	p, t := plannerFor(&v, rules)
	defer planners.Put(p)
	p.judge.census = takeCensus(&t, p.level)
	dealing := len(line) > 0 && line[len(line)-1].Kind == engine.DealRow
	for _, a := range line[:len(line)-int(one(dealing))] {
		m, ok := t.resolve(a)
		if !ok || t.hasTurned() {
			return 0, false
		}
		t.play(m)
	}
	if dealing == t.hasTurned() || dealing && !t.canDeal(rules) {
		return 0, false
	}
	return corrected(oddsWeights().Rows[oddsRow(p.level, t.deals)], p.judge.worth(&t, dealing)), true
}

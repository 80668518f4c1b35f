package solver

import (
	"context"
	"math"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

// Each table of a scout's best plan had rivals: the others at its effort or, for
// the last, the other endings. A good guide would have told it from them. So the
// loss is how unlikely the guide makes that choice, taking a table's odds to grow
// by a factor of e for every guideTemperature of promise.
const guideTemperature = 100

// guideCare is wide, so that the plans to learn from owe little to the guide.
var guideCare = care{width: 24, patience: 26, margin: 600, room: 20_000, charge: 10}

// guideSubject lets the tuner fit the guides to the plans that the network likes best.
func guideSubject(suits ...engine.Difficulty) tuning.Subject {
	s := hintSubject(hastyCare, suits...)
	s.Study = nil
	s.Slope = func(ctx context.Context, w tuning.Weights, position engine.Position) ([]float64, tuning.Outcome, error) {
		s := new(slopes)
		var loss, choices float64
		outcome, err := rehearse(ctx, networkOf(w), position, func(p *planner, t *table) []move {
			p.care = guideCare
			p.scout(t)
			end, ok := p.bestEnding()
			if last := p.spots[end.spot].table; !ok || p.chanceOn(&last) > certain*97/100 {
				return nil // The rest of such a game is slow, and teaches little.
			}
			for i := end.spot; i != 0; i = p.spots[i].before {
				loss, choices = loss+s.addChoice(p, &p.spots[i]), choices+1
			}
			return p.line(end.spot)
		})
		outcome.Loss = loss / max(choices, 1)
		return s.flat(), outcome, err
	}
	return s
}

// addChoice takes in a spot of the best plan, and returns the loss.
func (s *slopes) addChoice(p *planner, chosen *spot) float64 {
	promise := func(t *spot) float64 {
		return float64(p.guide.promise(&t.table)-p.charge*t.effort/10) / guideTemperature
	}
	var rivals []*spot
	var odds []float64
	total, base, ends := 0.0, promise(chosen), p.ends(&chosen.table)
	for i := range p.spots {
		if r := &p.spots[i]; (ends || r.effort == chosen.effort) && p.ends(&r.table) == ends {
			rivals, odds = append(rivals, r), append(odds, math.Exp(min(promise(r)-base, 50)))
			total += odds[len(odds)-1]
		}
	}
	// Leaving out the unlikely rivals saves most of the time.
	const unlikely = 0.002
	var counted float64
	for i, r := range rivals {
		if share := odds[i] / total; share > unlikely && r != chosen {
			s.addPromise(p, &r.table, float32(share))
			counted += share
		}
	}
	s.addPromise(p, &chosen.table, -float32(counted))
	return math.Log(total)
}

// addPromise takes in so much of the slope of a table's promise.
func (s *slopes) addPromise(p *planner, t *table, share float32) {
	var o openings
	_, situation := p.guide.look(t, &o)
	for kind, count := range o {
		s.openings[situation][kind][units+p.level] += share * float32(count)
	}
	facts := append(make([]feature, 0, 256), t.gapFact(), t.finishedFact())
	var unused outline
	for c := range uint8(columns) {
		facts = t.columnFacts(facts, c, &unused)
	}
	for _, f := range facts {
		s.inputs[f][units+p.level] += share
	}
}

package solver

import (
	"testing"

	"spiderbot/engine"
)

func TestAStepDownTheGuidesSlopeLowersItsLoss(t *testing.T) {
	t.Parallel()
	position := numbered(t, engine.Intermediate, 2)
	view, n := position.View(), *hintNetwork()
	p := &planner{network: &n}
	start := p.see(&view)
	p.scout(&start)
	end, _ := p.bestEnding()
	s := new(slopes)
	before := s.addChoice(p, &p.spots[end.spot])
	for f := range n.guides[p.level].byFact {
		n.guides[p.level].byFact[f] -= int32(20 * s.inputs[f][units+p.level])
	}
	p.guide.use(&n, p.level)
	if after := s.addChoice(p, &p.spots[end.spot]); after >= before {
		t.Errorf("the loss went from %g to %g", before, after)
	}
}

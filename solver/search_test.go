package solver

import (
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestADiggingPassWins(t *testing.T) {
	t.Parallel()
	p := numbered(t, engine.Advanced, 1)
	s := trialSearch(t.Context(), &p)
	pass := s.diggingPass(len(firstPasses))
	pass.Width = 60
	if _, err := replay(p, s.beam.Search(pass), engine.Rules{}); err != nil {
		t.Error(err)
	}
}

// The other passes do not win these deals with twice the tables.
func TestBestWinsDealsThatNeedDigging(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	t.Parallel()
	for _, number := range []int{6003303, 6007390} {
		p := numbered(t, engine.Advanced, number)
		s := newSearch(&p, engine.Rules{}, &budget{ctx: t.Context(), limit: bestNodes / 2})
		s.limits = bestLimits
		verdict, line := s.firstWin()
		if _, err := replay(p, line, engine.Rules{}); verdict != Won || err != nil {
			t.Errorf("deal %d: %v, %v", number, verdict, err)
		}
	}
}

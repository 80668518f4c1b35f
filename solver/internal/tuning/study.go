package tuning

import (
	"math/rand/v2"

	"spiderbot/engine"
)

// Studying a game costs far less than playing one, so each is studied many times.
const (
	remembered = 60_000 // the latest games that a training keeps
	studied    = 3      // how many of them a round studies, for each that it plays
	firstStudy = 200    // how many it takes to begin; fewer would be learnt by heart
)

// record is a game as it is saved.
type record struct {
	Deal int
	Line string
}

func (t *Training) remember(numbers []int, outcomes []Outcome) {
	for i, o := range outcomes {
		t.Played = append(t.Played, record{numbers[i], o.Line})
	}
	t.Played = t.Played[max(len(t.Played)-remembered, 0):]
}

// study returns the slope over some of the remembered games, drawn at random.
func (t *Training) study(w Weights) ([][]float64, error) {
	if len(t.Played) < firstStudy {
		return nil, nil
	}
	random := rand.New(rand.NewPCG(^t.plan.Seed, uint64(t.Round)))
	games := make([]Game, studied*t.plan.Batch)
	for i := range games {
		r := t.Played[random.IntN(len(t.Played))]
		var err error
		if games[i].Start, err = t.subject.deal(r.Deal); err != nil {
			return nil, err
		}
		if r.Line == "" {
			continue
		}
		if games[i].Line, err = engine.ParseLine(r.Line); err != nil {
			return nil, err
		}
	}
	slope, err := t.subject.Study(w, games)
	return [][]float64{slope}, err
}

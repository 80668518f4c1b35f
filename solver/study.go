package solver

import (
	"math"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

const (
	moveDiscount = 0.9997 // what each move leaves of the worth of a win
	consolation  = 0.03   // the worth of a loss in which every card was turned up
	hindsight    = 0.5    // λ: how much a guess learns from those after the next

	// The pull on each weight, for each game. Without it the weights of rare facts
	// drift, and the planner, which takes the best of many tables, finds every error.
	sharedPull = 0.002
	ownPull    = 0.01
)

// guess is what the network made of a table on which a game took a chance.
type guess struct {
	facts    []feature
	active   [units]int32
	level    int
	deals    uint8
	occasion int
	worth    int32
	chance   float64
	moves    int // played so far
}

func (j *judge) guess(t *table, level int, dealing bool, moves int) guess {
	j.census = takeCensus(t, level)
	worth := j.worth(t, dealing)
	g := guess{
		facts: append(make([]feature, 0, 256), j.facts...), active: j.active, occasion: occasion(level, int(t.deals), dealing),
		level: level, deals: t.deals, worth: worth, chance: chanceOf(worth), moves: moves,
	}
	var unused outline
	for c := range uint8(columns) {
		g.facts = t.columnFacts(g.facts, c, &unused)
	}
	return g
}

// chanceOf is [chanceAt] for training, which needs it smooth.
func chanceOf(worth int32) float64 { return 1 / (1 + math.Exp(-float64(worth)/unity)) }

// review replays a game. It returns the guess at each turned card and each deal,
// and last the result.
func (j *judge) review(game tuning.Game) (guesses []guess, err error) {
	position := game.Start
	view := position.View()
	t, moves := visibleTable(&view), 0
	for _, a := range game.Line {
		step, err := position.Apply(a, engine.Rules{})
		if err != nil {
			return nil, err
		}
		if a.Kind == engine.Move {
			t.play(move{uint8(a.From), uint8(a.To), uint8(step.Count)})
			moves++
		}
		if a.Kind == engine.DealRow || step.Turned != 0 {
			view = position.View()
			guesses = append(guesses, j.guess(&t, suitLevel(&t, &view), a.Kind == engine.DealRow, moves))
			t = visibleTable(&view)
		}
	}
	result := guess{chance: 1, moves: moves}
	if !position.Won() {
		result.chance = consolation / float64(1+t.hiddenCards())
	}
	return append(guesses, result), nil
}

// study returns the gradient of the guesses' cross-entropy, the guides' included. Each
// guess is held against a blend of the later ones and the result, as in TD(λ) (Sutton, 1988).
// To that it adds a pull towards the fresh weights.
func study(w tuning.Weights, games []tuning.Game) ([]float64, error) {
	j := &judge{network: networkOf(w)}
	s := new(slopes)
	for _, game := range games {
		guesses, err := j.review(game)
		if err != nil {
			return nil, err
		}
		target := guesses[len(guesses)-1].chance
		for i := len(guesses) - 2; i >= 0; i-- {
			g := &guesses[i]
			target *= math.Pow(moveDiscount, float64(guesses[i+1].moves-g.moves))
			s.add(j.network, g, target)
			target = hindsight*target + (1-hindsight)*g.chance
		}
	}
	slope, fresh := s.flat(), freshNetwork()
	for r, row := range w.Rows {
		pull, start := sharedPull, fresh.Rows[r].Values
		if !isShared(row.Name) {
			pull = ownPull
		}
		for unit, weight := range row.Values {
			slope[r*rowLength+unit] += pull * (weight - start[unit]) * float64(len(games))
		}
	}
	return slope, nil
}

// slopes is a gradient in the shape of a [network].
type slopes struct {
	inputs   [features]unitSlopes
	outputs  [occasions]unitSlopes
	openings [situations][openingKinds]unitSlopes
}

type unitSlopes [rowLength]float32

// add takes in the slopes of the units, and not those of the guides.
func (s *unitSlopes) add(o *unitSlopes) {
	for i := 0; i < units; i += 4 {
		s[i] += o[i]
		s[i+1] += o[i+1]
		s[i+2] += o[i+2]
		s[i+3] += o[i+3]
	}
}

// add takes in a guess, and the chance that it should have given.
func (s *slopes) add(n *network, g *guess, target float64) {
	excess := float32(g.chance - target)
	var input unitSlopes
	for unit, active := range g.active {
		s.outputs[g.occasion][unit] += excess * float32(active)
		if active > 0 || unit < linearUnits {
			input[unit] = excess * float32(n.outputs[g.occasion][unit])
		}
	}
	var promise int32
	for _, f := range g.facts {
		if s.inputs[f].add(&input); f < guideFeatures {
			promise += n.guides[g.level].byFact[f]
		}
	}
	guideExcess := float32(chanceOf(promise)-target) * unity
	for _, f := range g.facts {
		if f < guideFeatures {
			s.inputs[f][units+g.level] += guideExcess
		}
	}
}

// flat returns the gradient in the order of the weights file.
func (s *slopes) flat() []float64 {
	flat := make([]float64, len(rowsOf().names)*rowLength)
	share := func(slopes *unitSlopes, rows []int) {
		for _, row := range rows {
			for i, slope := range slopes {
				flat[row*rowLength+i] += float64(slope)
			}
		}
	}
	for f := range s.inputs {
		share(&s.inputs[f], rowsOf().inputs[f])
	}
	for o := range s.outputs {
		share(&s.outputs[o], rowsOf().outputs[o])
	}
	for situation := range s.openings {
		for kind, rows := range rowsOf().openings[situation] {
			share(&s.openings[situation][kind], rows)
		}
	}
	return flat
}

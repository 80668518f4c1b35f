package solver

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

// forecast is the estimate at one decision of a game, with the game's result.
type forecast struct {
	level, occasion int
	worth           int32
	actions         float64 // how many the decision took, for all of which the chance is shown
	won             bool
}

// FitOdds takes games that first hints have played, and returns the corrections to the
// chance of winning that suit them best. Its table says how well such a fit foretells
// unseen games: each tenth of them is foretold by a fit to the rest. It is for the
// command spidertune, and the bot never calls it.
func FitOdds(games []tuning.Game) (tuning.Weights, string, error) {
	var parts [10][]forecast
	for i, game := range games {
		list, err := forecastsOf(game)
		if err != nil {
			return tuning.Weights{}, "", err
		}
		parts[i%len(parts)] = append(parts[i%len(parts)], list...)
	}
	var checked calibration
	for i, part := range parts {
		checked.add(fitRows(slices.Concat(slices.Delete(slices.Clone(parts[:]), i, i+1)...)), part)
	}
	return tuning.Weights{Rows: fitRows(slices.Concat(parts[:]...)), Notes: []string{
		"Corrects the log odds of winning, by suits, deals left and what comes next: a factor and an amount to add, in thousandths.",
		fmt.Sprintf("Made by spidertune odds, from %d games of spiderbot autoplay.", len(games)),
	}}, checked.String(), nil
}

// forecastsOf replays a game, and estimates the end of each decision.
func forecastsOf(game tuning.Game) (list []forecast, err error) {
	position, actions := game.Start, 0.0
	view := position.View()
	p, t := plannerFor(&view, engine.Rules{})
	defer planners.Put(p)
	for _, a := range game.Line {
		step, err := position.Apply(a, engine.Rules{})
		if err != nil {
			return nil, err
		}
		if actions++; a.Kind == engine.Move {
			t.play(move{uint8(a.From), uint8(a.To), uint8(step.Count)})
		}
		if a.Kind == engine.DealRow || step.Turned != 0 {
			list = append(list, forecast{level: p.level, occasion: occasion(p.level, int(t.deals), !t.hasTurned()), worth: p.estimate(&t), actions: actions})
			view, actions = position.View(), 0
			t = p.see(&view)
		}
	}
	for i := range list {
		list[i].won = position.Won()
	}
	return list, nil
}

func fitRows(list []forecast) []tuning.Row {
	var byOccasion [occasions][]forecast
	for _, f := range list {
		byOccasion[f.occasion] = append(byOccasion[f.occasion], f)
	}
	rows := make([]tuning.Row, occasions)
	for level, d := range engine.Difficulties() {
		for deals := range engine.Deals + 1 {
			for dealing, name := range map[bool]string{false: "turn", true: "deal"} {
				o := occasion(level, deals, dealing)
				factor, amount := fitLine(byOccasion[o])
				rows[o] = tuning.Row{Name: fmt.Sprintf("%dsuit.%d.%s", d, deals, name), Values: []float64{math.Round(factor * unity), math.Round(amount * unity)}}
			}
		}
	}
	return rows
}

// fitLine is a logistic regression of the results on the worths, by Newton's method.
func fitLine(list []forecast) (factor, amount float64) {
	const pull = 15 // towards no correction, for a stage that has few losses
	factor = 1
	for range 50 {
		slopeF, slopeA := pull*(factor-1), pull*amount
		var ff, fa, aa float64 = pull, 0, pull
		for _, f := range list {
			x := float64(f.worth) / unity
			p := 1 / (1 + math.Exp(-factor*x-amount))
			excess, spread := f.actions*(p-float64(one(f.won))), f.actions*p*(1-p)
			slopeF, slopeA = slopeF+excess*x, slopeA+excess
			ff, fa, aa = ff+spread*x*x, fa+spread*x, aa+spread
		}
		step := 0.5 / (ff*aa - fa*fa) // A whole step can overshoot.
		factor, amount = factor-step*(aa*slopeF-fa*slopeA), amount-step*(ff*slopeA-fa*slopeF)
	}
	return factor, amount
}

// calibration sets the chance foretold beside the share won, by level and by tenth of the chance.
type calibration [levels][10]struct{ actions, foretold, won float64 }

func (c *calibration) add(rows []tuning.Row, list []forecast) {
	for _, f := range list {
		chance := corrected(rows[f.occasion], f.worth)
		t := &c[f.level][int(10*chance)]
		t.actions, t.foretold, t.won = t.actions+f.actions, t.foretold+f.actions*chance, t.won+f.actions*float64(one(f.won))
	}
}

func (c *calibration) String() string {
	var text strings.Builder
	text.WriteString("suits  actions  foretold, %  won, %\n")
	for level, d := range engine.Difficulties() {
		for _, t := range c[level] {
			if t.actions > 0 {
				fmt.Fprintf(&text, "%5d  %7.0f  %11.1f  %6.1f\n", d, t.actions, 100*t.foretold/t.actions, 100*t.won/t.actions)
			}
		}
	}
	return text.String()
}

package solver

import (
	"fmt"
	"math"
	"strings"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

// forecast is the network's worth at one point of a game, with the game's result.
type forecast struct {
	worth int32
	won   bool
}

// forecasts holds those of some games, by [oddsRow].
type forecasts [levels * (engine.Deals + 1)][]forecast

// FitOdds takes games that first hints have played. It returns the corrections to
// the network's chances that suit them best, and a table of how well the built-in
// ones foretold them. It is for the command spidertune, and the bot never calls it.
func FitOdds(games []tuning.Game) (tuning.Weights, string, error) {
	var all forecasts
	j := &judge{network: hintNetwork()}
	for _, game := range games {
		guesses, err := j.review(game)
		if err != nil {
			return tuning.Weights{}, "", err
		}
		last := len(guesses) - 1
		for _, g := range guesses[:last] {
			row := oddsRow(g.level, g.deals)
			all[row] = append(all[row], forecast{g.worth, guesses[last].chance == 1})
		}
	}
	w := tuning.Weights{Notes: []string{
		"Corrects the network's log odds, by suits and deals left: a factor and an amount to add, in thousandths.",
		fmt.Sprintf("Made by spidertune odds, from %d games of spiderbot autoplay.", len(games)),
	}}
	for level, d := range engine.Difficulties() {
		for deals := range uint8(engine.Deals + 1) {
			factor, amount := fitLine(all[oddsRow(level, deals)])
			w.Rows = append(w.Rows, tuning.Row{
				Name: fmt.Sprintf("%dsuit.%d", d, deals), Values: []float64{math.Round(factor * unity), math.Round(amount * unity)},
			})
		}
	}
	return w, all.table(oddsWeights()), nil
}

// fitLine is a logistic regression of the results on the worths, by Newton's method.
func fitLine(list []forecast) (factor, amount float64) {
	const pull = 5 // towards no correction, for a stage that has few losses
	factor = 1
	for range 50 {
		slopeF, slopeA := pull*(factor-1), pull*amount
		var ff, fa, aa float64 = pull, 0, pull
		for _, f := range list {
			x := float64(f.worth) / unity
			p := 1 / (1 + math.Exp(-factor*x-amount))
			excess, spread := p-float64(one(f.won)), p*(1-p)
			slopeF, slopeA = slopeF+excess*x, slopeA+excess
			ff, fa, aa = ff+spread*x*x, fa+spread*x, aa+spread
		}
		step := 0.5 / (ff*aa - fa*fa) // A whole step can overshoot.
		factor, amount = factor-step*(aa*slopeF-fa*slopeA), amount-step*(ff*slopeA-fa*slopeF)
	}
	return factor, amount
}

// table sets the chance foretold beside the share won, for each tenth of the chance.
func (all *forecasts) table(w tuning.Weights) string {
	var text strings.Builder
	text.WriteString("suits  tables  foretold, %  won, %\n")
	for level, d := range engine.Difficulties() {
		var tenths [10]struct{ tables, foretold, won float64 }
		for deals := range uint8(engine.Deals + 1) {
			row := oddsRow(level, deals)
			for _, f := range all[row] {
				c := corrected(w.Rows[row], f.worth)
				t := &tenths[min(int(10*c), 9)]
				t.tables, t.foretold, t.won = t.tables+1, t.foretold+c, t.won+float64(one(f.won))
			}
		}
		for _, t := range tenths {
			if t.tables > 0 {
				fmt.Fprintf(&text, "%5d  %6.0f  %11.1f  %6.1f\n", d, t.tables, 100*t.foretold/t.tables, 100*t.won/t.tables)
			}
		}
	}
	return text.String()
}

package review

import (
	"math"
	"slices"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Chance is a chance of winning, from 0 to 1.
type Chance float64

// Percent rounds the chance. It gives 100 only for a sure win, and 0 only where the hints find no way on.
func (c Chance) Percent() int {
	if c == 0 || c == 1 {
		return int(100 * c)
	}
	return min(max(int(math.Round(100*float64(c))), 1), 99)
}

// odds returns the chance as odds, after adding a little doubt to both sides.
func (c Chance) odds(doubt float64) float64 { return (float64(c) + doubt) / (1 - float64(c) + doubt) }

// Decision is the actions from one index up to another.
type Decision struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Before Chance `json:"before"`          // with the best plan
	After  Chance `json:"after"`           // with what was played, before its new cards were seen
	Given  bool   `json:"given,omitempty"` // the player did not choose its actions, so After is Before

	best engine.Line
}

// Cost returns the percentage points that the decision gave away.
func (d Decision) Cost() int { return d.Before.Percent() - d.After.Percent() }

// IsMistake reports whether the cost is beyond the estimate's noise, which is a share of the odds.
// It must also be a point or more, in a game that was not as good as lost.
func (d Decision) IsMistake() bool {
	const noise, hopeless, doubt = 1.3, 0.05, 0.001
	return d.Cost() > 0 && d.Before >= hopeless && d.Before.odds(doubt) >= noise*d.After.odds(doubt)
}

// Luck returns the points that new cards added after the decision at that index, or took away.
func (r Review) Luck(decision int) int {
	if decision == len(r.Decisions)-1 {
		return 0
	}
	return r.Decisions[decision+1].Before.Percent() - r.Decisions[decision].After.Percent()
}

// Swings returns the indexes of the few decisions that were followed by the most luck, good or bad.
// It leaves out luck next to given actions, which may be their doing and no card's.
func (r Review) Swings() (list []int) {
	const least = 8 // points
	size := func(i int) int { return max(r.Luck(i), -r.Luck(i)) }
	for i, d := range r.Decisions {
		if size(i) >= least && !d.Given && !r.Decisions[i+1].Given {
			list = append(list, i)
		}
	}
	return greatest(list, size, func(i int) int { return i })
}

// Totals returns the cost of all the decisions, and all the luck.
func (r Review) Totals() (cost, luck int) {
	for i, d := range r.Decisions {
		cost, luck = cost+d.Cost(), luck+r.Luck(i)
	}
	return cost, luck
}

// Stop returns the decision to stop, which is zero for a win.
func (r Review) Stop() Decision {
	if last := r.Decisions[len(r.Decisions)-1]; last.From == last.To {
		return last
	}
	return Decision{}
}

// HasGiven reports whether any of the luck may come from actions that the player did not choose.
func (r Review) HasGiven() bool {
	return slices.ContainsFunc(r.Decisions, func(d Decision) bool { return d.Given })
}

// Accuracy is the mean percentage of the odds that the player's own moves kept in a decision, from
// 1 to 100. Odds, unlike points, weigh a slip alike in a good game and a poor one. Decisions in a game
// that is as good as settled do not count, but a game that was kept as good as won throughout gets 100.
// With nothing to judge it is 0.
func (r Review) Accuracy() int {
	const settled = 0.01
	kept, counted, keptWon := 0.0, 0.0, false
	for _, d := range r.Decisions {
		switch {
		case d.To == d.From || d.Given || d.Before < settled:
		case d.After > 1-settled:
			keptWon = true
		default:
			kept, counted = kept+d.After.odds(settled)/d.Before.odds(settled), counted+1
		}
	}
	switch {
	case counted > 0:
		return max(int(math.Round(100*kept/counted)), 1)
	case keptWon:
		return 100
	}
	return 0
}

// decisions weighs the path from an index on. A decision also ends where given actions begin or end.
// A game that began already won has one decision, which is its last move, as given.
func (a *analysis) decisions(from int, given []int) (all []Decision, err error) {
	end := len(a.path)
	if a.won() && from == end {
		from, given = end-1, []int{end - 1}
	}
	for at := from; at < end; at++ {
		isGiven := slices.Contains(given, at)
		if !a.reveals(at) && at < end-1 && isGiven == slices.Contains(given, at+1) {
			continue
		}
		after, best, err := a.coach.Weigh(a.view(from), a.path[from:at+1])
		if err != nil {
			return nil, err
		}
		d := decision(from, at+1, best, after)
		if isGiven {
			d.Given, d.After = true, d.Before
		}
		all, from = append(all, d), d.To
	}
	if a.won() {
		return all, nil
	}
	left, err := a.coach.Hinted(a.view(end))
	return append(all, decision(end, end, left, 0)), err
}

func decision(from, to int, best solver.Choice, after float64) Decision {
	return Decision{From: from, To: to, Before: Chance(best.Chance), After: Chance(after), best: best.Line}
}

package review

import (
	"slices"

	"spiderbot/engine"
)

// Mistake is a decision that cost more than the estimate's noise.
type Mistake struct {
	Decision int      `json:"decision"` // its index
	At       int      `json:"at"`       // the last of its tables from which the best chance was still to be had
	Better   Line     `json:"better"`   // from there
	Reasons  []Reason `json:"reasons"`  // one or two, weightiest first
}

// CountMistakes counts them all, shown or not.
func (r Review) CountMistakes() (n int) {
	for _, d := range r.Decisions {
		if d.IsMistake() {
			n++
		}
	}
	return n
}

// Costliest returns the index of the worst of the mistakes that are shown.
func (r Review) Costliest() (worst int) {
	for i, m := range r.Mistakes {
		if r.Decisions[m.Decision].Cost() > r.Decisions[r.Mistakes[worst].Decision].Cost() {
			worst = i
		}
	}
	return worst
}

func (a *analysis) mistakes(all []Decision) (list []Mistake, err error) {
	for i, d := range all {
		if d.IsMistake() {
			list = append(list, Mistake{Decision: i})
		}
	}
	list = greatest(list, func(m Mistake) int { return all[m.Decision].Cost() }, func(m Mistake) int { return m.Decision })
	for i := range list {
		m, d := &list[i], all[list[i].Decision]
		var better engine.Line
		if m.At, better, err = a.locate(d); err != nil {
			return nil, err
		}
		played := a.path[m.At:d.To]
		if d.After > 0 && !a.reveals(d.To-1) { // The last moves of a game are judged with what they left to be done.
			played = slices.Concat(played, all[m.Decision+1].best)
		}
		m.Better, m.Reasons = Line(better), reasons(a.positions[m.At], better, played, d.After == 0)
	}
	return list, nil
}

// locate finds where a decision went wrong, and the better plan from there. It halves,
// since a chance that has been given away does not come back without a new card.
func (a *analysis) locate(d Decision) (at int, better engine.Line, err error) {
	slack := min(0.01, (d.Before-d.After)/10)
	at, better = d.From, d.best
	for spoilt := d.To; spoilt-at > 1; {
		middle := (at + spoilt) / 2
		from, err := a.coach.Hinted(a.view(middle))
		switch {
		case err != nil:
			return 0, nil, err
		case Chance(from.Chance) >= d.Before-slack:
			at, better = middle, from.Line
		default:
			spoilt = middle
		}
	}
	for at < d.To-1 && len(better) > 1 && better[0] == a.steps[at].Action {
		at, better = at+1, better[1:]
	}
	return at, better, nil
}

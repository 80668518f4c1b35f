package review

import (
	"slices"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Shortcut is a shorter way between two of a game's tables, with no new card between them.
type Shortcut struct {
	From int  `json:"from"`
	To   int  `json:"to"`
	Line Line `json:"line"` // empty if the two tables are the same
}

// Saves returns how many moves fewer the shortcut takes.
func (s Shortcut) Saves() int { return s.To - s.From - len(s.Line) }

// spans are the lengths of the stretches that are tried, if a whole decision cannot be shortened at once.
var spans = [...]int{12, 5}

// shortcuts returns those that save most, and what all would save. No two overlap.
// One that starts where a mistake is shown gives way to that, so that a table has one better plan.
func (a *analysis) shortcuts(r Review) (list []Shortcut, saved int, err error) {
	for _, d := range r.Decisions {
		if d.Given {
			continue
		}
		end := d.To
		if a.path[end-1].Kind == engine.DealRow {
			end--
		}
		for from := d.From; from < end-1; {
			if err := a.coach.GoOn(); err != nil {
				return nil, 0, err
			}
			ends := []int{end, min(from+spans[0], end), min(from+spans[1], end)}
			if from > d.From {
				ends = ends[1:]
			}
			s, found := a.shortcut(from, slices.Compact(ends))
			if from++; found {
				s = a.tighten(s)
				list, saved, from = append(list, s), saved+s.Saves(), s.To
			}
		}
	}
	list = slices.DeleteFunc(list, func(s Shortcut) bool { return r.PlanAt(s.From) != nil })
	return greatest(list, Shortcut.Saves, func(s Shortcut) int { return s.From }), saved, nil
}

// shortcut looks for a shorter way from one index to each of some others in turn.
// It leaves out the moves at either end that the player made too.
func (a *analysis) shortcut(from int, ends []int) (Shortcut, bool) {
	for _, to := range ends {
		line, found := solver.Shorter(a.view(from), a.path[from:to])
		if !found {
			continue
		}
		for len(line) > 0 && line[0] == a.steps[from].Action {
			from, line = from+1, line[1:]
		}
		for len(line) > 0 && a.reaches(from, line[:len(line)-1], to-1) {
			to, line = to-1, line[:len(line)-1]
		}
		return Shortcut{from, to, Line(line)}, true
	}
	return Shortcut{}, false
}

// tighten starts a short shortcut as late as it can without saving less.
func (a *analysis) tighten(s Shortcut) Shortcut {
	for s.To-s.From <= spans[0] {
		later, found := a.shortcut(s.From+1, []int{s.To})
		if !found || later.Saves() < s.Saves() {
			break
		}
		s = later
	}
	return s
}

// reaches reports whether a line leads from the table at one index to that at another.
func (a *analysis) reaches(from int, line engine.Line, to int) bool {
	game := engine.NewGame(a.positions[from])
	_, err := game.Play(line, engine.Rules{})
	return err == nil && game.Position() == a.positions[to]
}

package review

import "spiderbot/engine"

// Point is how a game stood after one action.
type Point struct {
	Moves int // as the board counts them, undos included
	// Distance is the cards that are still to be turned up, plus those that are
	// still to be put on the next card of their suit. It is 0 only at a win.
	Distance   int
	Dealt, Ran bool // the action was a deal, or finished a run, and was not undone
}

// Course is a game from its opening table to its end.
type Course struct {
	Points []Point // one for the opening table, and one for each action of the log
	// Path holds, for each position of the game's [engine.Game.Path], the index of
	// its point when the player first reached it.
	Path []int
}

// Trace follows a log.
func Trace(deal engine.Deal, log engine.Line) (Course, error) {
	game := engine.NewGame(deal.Position())
	c := Course{Points: []Point{{Distance: distance(game.View())}}, Path: []int{0}}
	for _, action := range log {
		step, err := game.Apply(action, engine.Rules{UnrestrictedDeal: true, UnrestrictedUndo: true})
		if err != nil {
			return Course{}, err
		}
		if last := len(c.Path) - 1; action.Kind == engine.Undo {
			undone := &c.Points[c.Path[last]]
			undone.Dealt, undone.Ran, c.Path = false, false, c.Path[:last]
		} else {
			c.Path = append(c.Path, len(c.Points))
		}
		c.Points = append(c.Points, Point{game.Moves(), distance(game.View()), action.Kind == engine.DealRow, step.Completed != 0})
	}
	return c, nil
}

func distance(v engine.View) int {
	left := (engine.RunsToWin - len(v.Runs)) * (engine.RunLength - 1)
	for _, pile := range v.Columns {
		left += pile.Hidden
		for i := 1; i < len(pile.Cards); i++ {
			if pile.Cards[i].Follows(pile.Cards[i-1]) {
				left--
			}
		}
	}
	return left
}

// Stage is the part of a game between two deals.
type Stage struct {
	Moves int
	Par   int // the moves in which the par line came the same distance
}

// Stages splits a won game at its deals. The stages add up to its moves and to par.
func (c Course) Stages(par Course) (stages []Stage) {
	var done Stage
	reached := 0
	for i, p := range c.Points {
		if !p.Dealt && i < len(c.Points)-1 {
			continue
		}
		for reached < len(par.Points)-1 && par.Points[reached].Distance > p.Distance {
			reached++
		}
		sum := Stage{p.Moves, par.Points[reached].Moves}
		if p.Distance == 0 {
			sum.Par = par.Points[len(par.Points)-1].Moves
		}
		stages, done = append(stages, Stage{sum.Moves - done.Moves, sum.Par - done.Par}), sum
	}
	return stages
}

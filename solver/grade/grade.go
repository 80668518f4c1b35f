// Package grade says how a deal treats an ordinary player. A greedy player that sees
// no hidden card plays the deal many times, and the grade is how far it gets.
package grade

import (
	"fmt"
	"math/rand/v2"

	"spiderbot/engine"
)

// Grade places a deal among those with its number of suits. The values are stored.
type Grade int

// The grades. About a third of all deals have each.
const (
	None Grade = iota // not graded or, in a choice, any grade
	Easy
	Medium
	Hard
)

// All returns the grades, easiest first.
func All() []Grade { return []Grade{Easy, Medium, Hard} }

// Valid reports whether g is one of the three grades.
func (g Grade) Valid() bool { return g >= Easy && g <= Hard }

// String returns easy, medium or hard, and nothing for any other value.
func (g Grade) String() string {
	if !g.Valid() {
		return ""
	}
	return [...]string{Easy: "easy", Medium: "medium", Hard: "hard"}[g]
}

// Named returns the grade with that name, or None.
func Named(name string) Grade {
	for _, g := range All() {
		if g.String() == name {
			return g
		}
	}
	return None
}

// Progress is how far the greedy player gets on average, in hundredths of a point. A
// card turned up is a point and a finished run is seven, so a win is 100.
type Progress int

const (
	runPoints = 7
	games     = 300
)

// String returns the points, such as 41.07.
func (p Progress) String() string { return fmt.Sprintf("%d.%02d", p/100, p%100) }

// thirds holds the least progress of a medium deal and of an easy one. After any
// change to the player, TestTheThresholdsCutTheDealsIntoThirds prints the new values.
var thirds = map[engine.Difficulty]struct{ medium, easy Progress }{
	engine.Beginner:     {7858, 9243},
	engine.Intermediate: {2129, 3005},
	engine.Advanced:     {1310, 1628},
}

// Of returns a deal's grade, and the measure behind it. Both depend on the cards
// alone, and are the same on every machine.
func Of(deal engine.Deal) (Grade, Progress) {
	progress := measure(deal)
	switch least := thirds[deal.Difficulty()]; {
	case progress >= least.easy:
		return Easy, progress
	case progress >= least.medium:
		return Medium, progress
	}
	return Hard, progress
}

func measure(deal engine.Deal) Progress {
	opening, chance, points := newTable(deal), rand.NewPCG(1, 2), 0
	for range games {
		t := opening
		t.playOut(chance)
		points += t.turned + runPoints*t.finished
	}
	return Progress(points * 100 / games)
}

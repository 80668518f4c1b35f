// Package grade says how a deal treats an ordinary player. A greedy player that sees
// no hidden card plays the deal many times, and the grade is how far it gets.
package grade

import (
	"fmt"
	"math/rand/v2"

	"spiderbot/engine"
)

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
func Of(deal engine.Deal) (engine.Grade, Progress) {
	progress := measure(deal)
	switch least := thirds[deal.Difficulty()]; {
	case progress >= least.easy:
		return engine.Easy, progress
	case progress >= least.medium:
		return engine.Medium, progress
	}
	return engine.Hard, progress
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

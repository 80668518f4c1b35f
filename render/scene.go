// Package render shows a Spider table to a player: as a PNG, as an animated
// GIF, as alt text and as a text board. It also draws the statistics card.
//
// It is given only an [engine.View], so it cannot give a hidden card away.
// Everything here is safe for concurrent use.
package render

import "spiderbot/engine"

// Scene is a table and what to point out on it.
type Scene struct {
	View         engine.View
	Difficulty   engine.Difficulty
	Score, Moves int
	// Caption is short ASCII plus "·", such as "Daily 40".
	Caption string
	// Star marks a Winning Deal.
	Star bool
	// Last is what just happened, or zero for nothing.
	Last engine.Step
	// Picked is the picked source column, if any, and Targets are its
	// destinations.
	Picked, Targets engine.ColumnSet
	// Hints are numbered from 1 in this order. The first five are drawn. A deal
	// among them marks the stock.
	Hints []engine.Action
}

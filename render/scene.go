// Package render shows a Spider table to a player: as a PNG, as an animated
// GIF, as alt text and as a text board. It also draws the statistics card.
//
// It is given only an [engine.View], so it cannot give a hidden card away.
// Everything here is safe for concurrent use.
package render

import (
	"fmt"

	"spiderbot/engine"
)

// Scene is a table and what to point out on it.
type Scene struct {
	View         engine.View
	Difficulty   engine.Difficulty
	Score, Moves int
	// Heading, if set, stands in place of the score and the moves.
	Heading string
	// Caption is a few words, such as "Daily 40".
	Caption string
	// Star marks a Winning Deal.
	Star bool
	// Last is what just happened, or zero for nothing.
	Last engine.Step
	// Picked is the picked source column, if any, and Targets are its
	// destinations.
	Picked, Targets engine.ColumnSet
	// Plan is what to play next. Its first action is a blue arrow, or a ring on
	// the stock for a deal. If there are more, the first twelve are numbered,
	// each under the column that it moves from.
	Plan engine.Line
	// Instead, if set, is another action to compare with, in orange.
	Instead engine.Action
	// Note is plain text for the foot of the picture, where a phone always shows
	// it. It is wrapped, and cut after six rows. Like Caption it may be in Latin,
	// Greek or Cyrillic letters, with arrows and suits. The win picture has none.
	Note string
	// Words are the picture's own few words. They must be set.
	Words *Words
}

// check refuses a scene that has no words, or a view that cannot be drawn.
func (s *Scene) check() error {
	if s.Words == nil {
		return errNoWords
	}
	return check(s.View)
}

// check refuses a view for which there is no art.
func check(v engine.View) error {
	for c, pile := range v.Columns {
		if pile.Hidden < 0 || pile.Hidden > engine.TallestColumn-len(pile.Cards) || pile.Hidden > 0 && pile.Empty() {
			return fmt.Errorf("column %s cannot hold %d hidden and %d face-up cards", engine.Column(c), pile.Hidden, len(pile.Cards))
		}
		for _, card := range pile.Cards {
			if card.Rank() < engine.Ace || card.Rank() > engine.King || card.Suit() >= suits {
				return fmt.Errorf("column %s holds %d, which is not a card", engine.Column(c), uint8(card))
			}
		}
	}
	for _, suit := range v.Runs {
		if suit >= suits {
			return fmt.Errorf("a finished run is of %d, which is not a suit", uint8(suit))
		}
	}
	if v.DealsLeft < 0 || v.DealsLeft > engine.Deals || len(v.Runs) > engine.RunsToWin {
		return fmt.Errorf("no game has %d deals left and %d finished runs", v.DealsLeft, len(v.Runs))
	}
	return nil
}

package play

import (
	"spiderbot/engine"
	"spiderbot/storage"
)

// noLimit is the hint allowance of a game that has none.
const noLimit = -1

// policy is how one game may be played just now, and what it counts for. Every
// rule that differs between kinds of game reads this, and nothing else.
type policy struct {
	rules        engine.Rules
	settings     Settings // how its board looks and works
	hints        int      // the allowance, or noLimit
	solverLocked bool     // nothing may look at the hidden cards
	ranked       bool     // a contest's entry follows the game
	local        bool     // typed commands reach it only in the place where it began
	keepsStreak  bool     // a move counts for the daily streak
	inStatistics bool     // its result counts in the player's statistics
	onStar       bool     // a fair win goes on the deal's board
}

func (g *session) policy() policy {
	if g.table != nil {
		return policy{hints: noLimit} // The standard rules and the usual board, and it counts for nothing.
	}
	if g.contest.ID != 0 {
		return g.contestPolicy()
	}
	return g.freePolicy()
}

func (g *session) freePolicy() policy {
	options := g.player.Settings
	return policy{
		rules:    engine.Rules{UnrestrictedDeal: options.UnrestrictedDeal, UnrestrictedUndo: options.UnrestrictedUndo},
		settings: options, hints: noLimit, inStatistics: true, onStar: g.row.Server != "",
	}
}

// isRace tells a race, which has no number, from a daily and from no contest at all.
func isRace(contest storage.Contest) bool { return contest.ID != 0 && contest.Number == 0 }

func (g *session) contestPolicy() policy {
	open, daily := isOpen(g.contest, g.now), !isRace(g.contest)
	p := policy{
		settings: g.player.Settings, hints: noLimit, solverLocked: open, ranked: g.ranks(),
		local: true, keepsStreak: open && daily, inStatistics: daily,
	}
	if p.ranked && g.contest.Terms.CountsCards() {
		p.hints = g.contest.Terms.Hints
	}
	return p
}

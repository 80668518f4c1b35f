package play

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Hint is a move that is likely to help, with what it is for.
type Hint = solver.Hint

// rememberedHints is how many hinted tables a game remembers, so that a player
// who undoes their way back to one is not charged again.
const rememberedHints = 20

// hintsLeft returns what remains of the allowance, or NoLimit.
func (g *Session) hintsLeft() int {
	if allowance := g.Policy().Hints; allowance != NoLimit {
		return max(allowance-g.Row.Hints, 0)
	}
	return NoLimit
}

// hintedHere reports whether a hint has been counted in this position already.
func (g *Session) hintedHere() bool {
	return slices.Contains(strings.Fields(g.Row.HintedAt), tableHash(g.Game.View()))
}

// onlyCarriesOn reports whether a hint here is the rest of a plan that has been
// paid for. It is free, and so it must hold nothing new.
func (g *Session) onlyCarriesOn() bool {
	return g.Row.PlanRest != "" && g.hintsLeft() != NoLimit && !g.hintedHere()
}

func (g *Session) mayHint() error {
	if g.hintsLeft() == 0 && !g.hintedHere() && !g.onlyCarriesOn() {
		return ErrNoHintsLeft
	}
	return g.referee.Before(Act{Type: UseHint})
}

func (g *Session) countHint() error {
	if err := g.mayHint(); err != nil || g.hintedHere() || g.onlyCarriesOn() {
		return err
	}
	tables := append(strings.Fields(g.Row.HintedAt), tableHash(g.Game.View()))
	g.Row.HintedAt = strings.Join(tables[max(len(tables)-rememberedHints, 0):], " ")
	g.Row.Hints++
	if err := g.Txn.DB.SaveProgress(g.Row); err != nil {
		return err
	}
	return g.referee.After(Act{Type: UseHint})
}

// tableHash returns a short hash that tells the tables of one game apart.
func tableHash(v engine.View) string {
	sum := fnv.New64a()
	_, _ = sum.Write(tableBytes(v)) // A hash takes every write.
	return strconv.FormatUint(sum.Sum64()>>16, 36)
}

// tableBytes holds a table's columns and stock.
func tableBytes(v engine.View) []byte {
	table := []byte{byte(v.DealsLeft)}
	for _, pile := range v.Columns {
		table = append(table, byte(pile.Hidden), byte(len(pile.Cards)))
		for _, card := range pile.Cards {
			table = append(table, byte(card))
		}
	}
	return table
}

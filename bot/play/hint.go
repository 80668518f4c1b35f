package play

import (
	"context"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Hint is a move that is likely to help, with what it is for.
type Hint = solver.Hint

// What a hint is for.
const (
	FinishRun     = solver.FinishRun
	TurnCard      = solver.TurnCard
	EmptyColumn   = solver.EmptyColumn
	JoinSuit      = solver.JoinSuit
	BuildSequence = solver.BuildSequence
	FillGap       = solver.FillGap
	DealRow       = solver.DealRow
	FreeCard      = solver.FreeCard
)

// rememberedHints is how many hinted tables a game remembers, so that a player
// who undoes their way back to one is not charged again.
const rememberedHints = 20

// Hints returns the first move of each of the [Service.Plans].
func (s *Service) Hints(ctx context.Context, who Actor, ref Ref) (Game, []Hint, error) {
	game, plans, err := s.Plans(ctx, who, ref)
	var hints []Hint
	for _, p := range plans {
		hints = append(hints, p.Hint)
	}
	return game, hints, err
}

// hintsLeft returns what remains of the allowance, or noLimit.
func (g *session) hintsLeft() int {
	if allowance := g.policy().hints; allowance != noLimit {
		return max(allowance-g.row.Hints, 0)
	}
	return noLimit
}

// hintedHere reports whether a hint has been counted in this position already.
func (g *session) hintedHere() bool {
	return g.row.Hinted == g.row.Revision+1 || slices.Contains(strings.Fields(g.row.HintedAt), tableHash(g.game.View()))
}

// onlyCarriesOn reports whether a hint here is the rest of a plan that has been
// paid for. It is free, and so it must hold nothing new.
func (g *session) onlyCarriesOn() bool {
	return g.row.PlanRest != "" && g.hintsLeft() != noLimit && !g.hintedHere()
}

func (g *session) mayHint() error {
	if g.hintsLeft() == 0 && !g.hintedHere() && !g.onlyCarriesOn() {
		return ErrNoHintsLeft
	}
	return nil
}

func (g *session) countHint() error {
	if err := g.mayHint(); err != nil || g.hintedHere() || g.onlyCarriesOn() {
		return err
	}
	tables := append(strings.Fields(g.row.HintedAt), tableHash(g.game.View()))
	g.row.HintedAt = strings.Join(tables[max(len(tables)-rememberedHints, 0):], " ")
	g.row.Hints, g.row.Hinted = g.row.Hints+1, g.row.Revision+1
	if err := g.SaveProgress(g.row); err != nil {
		return err
	}
	return g.followEntry()
}

// tableHash is a short word that differs between the tables of one game.
func tableHash(v engine.View) string {
	table := []byte{byte(v.DealsLeft)}
	for _, pile := range v.Columns {
		table = append(table, byte(pile.Hidden), byte(len(pile.Cards)))
		for _, card := range pile.Cards {
			table = append(table, byte(card))
		}
	}
	sum := fnv.New64a()
	_, _ = sum.Write(table) // A hash takes every write.
	return strconv.FormatUint(sum.Sum64()>>16, 36)
}

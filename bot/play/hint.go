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
)

// rememberedHints is how many hinted tables a game remembers, so that a player
// who undoes their way back to one is not charged again.
const rememberedHints = 20

// Hints returns up to five moves, best first, worked out from the visible cards
// alone. They cost no points, and count once in each position. A ranked attempt
// that has used up its allowance gets [ErrNoHintsLeft].
func (s *Service) Hints(ctx context.Context, who Actor, ref Ref) (Game, []Hint, error) {
	var game Game
	err := s.read(ctx, who, func(t *txn) error {
		g, err := at(ref)(t)
		if err != nil {
			return err
		}
		game = g.snapshot()
		return g.mayHint()
	})
	if err != nil {
		return Game{}, nil, err
	}
	var hints []Hint
	err = s.InTurn(ctx, who, func() error {
		hints = solver.Hints(game.View, game.Rules)
		return nil
	})
	if err != nil {
		return Game{}, nil, err
	}
	game, err = s.onGame(ctx, who, at(ref), func(g *session) error {
		if len(hints) == 0 {
			return nil
		}
		return g.countHint()
	})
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
	return g.row.Hinted == g.row.Revision+1 || slices.Contains(strings.Fields(g.row.HintedAt), fingerprint(g.game.View()))
}

func (g *session) mayHint() error {
	if g.hintsLeft() == 0 && !g.hintedHere() {
		return ErrNoHintsLeft
	}
	return nil
}

func (g *session) countHint() error {
	if err := g.mayHint(); err != nil || g.hintedHere() {
		return err
	}
	tables := append(strings.Fields(g.row.HintedAt), fingerprint(g.game.View()))
	g.row.HintedAt = strings.Join(tables[max(len(tables)-rememberedHints, 0):], " ")
	g.row.Hints, g.row.Hinted = g.row.Hints+1, g.row.Revision+1
	if err := g.SaveProgress(g.row); err != nil {
		return err
	}
	return g.followEntry()
}

// fingerprint is a short word that differs between the tables of one game.
func fingerprint(v engine.View) string {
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

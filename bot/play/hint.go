package play

import (
	"context"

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

// Hints returns up to five moves, best first, worked out from the visible cards
// alone. They cost no points, and count once in each position.
func (s *Service) Hints(ctx context.Context, who Actor, ref Ref) (Game, []Hint, error) {
	var game Game
	err := s.read(ctx, who, func(t *txn) error {
		g, err := at(ref)(t)
		if err == nil {
			game = g.snapshot()
		}
		return err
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
		if len(hints) == 0 || g.row.Hinted == ref.Revision+1 {
			return nil
		}
		g.row.Hints, g.row.Hinted = g.row.Hints+1, ref.Revision+1
		if err := g.SaveProgress(g.row); err != nil {
			return err
		}
		return g.followEntry()
	})
	return game, hints, err
}

package play

import (
	"context"
	"slices"

	"spiderbot/engine"
)

// Tip is a set of the tips that a new player gets, each once.
type Tip int

// The tips. Their values are stored, and never change.
const (
	TipFirstBoard Tip = 1 << iota
	TipEmptyColumn
	TipDeal
	TipFold
	TipFinishedRun
	TipBreak

	everyTip = TipBreak<<1 - 1
)

// TakeTip returns a tip that the player has not had and that this board gives cause
// for, and records it as shown. It is zero if there is none, or if that cannot be
// saved. folded says whether the front end has had to fold a column.
func (s *Service) TakeTip(ctx context.Context, who Actor, g Game, folded func() bool) Tip {
	tip := g.dueTip(folded)
	if tip == 0 {
		return 0
	}
	var first bool
	err := s.Write(ctx, who, func(t *Txn) error {
		first = Tip(t.Player.TipsShown)&tip == 0
		t.Player.TipsShown |= int(tip)
		return t.DB.PutPlayer(t.Player)
	})
	if err != nil || !first {
		return 0
	}
	return tip
}

// dueTip picks, of two tips, the one whose moment passes sooner.
func (g Game) dueTip(folded func() bool) Tip {
	unshown := func(tip Tip) bool { return g.tipsShown&tip == 0 }
	switch {
	case g.Status != Playing || g.DeadEnd() || g.Unfillable():
		return 0
	case unshown(TipFinishedRun) && g.Last.Completed != 0:
		return TipFinishedRun
	case unshown(TipDeal) && g.Last.Action.Kind == engine.DealRow:
		return TipDeal
	case unshown(TipFirstBoard):
		return TipFirstBoard
	case unshown(TipEmptyColumn) && g.View.EmptyColumns() != 0 && g.View.DealsLeft > 0:
		return TipEmptyColumn
	case unshown(TipBreak) && !g.Settings.TwoTap && slices.ContainsFunc(slices.Concat(g.Best[:], g.More), g.Breaks):
		return TipBreak
	case unshown(TipFold) && folded():
		return TipFold
	}
	return 0
}

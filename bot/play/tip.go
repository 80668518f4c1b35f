package play

import "context"

// Tip is a set of the tips that a new player gets, each once.
type Tip int

// The tips. Their values are stored, and never change.
const (
	TipFirstBoard Tip = 1 << iota
	TipEmptyColumn
	TipDeal
	TipFold
	TipFinishedRun
)

// TakeTip records that a tip is being shown, and reports whether that is the first time.
func (s *Service) TakeTip(ctx context.Context, who Actor, tip Tip) (first bool, err error) {
	err = s.write(ctx, who, func(t *txn) error {
		first = Tip(t.player.TipsShown)&tip == 0
		t.player.TipsShown |= int(tip)
		return t.PutPlayer(t.player)
	})
	return first && err == nil, err
}

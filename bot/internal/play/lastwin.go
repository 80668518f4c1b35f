package play

import (
	"context"

	"spiderbot/engine"
	"spiderbot/solver/review"
)

// keptWin is what is stored of a [LastWin].
type keptWin struct {
	At   int         `json:"at"`
	Line review.Line `json:"line"` // empty if no win was found
}

// LastWin is the last table of a lost game from which the solver found a win.
type LastWin struct {
	At       int         // the actions of the path that lead there, or 0 if none was found
	Line     engine.Line // empty if none was found
	Solution int64       // holds Line
	Layout   engine.Layout
}

// LastWin looks for that table in a reviewed game, once, under the rules that its path needs.
// It sees the hidden cards, which makes the player assisted on the deal. So unless they are
// already, or have agreed, it returns [ErrWouldAssist].
func (s *Service) LastWin(ctx context.Context, who Actor, r Review, agreed bool) (LastWin, error) {
	var look lookBack
	var kept keptReview
	err := s.Read(ctx, who, func(t *Txn) error {
		g, err := t.reviewable(r.Game.ID)
		switch {
		case err != nil:
			return err
		case g.Game.Won():
			return ErrNoSolution
		case !g.mark.Assisted && !agreed:
			return ErrWouldAssist
		}
		if look, err = s.lookBackOn(g, r.Path, engine.Rules{UnrestrictedDeal: r.Findings.DealtOverGap}); err == nil {
			kept, err = t.keptReview(r.Game.ID)
		}
		return err
	})
	if err == nil && kept.LastWin == nil {
		err = s.finishLook(ctx, who, &look)
		kept.LastWin = &keptWin{max(look.from, 0), review.Line(look.line)}
	}
	if err != nil {
		return LastWin{}, err
	}
	position := r.replay(kept.LastWin.At).Position()
	win := LastWin{At: kept.LastWin.At, Line: engine.Line(kept.LastWin.Line), Layout: position.Layout()}
	err = s.Write(ctx, who, func(t *Txn) error {
		g, err := t.reviewable(r.Game.ID)
		if err == nil {
			err = g.reveal()
		}
		if err == nil && len(win.Line) > 0 {
			win.Solution, err = t.keepSolution(g.Row.Deal, r.Path[:win.At], win.Line)
		}
		if err != nil {
			return err
		}
		return t.amendReview(r.Game.ID, func(k *keptReview) { k.LastWin = kept.LastWin })
	})
	return win, err
}

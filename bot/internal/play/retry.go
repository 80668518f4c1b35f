package play

import (
	"spiderbot/engine"
	"spiderbot/storage"
)

// logOfRetry returns the log of a finished game up to an index of its path, short of a winning move.
func (t *Txn) logOfRetry(game int64, at int) (engine.Line, error) {
	g, err := t.reviewable(game)
	if err != nil {
		return nil, err
	}
	kept := g.Game.Kept()
	if g.Game.Won() {
		at = min(at, len(kept)-1)
	}
	return logBefore(g.Game.Log(), kept, at), nil
}

// goOnFrom plays the opening of a new game, which is an earlier game's log up to an index of its path.
// The new game keeps that one's time and hints, and is relaxed if that was. It follows any plan that
// the review has there, which counts as a hint.
func (g *Session) goOnFrom(earlier storage.Game, opening engine.Line, at int) error {
	kept, err := g.Txn.keptReview(earlier.ID)
	if err == nil {
		err = g.playGiven(opening)
	}
	if err != nil {
		return err
	}
	g.Row.PlayedFor, g.Row.Relaxed, g.Row.Hints = earlier.PlayedFor, earlier.Relaxed, earlier.Hints+1
	if kept.Odds != nil {
		plan := kept.Odds.PlanAt(at)
		g.Row.PlanRest = plan[:plan.CardMoves()].String()
	}
	return g.Txn.DB.SaveProgress(g.Row)
}

package play

import (
	"context"
	"encoding/json"
	"slices"

	"spiderbot/engine"
	"spiderbot/solver/review"
	"spiderbot/storage"
)

// Review is the review of a finished game, with the tables that it speaks of.
type Review struct {
	Findings review.Review
	Game     Game
	Path     engine.Line // the actions that were not undone

	cards engine.Deal
	log   engine.Line
	kept  []int // the index in log of each action of Path
}

// At returns the table after that many actions of the path, and then those of a plan. Its
// score and moves start from those that the board showed when the player left it.
// A plan that turns up a card gives that card away.
func (r Review) At(actions int, plan ...engine.Action) Frame {
	f := FrameOf(r.replay(actions, plan...))
	if len(plan) == 0 {
		f.Last = engine.Step{}
	}
	return f
}

func (r Review) replay(actions int, more ...engine.Action) *engine.Game {
	game, _ := engine.Replay(r.cards, slices.Concat(logBefore(r.log, r.kept, actions), more)) // All of it has been played before.
	return game
}

// logBefore returns a log up to an action of its path, or all of it if there is no such action.
func logBefore(log engine.Line, kept []int, action int) engine.Line {
	if action < len(kept) {
		return log[:kept[action]]
	}
	return log
}

// Moves returns the moves that the board showed before each action of the path, and at its end.
func (r Review) Moves() (moves []int) {
	from, count := 0, 0
	for _, to := range append(slices.Clone(r.kept), len(r.log)) {
		for _, a := range r.log[from:to] {
			if a.Kind != engine.DealRow {
				count++
			}
		}
		moves, from = append(moves, count), to
	}
	return moves
}

// DealAt returns which deal the action at an index of the path is, from 1, or 0 for a card move.
func (r Review) DealAt(at int) int {
	if r.Path[at].Kind != engine.DealRow {
		return 0
	}
	return at + 1 - r.Path[:at].CardMoves()
}

// Turned returns the card that a decision turned up, or zero if it dealt or turned up none.
func (r Review) Turned(d review.Decision) engine.Card {
	game, _ := engine.Replay(r.cards, r.Path[:d.To]) // The path has been played before.
	if step := game.Last(); d.To > d.From && step.Action.Kind == engine.Move && step.Turned != 0 {
		return game.View().Columns[step.Turned.List()[0]].Top()
	}
	return 0
}

// keptReview is what is stored of a review. Each part is worked out when it is first asked for.
type keptReview struct {
	Odds    *review.Review `json:"odds,omitempty"`
	LastWin *keptWin       `json:"last_win,omitempty"`
}

// LastFinished returns the game that the player last won or lost.
func (s *Service) LastFinished(ctx context.Context, who Actor) (Game, error) {
	return s.Look(ctx, who, func(t *Txn) (*Session, error) {
		row, err := t.DB.LastFinishedGame(who.Player)
		if err != nil {
			return nil, Missing(err, ErrNothingToReview)
		}
		return t.Load(row)
	})
}

// Review reviews one of the player's finished games, once, and keeps the result. It
// uses no card that they have not seen, and so does not make them assisted.
func (s *Service) Review(ctx context.Context, who Actor, id int64) (r Review, err error) {
	var kept keptReview
	var game review.Game
	err = s.Read(ctx, who, func(t *Txn) error {
		g, err := t.reviewable(id)
		if err != nil {
			return err
		}
		r = Review{Path: g.Game.Path(), cards: g.cards, log: g.Game.Log(), kept: g.Game.Kept()}
		start, _ := slices.BinarySearch(r.kept, g.Row.Opening)
		game = review.Game{Deal: r.cards, Path: r.Path, Start: start, Given: g.takenOver()}
		if r.Game, err = g.Snapshot(); err == nil {
			kept, err = t.keptReview(id)
		}
		return err
	})
	if err != nil {
		return r, err
	}
	if kept.Odds != nil {
		r.Findings = *kept.Odds
		return r, nil
	}
	if err := s.Spend(who, Searches); err != nil {
		return r, err
	}
	err = s.queue.Review(ctx, who.Player, func(ctx context.Context) (err error) {
		r.Findings, err = review.Analyse(ctx, game, s.queue.Pause(ctx))
		return err
	})
	if err != nil {
		return r, err
	}
	return r, s.Write(ctx, who, func(t *Txn) error {
		if err := t.amendReview(id, func(k *keptReview) { k.Odds = &r.Findings }); err != nil {
			return err
		}
		return t.DB.SetAccuracy(id, r.Findings.Accuracy())
	})
}

// reviewable loads one of the player's games, if it is over and its solver is not locked.
func (t *Txn) reviewable(id int64) (*Session, error) {
	row, err := t.ownGame(id)
	if err != nil {
		return nil, err
	}
	g, err := t.Load(row)
	switch {
	case err != nil:
		return nil, err
	case row.Status != Won && row.Status != Lost:
		return nil, ErrNotOver
	case g.Policy().SolverLocked():
		return nil, ErrLocked
	}
	return g, nil
}

// keptReview reads what is stored for a game. A review from format 2 has neither part,
// and one that cannot be read counts as none, since it can be made again.
func (t *Txn) keptReview(game int64) (kept keptReview, err error) {
	row, err := t.DB.Review(game)
	if json.Unmarshal([]byte(row.Findings), &kept) != nil {
		return keptReview{}, err
	}
	return kept, err
}

func (t *Txn) amendReview(game int64, change func(*keptReview)) error {
	// The player may have deleted their data while the solver worked.
	if _, err := t.ownGame(game); err != nil {
		return err
	}
	kept, err := t.keptReview(game)
	if err != nil {
		return err
	}
	change(&kept)
	findings, err := json.Marshal(kept)
	if err != nil {
		return err
	}
	return t.DB.PutReview(storage.Review{Game: game, Findings: string(findings)})
}

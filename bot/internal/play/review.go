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
// The plan must turn up no card.
func (r Review) At(actions int, plan ...engine.Action) Frame {
	f := FrameOf(r.replay(actions, plan...))
	if len(plan) == 0 {
		f.Last = engine.Step{}
	}
	return f
}

func (r Review) replay(actions int, more ...engine.Action) *engine.Game {
	log := r.log
	if actions < len(r.kept) {
		log = log[:r.kept[actions]]
	}
	game, _ := engine.Replay(r.cards, slices.Concat(log, more)) // All of it has been played before.
	return game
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

type keptWin struct {
	At   int         `json:"at"`
	Line review.Line `json:"line"` // empty if no win was found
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
	err = s.Read(ctx, who, func(t *Txn) error {
		g, err := t.reviewable(id)
		if err != nil {
			return err
		}
		r = Review{Path: g.Game.Path(), cards: g.cards, log: g.Game.Log(), kept: g.Game.Kept()}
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
		r.Findings, err = review.Analyse(ctx, review.Game{Deal: r.cards, Path: r.Path}, s.queue.Pause(ctx))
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

// LastWin is the last table of a lost game from which the solver found a win.
type LastWin struct {
	At       int         // the actions of the path that lead there, or 0 if none was found
	Line     engine.Line // empty if none was found
	Solution int64       // holds Line
	Layout   engine.Layout
}

// LastWin looks for that table in a reviewed game, once. It sees the hidden cards, which makes the
// player assisted on the deal. So unless they are already, or have agreed, it returns [ErrWouldAssist].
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
		if look, err = s.lookBackOn(g, r.Path); err == nil {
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

// keptReview reads what is stored for a game. A review from format 2 has neither part.
func (t *Txn) keptReview(game int64) (kept keptReview, err error) {
	row, err := t.DB.Review(game)
	if err == nil && row.Findings != "" {
		err = json.Unmarshal([]byte(row.Findings), &kept)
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

package play

import (
	"context"
	"encoding/json"
	"errors"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/review"
	"spiderbot/storage"
)

// Review is the review of a finished game, with the tables that it speaks of.
type Review struct {
	Findings          review.Review
	Game              Game
	Course, ParCourse review.Course
	// Retry is a solution that starts at the turning point, or zero if there is none.
	Retry int64

	cards engine.Deal
	path  engine.Line
}

// Moment is a position of a reviewed game.
type Moment struct {
	Frame
	Played engine.Action // what the player did there; zero at the end
	Layout engine.Layout
}

// At returns the position after that many actions of the game's path. Its Moves
// are those that the board showed when the player left it.
func (r Review) At(actions int) Moment {
	game, _ := engine.Replay(r.cards, r.path[:actions]) // The path has been played before.
	position := game.Position()
	m := Moment{Frame: FrameOf(game), Layout: position.Layout()}
	moves := r.Game.Moves
	if actions < len(r.path) {
		m.Played, moves = r.path[actions], r.Course.Points[r.Course.Path[actions+1]-1].Moves
	}
	m.Last, m.Score, m.Moves = engine.Step{}, m.Score+m.Moves-moves, moves
	return m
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

// Review reviews one of the player's finished games, once, and keeps the result.
// That makes them assisted on its deal, so unless they are already, or have
// agreed, it returns [ErrWouldAssist].
func (s *Service) Review(ctx context.Context, who Actor, id int64, agreed bool) (r Review, err error) {
	var subject review.Game
	var kept storage.Review
	err = s.Read(ctx, who, func(t *Txn) error {
		row, err := t.ownGame(id)
		if err != nil {
			return err
		}
		g, err := t.Load(row)
		switch {
		case err != nil:
			return err
		case row.Status != Won && row.Status != Lost:
			return ErrNotOver
		case g.Policy().SolverLocked():
			return ErrLocked
		case !g.mark.Assisted && !agreed:
			return ErrWouldAssist
		}
		r = Review{cards: g.cards, path: g.Game.Path()}
		if r.Game, err = g.Snapshot(); err != nil {
			return err
		}
		subject = review.Game{Deal: g.cards, Log: g.Game.Log(), Rules: engine.Rules{UnrestrictedDeal: dealtOverGap(g.cards, r.path)}}
		if subject.Par, err = engine.ParseLine(g.Deal.Line); err == nil {
			kept, err = t.DB.Review(id)
		}
		return err
	})
	if err != nil {
		return Review{}, err
	}
	fresh := json.Unmarshal([]byte(kept.Findings), &r.Findings) != nil
	if fresh {
		err := s.search(ctx, who, func(ctx context.Context) (err error) {
			r.Findings, err = review.Analyse(ctx, subject, func(ctx context.Context, p engine.Position, nodes int64) (solver.Result, error) {
				return s.queue.Solve(ctx, p, subject.Rules, nodes)
			})
			return err
		})
		if err != nil {
			return Review{}, err
		}
	}
	var errs [3]error
	r.Course, errs[0] = review.Trace(r.cards, subject.Log)
	r.ParCourse, errs[1] = review.Trace(r.cards, engine.Line(r.Findings.Par))
	errs[2] = s.Write(ctx, who, func(t *Txn) error { return t.keepReview(&r, fresh) })
	return r, errors.Join(errs[:]...)
}

// dealtOverGap reports whether a path uses Unrestricted Deal. A game is reviewed
// under the rules that it was played by, whatever the player's settings are now.
func dealtOverGap(cards engine.Deal, path engine.Line) bool {
	_, err := engine.NewGame(cards.Position()).Play(path, engine.Rules{})
	return err != nil
}

func (t *Txn) keepReview(r *Review, fresh bool) error {
	// The player may have deleted their data while the solver worked.
	g, err := t.Session(r.Game.ID)
	if err != nil {
		return err
	}
	err = g.reveal()
	if err == nil && r.Findings.Turn != nil && r.Findings.Turn.At >= 0 {
		r.Retry, err = t.keepSolution(g.Row.Deal, r.path[:r.Findings.Turn.At], engine.Line(r.Findings.Turn.Win))
	}
	if err != nil || !fresh {
		return err
	}
	findings, err := json.Marshal(r.Findings)
	if err != nil {
		return err
	}
	return t.DB.PutReview(storage.Review{Game: r.Game.ID, Findings: string(findings)})
}

// PathMoves returns the card moves that were not undone.
func (r Review) PathMoves() int { return r.path.CardMoves() }

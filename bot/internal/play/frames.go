package play

import (
	"context"

	"spiderbot/engine"
)

// framesOf plays a stored line, which was legal when it was played, and returns the table before it and after each action.
func framesOf(game *engine.Game, line engine.Line) ([]Frame, error) {
	frames := []Frame{FrameOf(game)}
	for _, a := range line {
		if _, err := game.Apply(a, engine.Rules{UnrestrictedDeal: true, UnrestrictedUndo: true}); err != nil {
			return nil, err
		}
		frames = append(frames, FrameOf(game))
	}
	return frames, nil
}

// SolutionFrames returns the table at every step of one of the player's solutions. As in
// a [Lesson], the score and moves at each are those that taking over there would give.
func (s *Service) SolutionFrames(ctx context.Context, who Actor, solution int64) (frames []Frame, err error) {
	err = s.Read(ctx, who, func(t *Txn) error {
		l, err := t.lesson(solution)
		if err != nil {
			return err
		}
		_, game, err := Rebuild(l.setup.Deal, l.base.String())
		if err != nil {
			return err
		}
		if frames, err = framesOf(game, l.line); err != nil {
			return err
		}
		return t.scoreAsTakenOver(l, frames)
	})
	return frames, err
}

// scoreAsTakenOver gives a solution's frames the figures of the player's open game on its deal, if they have one.
func (t *Txn) scoreAsTakenOver(l lesson, frames []Frame) error {
	row, err := t.openGameOn(l.setup.Deal.ID, l.setup.Contest.ID)
	if err != nil || row.ID == 0 {
		return err
	}
	// From the last step that the game shares with the solution, one copy of it goes back and one goes on.
	for _, direction := range []int{-1, 1} {
		g, err := t.Load(row)
		if err != nil {
			return err
		}
		shared := max(commonPrefix(g.Game.Path(), l.pathTo(len(l.line)))-len(l.base), 0)
		for step := shared; step >= 0 && step < len(frames); step += direction {
			_, rest, err := g.rewindFor(l.pathTo(step))
			if err == nil {
				_, err = g.Game.Play(rest, engine.Rules{UnrestrictedDeal: true})
			}
			if err != nil {
				return err
			}
			frames[step].Score, frames[step].Moves = g.Game.Score(), g.Game.Moves()
		}
	}
	return nil
}

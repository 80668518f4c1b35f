package web

import (
	"errors"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
)

// solveGame is Show Me How To Win. If no win is found from where the game stands,
// it says so, and shows one from an earlier table if it has that.
func solveGame(c *call) error {
	g, err := c.games.Game(c.ctx, c.who, c.Board.ID)
	switch {
	case err != nil:
		return err
	case g.Locked():
		return play.ErrLocked
	case !g.ActorAssisted && c.ask(g.Ref, c.words.AskShow(g.Kind), say.ShowIt):
		return nil
	}
	fromStart := c.FromStart || g.Status != play.Playing
	o, err := c.games.Search(c.ctx, c.who, g.Ref, fromStart)
	if err != nil {
		return err
	}
	if o.Verdict != play.CanWin {
		c.answer.Notice = say.Spans(c.words.Outlook(o))
	}
	if o.Solution != 0 {
		frames, err := c.games.SolutionFrames(c.ctx, c.who, o.Solution)
		if err != nil {
			return err
		}
		c.answer.Solution = &Solution{Partway: frames[0].Last.Action.Kind != 0, Steps: c.steps(frames)}
		if g.Status == play.Playing {
			c.answer.Solution.ID = o.Solution
		}
	}
	return c.showGame(o.Game, nil)
}

func (c *call) steps(frames []play.Frame) []Step {
	steps := make([]Step, len(frames))
	for i, frame := range frames {
		if steps[i].Table = tableOf(frame); i+1 < len(frames) {
			next := frames[i+1].Last.Action
			steps[i].Move, steps[i].Text = next.String(), say.Spans(c.words.NextStep(frame.View, next))
		}
	}
	return steps
}

// takeOver brings the game to a step of its solution. It asks if that would undo moves, or make the game relaxed.
func takeOver(c *call) error {
	g, err := c.games.GameAt(c.ctx, c.who, c.Board.inPlay())
	if err != nil {
		return err
	}
	who := c.who
	who.KeepFocus = true // The solution may be of another deal, and must not become the focus.
	l, err := c.games.Lesson(c.ctx, who, c.Solution, c.Step)
	switch {
	case errors.Is(err, play.ErrNotYours), err == nil && l.Game.ID != g.ID:
		return play.ErrNoSolution
	case err != nil:
		return err
	case (l.Undos > 0 || l.Relaxes) && c.ask(g.Ref, c.words.AskTakeOver(l, g), say.ReallyTakeOver):
		return nil
	}
	return c.showGame(c.games.TakeOver(c.ctx, c.who, g.Ref, c.Solution, c.Step))
}

func solvePuzzle(c *call) error {
	z, err := c.modes.Puzzles.Puzzle(c.ctx, c.who, c.Board.ID)
	if err != nil || !z.Over() && c.ask(z.Ref, c.words.AskShowPuzzle(z), say.ShowIt) {
		return err
	}
	if z, err = c.modes.Puzzles.Show(c.ctx, c.who, z.Ref); err == nil && z.Solution != nil {
		c.answer.Solution = new(Solution)
		for i, s := range z.Solution {
			step := Step{Table: tableOf(s.Frame), Text: say.Spans(c.words.PuzzleStep(z, i))}
			if i < z.Moves {
				step.Move = s.Action.String()
			}
			c.answer.Solution.Steps = append(c.answer.Solution.Steps, step)
		}
	}
	return c.showPuzzle(z, err)
}

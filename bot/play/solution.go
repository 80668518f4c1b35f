package play

import (
	"context"
	"errors"
	"slices"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Frame is one position of a line, with the step that led to it.
type Frame struct {
	View         engine.View
	Last         engine.Step
	Score, Moves int
}

func frameOf(g *engine.Game) Frame {
	return Frame{View: g.View(), Last: g.Last(), Score: g.Score(), Moves: g.Moves()}
}

// Lesson is a solution, opened at one of its steps.
type Lesson struct {
	Solution int64
	Deal
	Frame
	Line     engine.Line // the whole solution
	Step     int         // how many of its actions have been played
	Settings Settings
	Game     Ref  // the player's open game on this deal, if any
	Undos    int  // how many of that game's actions a take-over here would take back
	Relaxes  bool // a take-over here would make the game relaxed
}

// lesson is a stored solution with its deal.
type lesson struct {
	deal       storage.Deal
	day        storage.Day
	base, line engine.Line
}

func (l lesson) pathTo(step int) engine.Line {
	return slices.Concat(l.base, l.line[:min(max(step, 0), len(l.line))])
}

func (t *txn) keepSolution(deal int64, base, line engine.Line) (int64, error) {
	solution := storage.Solution{Player: t.who.Player, Deal: deal, Base: base.String(), Line: line.String(), MadeAt: t.now}
	err := t.PutSolution(&solution)
	return solution.ID, err
}

// lesson loads one of the player's solutions. They have one only once they are
// marked as assisted, and on a contest's deal only after it has closed.
func (t *txn) lesson(id int64) (l lesson, err error) {
	solution, err := t.Solution(id)
	if err != nil {
		return l, missing(err, ErrNoSolution)
	}
	if solution.Player != t.who.Player {
		return l, ErrNotYours
	}
	var errs [4]error
	l.deal, errs[0] = t.Deal(solution.Deal)
	l.day, errs[1] = t.DayOfDeal(solution.Deal)
	l.base, errs[2] = engine.ParseLine(solution.Base)
	l.line, errs[3] = engine.ParseLine(solution.Line)
	return l, errors.Join(errs[:]...)
}

// Lesson opens a solution at a step. It changes no game. Its score and moves
// are those that taking over there would give.
func (s *Service) Lesson(ctx context.Context, who Actor, solution int64, step int) (view Lesson, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		l, err := t.lesson(solution)
		if err != nil {
			return err
		}
		path := l.pathTo(step)
		cards, game, err := replay(l.deal, path.String())
		if err != nil {
			return err
		}
		view = Lesson{
			Solution: solution, Deal: describe(l.deal, l.day, l.deal.Line != ""), Frame: frameOf(game),
			Line: l.line, Step: len(path) - len(l.base), Settings: t.player.Settings,
		}
		row, err := t.openGameOn(l.deal.ID)
		if err != nil {
			return err
		}
		if row.ID == 0 {
			_, refusal := engine.NewGame(cards.Position()).Play(path, engine.Rules{})
			view.Relaxes = refusal != nil
			return nil
		}
		g, err := t.load(row)
		if err != nil {
			return err
		}
		undos, rest, err := g.rewindFor(path)
		if err != nil {
			return err
		}
		steps, err := g.game.Play(rest, engine.Rules{UnrestrictedDeal: true})
		view.Game, view.Undos = Ref{row.ID, row.Revision}, undos
		view.Score, view.Moves = g.game.Score(), g.game.Moves()
		view.Relaxes = !row.Relaxed && slices.ContainsFunc(steps, func(s engine.Step) bool { return s.Relaxed })
		return err
	})
	return view, err
}

// TakeOver brings an open game to a step of a solution on the same deal: it
// undoes what the two do not share, past deals too, and plays the rest. Those
// undos and moves count as usual. The game is already assisted.
func (s *Service) TakeOver(ctx context.Context, who Actor, ref Ref, solution int64, step int) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error {
		l, err := g.lesson(solution)
		if err != nil {
			return err
		}
		if l.deal.ID != g.deal.ID {
			return ErrNoSolution
		}
		_, rest, err := g.rewindFor(l.pathTo(step))
		if err != nil {
			return err
		}
		return g.playSolution(rest)
	})
}

// playSolution plays part of a solution. A game in which the player has played
// nothing else stays untouched, so leaving it is no loss.
func (g *session) playSolution(line engine.Line) error {
	if g.row.Untouched() {
		g.row.Opening = len(g.game.Log()) + len(line)
	}
	return g.play(line, engine.Rules{UnrestrictedDeal: true})
}

// rewindFor undoes what the game does not share with a path, and returns what
// remains of the path. It saves nothing.
func (g *session) rewindFor(path engine.Line) (undos int, rest engine.Line, err error) {
	own := g.game.Path()
	shared := sharedPrefix(own, path)
	undos = len(own) - shared
	g.row.PlanRest, g.row.PlansShown = "", ""
	// The way back is not the player's use of Unrestricted Undo, so it does not relax the game.
	_, err = g.game.Play(slices.Repeat(engine.Line{{Kind: engine.Undo}}, undos), engine.Rules{UnrestrictedUndo: true})
	return undos, path[shared:], err
}

// DaySolution gives the player the stored line of a contest that has closed. It
// returns [ErrWouldAssist] if they are still playing that deal and have not agreed.
func (s *Service) DaySolution(ctx context.Context, who Actor, dayID int64, agreed bool) (solution int64, err error) {
	err = s.write(ctx, who, func(t *txn) error {
		day, err := t.Day(dayID)
		switch {
		case err != nil:
			return missing(err, ErrNoSolution)
		case day.Server != who.Server:
			return ErrNoSolution
		case isOpen(day, t.now):
			return ErrLocked
		}
		open, err := t.openGameOn(day.Deal)
		if err != nil {
			return err
		}
		if open.ID != 0 && !open.Assisted && !agreed {
			return ErrWouldAssist
		}
		deal, err := t.Deal(day.Deal)
		if err != nil {
			return err
		}
		line, err := engine.ParseLine(deal.Line)
		if err != nil {
			return err
		}
		if err := t.assist(deal.ID); err != nil {
			return err
		}
		solution, err = t.keepSolution(deal.ID, nil, line)
		return err
	})
	return solution, err
}

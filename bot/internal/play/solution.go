package play

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Lesson is a solution, opened at one of its steps.
type Lesson struct {
	Solution int64
	Deal
	Frame
	Line     engine.Line // the whole solution
	Step     int         // how many of its actions have been played
	Partway  bool        // it starts in the middle of the game
	Settings Settings
	Game     Ref  // the player's open game on this deal, if any
	Undos    int  // how many of that game's actions a take-over here would take back
	Relaxes  bool // a take-over here would make the game relaxed
	// Winner is the player whose game it is, or empty if it is the solver's.
	Winner string
	Names  Names
}

// lesson is a stored solution with its deal.
type lesson struct {
	setup      Setup
	base, line engine.Line
	game       int64 // the winning game that it comes from, or zero
}

func (l lesson) pathTo(step int) engine.Line {
	return slices.Concat(l.base, l.line[:min(max(step, 0), len(l.line))])
}

func (t *Txn) keepSolution(deal int64, base, line engine.Line) (int64, error) {
	solution := storage.Solution{Player: t.Who.Player, Deal: deal, Base: base.String(), Line: line.String(), MadeAt: t.Now}
	err := t.DB.PutSolution(&solution)
	return solution.ID, err
}

// lesson loads one of the player's solutions. They have one only once they are
// marked as assisted, and on a contest's deal only after it has closed.
func (t *Txn) lesson(id int64) (l lesson, err error) {
	solution, err := t.DB.Solution(id)
	if err != nil {
		return l, Missing(err, ErrNoSolution)
	}
	if solution.Player != t.Who.Player {
		return l, ErrNotYours
	}
	var errs [3]error
	l.game = solution.Game
	l.setup, errs[0] = t.setupOf(solution.Deal, Free)
	l.base, errs[1] = engine.ParseLine(solution.Base)
	l.line, errs[2] = engine.ParseLine(solution.Line)
	return l, errors.Join(errs[:]...)
}

// Lesson opens a solution at a step. It changes no game. Its score and moves
// are those that taking over there would give. From now on, typed commands reach no
// game on another deal.
func (s *Service) Lesson(ctx context.Context, who Actor, solution int64, step int) (view Lesson, err error) {
	var inFocus bool
	err = s.Read(ctx, who, func(t *Txn) error {
		l, err := t.lesson(solution)
		if err == nil {
			inFocus, err = t.isTurnedTo(l.setup.Deal.ID)
		}
		if err != nil {
			return err
		}
		path := l.pathTo(step)
		cards, game, err := Rebuild(l.setup.Deal, path.String())
		if err != nil {
			return err
		}
		view = Lesson{
			Solution: solution, Deal: l.setup.describe(), Frame: FrameOf(game),
			Line: l.line, Step: len(path) - len(l.base), Partway: len(l.base) > 0, Settings: t.Player.Settings,
		}
		if view.Winner, view.Names, err = t.playerOf(l.game); err != nil {
			return err
		}
		row, err := t.openGameOn(l.setup.Deal.ID, l.setup.Contest.ID)
		if err != nil {
			return err
		}
		if row.ID == 0 {
			_, refusal := engine.NewGame(cards.Position()).Play(path, engine.Rules{})
			view.Relaxes = refusal != nil
			return nil
		}
		g, err := t.Load(row)
		if err != nil {
			return err
		}
		undos, rest, err := g.rewindFor(path)
		if err != nil {
			return err
		}
		steps, err := g.Game.Play(rest, engine.Rules{UnrestrictedDeal: true})
		view.Game, view.Undos = refOf(row), undos
		view.Score, view.Moves = g.Game.Score(), g.Game.Moves()
		view.Relaxes = !row.Relaxed && slices.ContainsFunc(steps, func(s engine.Step) bool { return s.Relaxed })
		return err
	})
	if err == nil && !inFocus && !who.KeepFocus {
		err = s.turnToSolution(ctx, who, solution)
	}
	return view, err
}

// TakeOver brings an open game to a step of a solution on the same deal: it
// undoes what the two do not share, past deals too, and plays the rest. Those
// undos and moves count as usual. The game is already assisted.
func (s *Service) TakeOver(ctx context.Context, who Actor, ref Ref, solution int64, step int) (Game, error) {
	return s.change(ctx, who, at(ref), func(g *Session) error {
		l, err := g.Txn.lesson(solution)
		if err != nil {
			return err
		}
		if l.setup.Deal.ID != g.Deal.ID {
			return ErrNoSolution
		}
		_, rest, err := g.rewindFor(l.pathTo(step))
		if err != nil {
			return err
		}
		return g.playGiven(rest)
	})
}

// playGiven plays part of a solution or of an earlier game. A game in which the player has played
// nothing else stays untouched, so leaving it is no loss. Any other notes the actions for its review.
func (g *Session) playGiven(line engine.Line) error {
	first := len(g.Game.Log())
	if g.Row.Untouched() {
		g.Row.Opening = first + len(line)
	} else {
		for i := range line {
			g.Row.TakenOver += strconv.Itoa(first+i) + " "
		}
	}
	return g.playUnder(line, engine.Rules{UnrestrictedDeal: true, UnrestrictedUndo: true})
}

// takenOver returns the indexes in the game's path of the actions that playGiven has noted.
func (g *Session) takenOver() (indexes []int) {
	noted := strings.Fields(g.Row.TakenOver)
	for at, inLog := range g.Game.Kept() {
		if slices.Contains(noted, strconv.Itoa(inLog)) {
			indexes = append(indexes, at)
		}
	}
	return indexes
}

// rewindFor undoes what the game does not share with a path, and returns what
// remains of the path. It saves nothing.
func (g *Session) rewindFor(path engine.Line) (undos int, rest engine.Line, err error) {
	own := g.Game.Path()
	common := commonPrefix(own, path)
	undos = len(own) - common
	g.Row.PlanRest, g.Row.PlansShown = "", ""
	// The way back is not the player's use of Unrestricted Undo, so it does not relax the game.
	_, err = g.Game.Play(slices.Repeat(engine.Line{{Kind: engine.Undo}}, undos), engine.Rules{UnrestrictedUndo: true})
	return undos, path[common:], err
}

// StoredSolution gives the player the stored line of a deal, and makes them assisted
// on it. Unless they have agreed, it returns [ErrWouldAssist] if that would cost them
// something: they are still playing it, or it is a daily that they have yet to win.
func (t *Txn) StoredSolution(deal int64, agreed bool) (solution int64, err error) {
	s, err := t.setupOf(deal, Free)
	if err != nil {
		return 0, err
	}
	open, err := t.openGameOn(deal, s.Contest.ID)
	if err != nil {
		return 0, err
	}
	mark, err := t.DB.Mark(t.Who.Player, deal)
	if err != nil {
		return 0, err
	}
	if !agreed && !mark.Assisted && (open.ID != 0 || s.Contest.Number != 0 && !mark.Won) {
		return 0, ErrWouldAssist
	}
	line, err := engine.ParseLine(s.Deal.Line)
	if err != nil {
		return 0, err
	}
	if err := t.assist(deal, s.Contest.ID); err != nil {
		return 0, err
	}
	return t.keepSolution(deal, nil, line)
}

// WinnersSolution gives the player a line from the game that won a contest, and makes them
// assisted on its deal. Unless they are already, have won it, or have agreed, it returns [ErrWouldAssist].
func (t *Txn) WinnersSolution(won storage.Game, line engine.Line, agreed bool) (int64, error) {
	mark, err := t.DB.Mark(t.Who.Player, won.Deal)
	if err != nil {
		return 0, err
	}
	if !agreed && !mark.Assisted && !mark.Won {
		return 0, ErrWouldAssist
	}
	if err := t.assist(won.Deal, won.Contest); err != nil {
		return 0, err
	}
	solution := storage.Solution{Player: t.Who.Player, Deal: won.Deal, Line: line.String(), MadeAt: t.Now, Game: won.ID}
	err = t.DB.PutSolution(&solution)
	return solution.ID, err
}

// playerOf returns whose a game is, and what they are called where it was played. Game zero is nobody's.
func (t *Txn) playerOf(game int64) (player string, names Names, err error) {
	if game == 0 {
		return "", names, nil
	}
	row, err := t.DB.Game(game)
	if err != nil {
		return "", names, err
	}
	names, err = t.Names(row.Place, row.Player)
	return row.Player, names, err
}

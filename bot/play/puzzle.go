package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// PuzzleLevel grades a puzzle. Zero leaves the choice to the player's form.
type PuzzleLevel = puzzle.Level

// PuzzleStats is a player's record at puzzles.
type PuzzleStats = storage.PuzzleStats

// The levels.
const (
	EasyPuzzle   = puzzle.Easy
	MediumPuzzle = puzzle.Medium
	HardPuzzle   = puzzle.Hard
)

// A player's form rises by one for a puzzle solved at the first try, and falls
// for one that is not. Each level takes up an equal part of its range.
const (
	formPerLevel = 3
	bestForm     = 3*formPerLevel - 1
	formLost     = 2
)

// Puzzle is a player's attempt at a puzzle. It is no game, and touches none.
type Puzzle struct {
	Ref
	Board   Game // the table and its moves; it has no id
	Level   PuzzleLevel
	Chosen  bool // the player named the level
	Moves   int  // in which to finish a run
	Daily   int  // the number of the day that it was set for, or zero
	Misses  int  // tries that ran out of moves
	Solved  bool
	Skipped bool // to get this one, the player left another, which counted as missed
	Stats   PuzzleStats
	// Solution is set once the player has asked to be shown, which ends the attempt.
	Solution []PuzzleStep
}

// Missed reports whether this try has run out of moves.
func (p Puzzle) Missed() bool { return !p.Solved && p.Board.Moves >= p.Moves }

// PuzzleStep is a table of a solution, with the move to play there. The last has none.
type PuzzleStep struct {
	Frame
	Action engine.Action
	puzzle.Reason
}

// attempt is a puzzle attempt, loaded inside a transaction.
type attempt struct {
	*txn
	row      storage.PuzzleAttempt
	puzzle   storage.Puzzle
	day      storage.Day
	stats    storage.PuzzleStats
	start    engine.Position
	solution engine.Line
	game     *engine.Game // the latest try
}

func (t *txn) attempt(row storage.PuzzleAttempt) (a *attempt, err error) {
	a = &attempt{txn: t, row: row}
	if a.puzzle, err = t.Puzzle(row.Puzzle); err != nil {
		return nil, err
	}
	if a.stats, err = t.PuzzleStats(row.Player); err != nil {
		return nil, err
	}
	if a.puzzle.Day != 0 {
		if a.day, err = t.Day(a.puzzle.Day); err != nil {
			return nil, err
		}
	}
	deal, err := numberedDeal(a.puzzle.Difficulty, a.puzzle.Number)
	if err != nil {
		return nil, err
	}
	_, lead, err := replay(deal, a.puzzle.Lead)
	if err != nil {
		return nil, err
	}
	a.start, a.game = lead.Position(), engine.NewGame(lead.Position())
	var line engine.Line
	var errs [3]error
	a.solution, errs[0] = engine.ParseLine(a.puzzle.Solution)
	line, errs[1] = engine.ParseLine(row.Line)
	_, errs[2] = a.game.Play(line, engine.Rules{})
	if err := errors.Join(errs[:]...); err != nil {
		return nil, fmt.Errorf("puzzle %d: %w: %s", a.puzzle.ID, ErrUnreadable, err.Error())
	}
	return a, nil
}

func (a *attempt) over() bool { return a.row.Solved || a.row.Shown }

// left returns the moves that are left in this try.
func (a *attempt) left() int { return len(a.solution) - len(a.game.Path()) }

func (a *attempt) snapshot() (Puzzle, error) {
	view := a.game.View()
	taps := solver.OneTap(view)
	p := Puzzle{
		Ref: Ref{a.row.ID, a.row.Revision}, Level: PuzzleLevel(a.puzzle.Level), Chosen: a.row.Chosen, Moves: len(a.solution),
		Daily: a.day.Number, Misses: a.row.Misses, Solved: a.row.Solved, Stats: a.stats,
		Board: Game{View: view, Last: a.game.Last(), Settings: a.player.Settings, Best: taps.Best, More: taps.More},
	}
	p.Board.Status, p.Board.Difficulty, p.Board.Moves = Playing, a.puzzle.Difficulty, len(a.game.Path())
	p.Board.CanUndo = p.Board.Moves > 0
	if !a.row.Shown {
		return p, nil
	}
	game := engine.NewGame(a.start)
	for i, reason := range puzzle.Explain(game.View(), a.solution) {
		p.Solution = append(p.Solution, PuzzleStep{frameOf(game), a.solution[i], reason})
		if _, err := game.Apply(a.solution[i], engine.Rules{}); err != nil {
			return p, err
		}
	}
	p.Solution = append(p.Solution, PuzzleStep{Frame: frameOf(game)})
	return p, nil
}

// NextPuzzle gives the player a puzzle that they have not had, at their last
// game's difficulty. If their latest is of that level and still on its first
// try, it returns that instead, so a doubled press skips none. If it is of
// another level, it counts as missed.
func (s *Service) NextPuzzle(ctx context.Context, who Actor, level PuzzleLevel) (p Puzzle, err error) {
	err = s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		a, skipped, err := t.nextAttempt(level, deals)
		if err == nil {
			p, err = a.snapshot()
		}
		p.Skipped = skipped
		return err
	})
	return p, err
}

func (t *txn) nextAttempt(level PuzzleLevel, deals *supply) (next *attempt, skipped bool, err error) {
	stats, err := t.PuzzleStats(t.who.Player)
	if err != nil {
		return nil, false, err
	}
	if row, err := t.PuzzleAttempt(stats.Latest); err == nil {
		if a, err := t.attempt(row); err == nil && !a.over() && row.Misses == 0 {
			if level == 0 || int(level) == a.puzzle.Level {
				return a, false, nil
			}
			a.stumble()
			a.row.Misses, skipped = 1, true
			if err := errors.Join(t.PutPuzzleAttempt(&a.row), t.PutPuzzleStats(a.stats)); err != nil {
				return nil, false, err
			}
		}
	}
	if err := t.spend(newGames); err != nil {
		return nil, false, err
	}
	kind := puzzleKind{cmp.Or(t.player.Difficulty, engine.Beginner), cmp.Or(level, EasyPuzzle+PuzzleLevel(stats.Form/formPerLevel))}
	found, err := t.NextPuzzle(t.who.Player, kind.difficulty, int(kind.level))
	if err := deals.lookedFor(kind, err); err != nil {
		return nil, false, err
	}
	if next, err = t.beginAttempt(found, level != 0); err != nil {
		return nil, false, err
	}
	next.stats.Latest = next.row.ID
	return next, skipped, t.PutPuzzleStats(next.stats)
}

// beginAttempt returns the player's attempt at a puzzle, a new one if need be.
func (t *txn) beginAttempt(p storage.Puzzle, chosen bool) (*attempt, error) {
	row, err := t.AttemptAt(t.who.Player, p.ID)
	if err == nil && row.ID == 0 {
		p.Spare, row = false, storage.PuzzleAttempt{Player: t.who.Player, Puzzle: p.ID, StartedAt: t.now, Chosen: chosen}
		err = errors.Join(t.PutPlayer(t.player), t.SavePuzzle(p), t.PutPuzzleAttempt(&row))
	}
	if err != nil {
		return nil, err
	}
	return t.attempt(row)
}

// DayPuzzle returns the player's attempt at today's puzzle where they are. It is
// a medium one at the daily's difficulty, the same for everyone there.
func (s *Service) DayPuzzle(ctx context.Context, who Actor) (p Puzzle, err error) {
	err = s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		server, err := t.useServer()
		if err != nil {
			return err
		}
		day, err := t.openDay(server, deals)
		if err != nil {
			return err
		}
		set, err := t.DayPuzzle(day.ID, server.Difficulty, int(MediumPuzzle))
		if err := deals.lookedFor(puzzleKind{server.Difficulty, MediumPuzzle}, err); err != nil {
			return err
		}
		set.Daily, set.Day = true, day.ID
		a, err := t.beginAttempt(set, false)
		if err == nil {
			p, err = a.snapshot()
		}
		return err
	})
	return p, err
}

func (t *txn) ownAttempt(id int64) (*attempt, error) {
	row, err := t.PuzzleAttempt(id)
	if err != nil || row.Player != t.who.Player {
		return nil, missing(cmp.Or(err, ErrNoPuzzle), ErrNoPuzzle)
	}
	return t.attempt(row)
}

// Puzzle returns one of the player's attempts.
func (s *Service) Puzzle(ctx context.Context, who Actor, id int64) (p Puzzle, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		a, err := t.ownAttempt(id)
		if err == nil {
			p, err = a.snapshot()
		}
		return err
	})
	return p, err
}

// onAttempt changes an attempt that is still open and as the player saw it. Any
// other is returned as it stands.
func (s *Service) onAttempt(ctx context.Context, who Actor, ref Ref, change func(*attempt) error) (p Puzzle, err error) {
	err = s.write(ctx, who, func(t *txn) error {
		a, err := t.ownAttempt(ref.ID)
		if err == nil && a.row.Revision == ref.Revision && !a.over() {
			if err = change(a); err == nil {
				a.row.Revision, a.row.Line = ref.Revision+1, a.game.Path().String()
				err = errors.Join(t.PutPuzzleAttempt(&a.row), t.PutPuzzleStats(a.stats))
			}
		}
		if err == nil {
			p, err = a.snapshot()
		}
		return err
	})
	return p, err
}

// PlayPuzzle plays a card move or an undo. Anything that the board does not
// offer changes nothing.
func (s *Service) PlayPuzzle(ctx context.Context, who Actor, ref Ref, action engine.Action) (Puzzle, error) {
	return s.onAttempt(ctx, who, ref, func(a *attempt) error {
		if action.Kind == engine.DealRow || a.left() <= 0 {
			return nil
		}
		step, refusal := a.game.Apply(action, engine.Rules{})
		switch {
		case refusal != nil:
			return nil //nolint:nilerr // No button of this table plays it.
		case step.Completed != 0:
			a.solve()
		case a.left() == 0:
			a.stumble()
			a.row.Misses++
		}
		if !isOpen(a.day, a.now) {
			return nil
		}
		if err := a.countDay(a.day); err != nil || !a.row.Solved {
			return err
		}
		if err := a.Lock(storage.PlaceLock(a.day.Server).Shared()); err != nil {
			return err
		}
		return a.AskEdit(a.day, a.now.Add(editDelay))
	})
}

func (a *attempt) solve() {
	s := &a.stats
	a.row.Solved, s.Solved = true, s.Solved+1
	if a.row.Misses == 0 {
		s.FirstTry, s.Streak, s.Form = s.FirstTry+1, s.Streak+1, min(s.Form+1, bestForm)
		s.BestStreak = max(s.BestStreak, s.Streak)
	}
}

// stumble counts the first failure at a puzzle.
func (a *attempt) stumble() {
	if a.row.Misses == 0 {
		a.stats.Streak, a.stats.Form = 0, max(a.stats.Form-formLost, 0)
	}
}

// RetryPuzzle goes back to the puzzle's table.
func (s *Service) RetryPuzzle(ctx context.Context, who Actor, ref Ref) (Puzzle, error) {
	return s.onAttempt(ctx, who, ref, func(a *attempt) error {
		a.game = engine.NewGame(a.start)
		return nil
	})
}

// ShowPuzzle ends an attempt unsolved, and gives the solution.
func (s *Service) ShowPuzzle(ctx context.Context, who Actor, ref Ref) (Puzzle, error) {
	return s.onAttempt(ctx, who, ref, func(a *attempt) error {
		a.stumble()
		a.row.Shown = true
		return nil
	})
}

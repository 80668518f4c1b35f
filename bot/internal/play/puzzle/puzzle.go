// Package puzzle is the mode in which a player must finish a run in a few moves.
// A puzzle is no game: it has records of its own, and shares only [play.Board].
package puzzle

import (
	"cmp"
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	finder "spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// Level grades a puzzle. Zero leaves the choice to the player's form.
type Level = finder.Level

// The levels.
const (
	Easy   = finder.Easy
	Medium = finder.Medium
	Hard   = finder.Hard
)

// Kind marks a player's focus as an attempt at a puzzle.
const Kind play.Kind = "puzzle"

// The refusals.
const (
	ErrNoPuzzle play.Refusal = "no-puzzle" // the attempt is not stored, or is not the player's
	// ErrOneMove refuses a typed list, which could ask what a hidden card is, and a deal.
	ErrOneMove     play.Refusal = "one-move"
	ErrNoMoreMoves play.Refusal = "no-more-moves" // the try or the attempt is over
	ErrNoUndo      play.Refusal = "no-undo"       // tries are limited, so no move can be taken back
)

// Days ties a puzzle to a place's day.
type Days interface {
	// Today returns the open day of the actor's place, and the difficulty that is set there.
	Today(*play.Txn, *dealer.Supply) (storage.Contest, engine.Difficulty, error)
	// PuzzlePlayed follows each move in a day's puzzle.
	PuzzlePlayed(t *play.Txn, day storage.Contest, solved bool) error
	// PuzzleScored follows the listing of an entry, with its points.
	PuzzleScored(*play.Txn, storage.Contest, storage.PuzzleEntry) error
}

// Service runs everyone's puzzles.
type Service struct {
	games *play.Service
	days  Days
}

// New returns the service.
func New(games *play.Service, days Days) *Service { return &Service{games, days} }

// Puzzle is a snapshot of a player's attempt at a puzzle.
type Puzzle struct {
	Ref        play.Ref
	Board      play.Board
	Difficulty engine.Difficulty
	Level      Level
	Chosen     bool      // the player named the level
	Moves      int       // in which to finish a run
	Played     int       // moves of this try
	Day        int       // the number of the day that it was set for, or zero
	Place      string    // of that day
	ClosesAt   time.Time // when that day closes
	Closed     bool
	Misses     int  // tries that have failed
	Limited    bool // it allows [DayTries] tries, and no Undo
	// Points are those that this try would earn or, once it is solved, has earned.
	Points  int
	Grid    [][]Mark // a row for each try, once a puzzle with limited tries is solved
	Solved  bool
	Skipped bool // to get this one, the player left another, which counted as missed
	Stats   storage.PuzzleStats
	// Solution is set once the player has asked to be shown, which ends the attempt.
	Solution []Step
}

// Missed reports whether this try has run out of moves.
func (p Puzzle) Missed() bool { return !p.Solved && p.Played >= p.Moves }

// Over reports whether the attempt has ended: it is solved, its solution has been shown, or no try is left.
func (p Puzzle) Over() bool {
	return p.Solved || p.Solution != nil || p.Limited && p.Misses >= DayTries
}

// TriesLeft returns how many more tries can be begun, if they are limited.
func (p Puzzle) TriesLeft() int {
	if p.Missed() {
		return DayTries - p.Misses
	}
	return max(DayTries-p.Misses-1, 0)
}

// NextLevel is the level to ask for after this puzzle: its own if the player chose that, and else zero.
func (p Puzzle) NextLevel() Level {
	if p.Chosen {
		return p.Level
	}
	return 0
}

// MayPublish reports whether the result can be shown in public: it is a day's puzzle, solved.
func (p Puzzle) MayPublish() bool { return p.Solved && p.Day != 0 }

// Step is a position of a solution, with the move to play there. The last has none.
type Step struct {
	Frame  play.Frame
	Action engine.Action
	Reason finder.Reason
}

// Next gives the player a puzzle that they have not had, at their last game's
// difficulty. If their latest is of that level and still on its first try, it returns
// that instead, so a doubled press skips none. If it is of another level, it counts as missed.
func (s *Service) Next(ctx context.Context, who play.Actor, level Level) (p Puzzle, err error) {
	err = s.games.WriteDealing(ctx, who, func(t *play.Txn, deals *dealer.Supply) error {
		a, skipped, err := nextAttempt(t, level, deals)
		if err == nil {
			p, err = a.shown()
		}
		p.Skipped = skipped
		return err
	})
	return p, err
}

func nextAttempt(t *play.Txn, chosen Level, deals *dealer.Supply) (next *attempt, skipped bool, err error) {
	stats, err := t.DB.PuzzleStats(t.Who.Player)
	if err != nil {
		return nil, false, err
	}
	if a, err := ownAttempt(t, stats.Latest); err == nil && !a.over() && a.row.Misses == 0 {
		if chosen == 0 || int(chosen) == a.puzzle.Level {
			return a, false, nil
		}
		a.miss()
		if err := a.save(); err != nil {
			return nil, false, err
		}
		skipped = true
	}
	if err := t.Spend(play.NewGames); err != nil {
		return nil, false, err
	}
	difficulty, level := cmp.Or(t.Player.Difficulty, engine.Beginner), cmp.Or(chosen, Easy+Level(stats.Form/formPerLevel))
	found, err := deals.Puzzle(difficulty, level, func() (storage.Puzzle, error) { return t.DB.NextPuzzle(t.Who.Player, difficulty, int(level)) })
	if err != nil {
		return nil, false, err
	}
	if next, err = beginAttempt(t, found, chosen != 0); err != nil {
		return nil, false, err
	}
	next.stats.Latest = next.row.ID
	return next, skipped, t.DB.PutPuzzleStats(next.stats)
}

// Puzzle returns one of the player's attempts. As [play.Service.Look] does, it writes
// only if that changes their focus, and shows the attempt even if that cannot be saved.
func (s *Service) Puzzle(ctx context.Context, who play.Actor, id int64) (p Puzzle, err error) {
	var inFocus bool
	err = s.games.Read(ctx, who, func(t *play.Txn) error {
		a, err := ownAttempt(t, id)
		if err != nil {
			return err
		}
		if inFocus, err = t.HasFocusOn(Kind, id); err != nil {
			return err
		}
		p, err = a.snapshot()
		return err
	})
	if err != nil || inFocus || who.KeepFocus {
		return p, err
	}
	err = s.games.Write(ctx, who, func(t *play.Txn) error {
		if _, err := t.DB.PuzzleAttempt(id); err != nil { // They may have deleted their data meanwhile.
			return play.Missing(err, ErrNoPuzzle)
		}
		return t.FocusOn(Kind, id)
	})
	if errors.Is(err, storage.ErrNotSaved) {
		return p, nil
	}
	return p, err
}

// change changes an attempt that is as the player saw it, unless it is too late. Any other
// is returned as it stands.
func (s *Service) change(ctx context.Context, who play.Actor, ref play.Ref, tooLate func(*attempt) bool, fn func(*attempt) error) (p Puzzle, err error) {
	err = s.games.Write(ctx, who, func(t *play.Txn) error {
		a, err := ownAttempt(t, ref.ID)
		if err == nil && a.row.Revision == ref.Revision && !tooLate(a) {
			a.row.Revision++
			if err = fn(a); err == nil {
				err = a.save()
			}
		}
		if err == nil {
			p, err = a.shown()
		}
		return err
	})
	return p, err
}

// Play plays card moves and undos, each of which moves the revision on. It stops at
// the first that the board does not offer.
func (s *Service) Play(ctx context.Context, who play.Actor, ref play.Ref, line ...engine.Action) (Puzzle, error) {
	return s.change(ctx, who, ref, (*attempt).over, func(a *attempt) error {
		played := 0
		for played < len(line) && !a.over() && a.play(line[played]) == nil {
			played++
		}
		if a.row.Revision = ref.Revision + played; played == 0 {
			return nil
		}
		return s.played(a)
	})
}

// PlayTyped plays one typed move or undo, and says why if it cannot.
func (s *Service) PlayTyped(ctx context.Context, who play.Actor, p Puzzle, line engine.Line) (Puzzle, error) {
	switch {
	case len(line) != 1:
		return Puzzle{}, ErrOneMove
	case p.Over():
		return Puzzle{}, ErrNoMoreMoves
	}
	return s.change(ctx, who, p.Ref, (*attempt).over, func(a *attempt) error {
		if err := cmp.Or(a.txn.Once(), a.play(line[0])); err != nil {
			return err
		}
		return s.played(a)
	})
}

// Retry goes back to the puzzle's first position. Where tries are limited, leaving one half played ends it.
func (s *Service) Retry(ctx context.Context, who play.Actor, ref play.Ref) (Puzzle, error) {
	return s.change(ctx, who, ref, (*attempt).over, func(a *attempt) error {
		if played := len(a.game.Path()); a.limited() && played > 0 && played < len(a.solution) {
			a.miss()
		}
		a.game = engine.NewGame(a.start)
		return nil
	})
}

// Show ends an attempt unsolved, with all its tries, and gives the solution.
func (s *Service) Show(ctx context.Context, who play.Actor, ref play.Ref) (Puzzle, error) {
	known := func(a *attempt) bool { return a.row.Solved || a.row.Shown }
	return s.change(ctx, who, ref, known, func(a *attempt) error {
		a.stumble()
		a.row.Shown = true
		return nil
	})
}

package puzzle

import (
	"cmp"
	"errors"
	"fmt"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	finder "spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// A player's form rises by one for a puzzle solved at the first try, and falls
// for one that is not. Each level takes up an equal part of its range.
const (
	formPerLevel = 3
	bestForm     = 3*formPerLevel - 1
	formLost     = 2
)

// attempt is all of a player's tries at one puzzle, loaded inside a transaction.
type attempt struct {
	txn      *play.Txn
	row      storage.PuzzleAttempt
	puzzle   storage.Puzzle
	day      storage.Contest
	entry    storage.PuzzleEntry // the player's for that day, which may follow another attempt
	stats    storage.PuzzleStats
	start    engine.Position
	solution engine.Line
	game     *engine.Game // the latest try
}

func ownAttempt(t *play.Txn, id int64) (*attempt, error) {
	row, err := t.DB.PuzzleAttempt(id)
	if err != nil || row.Player != t.Who.Player {
		return nil, play.Missing(cmp.Or(err, storage.ErrNotFound), ErrNoPuzzle)
	}
	a, err := load(t, row)
	if err == nil && a.day.ID != 0 && !t.Who.Reaches(play.BoardID{Kind: Kind, Item: id}, a.day.Place) {
		return nil, ErrNoPuzzle
	}
	return a, err
}

// beginAttempt returns the player's attempt at a puzzle, a new one if need be.
func beginAttempt(t *play.Txn, p storage.Puzzle, chosen bool) (*attempt, error) {
	row, err := t.DB.AttemptAt(t.Who.Player, p.ID)
	if err == nil && row.ID == 0 {
		p.Spare, row = false, storage.PuzzleAttempt{Player: t.Who.Player, Puzzle: p.ID, StartedAt: t.Now, Chosen: chosen}
		err = errors.Join(t.DB.PutPlayer(t.Player), t.DB.SavePuzzle(p), t.DB.PutPuzzleAttempt(&row))
	}
	if err != nil {
		return nil, err
	}
	return load(t, row)
}

func load(t *play.Txn, row storage.PuzzleAttempt) (a *attempt, err error) {
	a = &attempt{txn: t, row: row}
	if a.puzzle, err = t.DB.Puzzle(row.Puzzle); err != nil {
		return nil, err
	}
	if a.stats, err = t.DB.PuzzleStats(row.Player); err != nil {
		return nil, err
	}
	if a.puzzle.Contest != 0 {
		if err := a.readDay(); err != nil {
			return nil, err
		}
	}
	if err := a.replay(); err != nil {
		return nil, fmt.Errorf("puzzle %d: %w: %s", a.puzzle.ID, play.ErrUnreadable, err.Error())
	}
	return a, nil
}

// replay reaches the puzzle's position from its deal, and plays the latest try.
func (a *attempt) replay() error {
	var lead, try engine.Line
	var errs [3]error
	lead, errs[0] = engine.ParseLine(a.puzzle.Lead)
	try, errs[1] = engine.ParseLine(a.row.Line)
	a.solution, errs[2] = engine.ParseLine(a.puzzle.Solution)
	deal, err := dealer.DealOf(a.puzzle)
	if err := errors.Join(err, cmp.Or(errs[:]...)); err != nil {
		return err
	}
	before, err := engine.Replay(deal, lead)
	if err != nil {
		return err
	}
	a.start, a.game = before.Position(), engine.NewGame(before.Position())
	_, err = a.game.Play(try, engine.Rules{})
	return err
}

func (a *attempt) save() error {
	a.row.Line = a.game.Path().String()
	return errors.Join(a.txn.DB.PutPuzzleAttempt(&a.row), a.txn.DB.PutPuzzleStats(a.stats))
}

func (a *attempt) over() bool {
	return a.row.Solved || a.row.Shown || a.limited() && a.row.Misses >= DayTries
}

func (a *attempt) play(action engine.Action) error {
	switch {
	case action.Kind == engine.DealRow:
		return ErrOneMove
	case len(a.game.Path()) >= len(a.solution):
		return ErrNoMoreMoves
	case action.Kind == engine.Undo && a.limited():
		return ErrNoUndo
	}
	steps, err := a.game.Play(engine.Line{action}, engine.Rules{})
	switch {
	case err != nil:
		return err
	case steps[0].Completed != 0:
		a.solve()
	case len(a.game.Path()) == len(a.solution):
		a.miss()
	}
	return nil
}

func (a *attempt) solve() {
	s := &a.stats
	a.row.Solved, s.Solved = true, s.Solved+1
	if a.row.Misses == 0 {
		s.FirstTry, s.Streak, s.Form = s.FirstTry+1, s.Streak+1, min(s.Form+1, bestForm)
		s.BestStreak = max(s.BestStreak, s.Streak)
	}
}

func (a *attempt) miss() {
	a.stumble()
	if a.row.Misses++; a.limited() {
		a.row.MissedLines += a.game.Path().String() + "\n"
	}
}

// stumble counts the first failure at a puzzle.
func (a *attempt) stumble() {
	if a.row.Misses == 0 {
		a.stats.Streak, a.stats.Form = 0, max(a.stats.Form-formLost, 0)
	}
}

// shown returns the attempt as it stands, and makes it the board that typed commands act on.
func (a *attempt) shown() (Puzzle, error) {
	inFocus, err := a.txn.HasFocusOn(Kind, a.row.ID)
	if err == nil && !inFocus {
		err = a.txn.FocusOn(Kind, a.row.ID)
	}
	if err != nil {
		return Puzzle{}, err
	}
	return a.snapshot()
}

func (a *attempt) snapshot() (Puzzle, error) {
	played := len(a.game.Path())
	p := Puzzle{
		Ref: play.Ref{ID: a.row.ID, Revision: a.row.Revision}, Difficulty: a.puzzle.Difficulty, Level: Level(a.puzzle.Level), Chosen: a.row.Chosen,
		Moves: len(a.solution), Played: played, Day: a.day.Number, Misses: a.row.Misses, Solved: a.row.Solved, Stats: a.stats,
		Board: play.Board{View: a.game.View(), Last: a.game.Last(), CanUndo: played > 0 && !a.limited(), Settings: a.txn.Player.Settings}.WithMoves(),
	}
	if err := a.describeDay(&p); err != nil || !a.row.Shown {
		return p, err
	}
	game := engine.NewGame(a.start)
	for i, reason := range finder.Explain(game.View(), a.solution) {
		p.Solution = append(p.Solution, Step{play.FrameOf(game), a.solution[i], reason})
		if _, err := game.Apply(a.solution[i], engine.Rules{}); err != nil {
			return p, err
		}
	}
	p.Solution = append(p.Solution, Step{Frame: play.FrameOf(game)})
	return p, nil
}

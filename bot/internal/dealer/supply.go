package dealer

import (
	"cmp"
	"context"
	"errors"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// errLacking rolls a transaction back, so that the solver can make what it lacks.
var errLacking = errors.New("no certified deal or puzzle is at hand")

// Supply gets deals and puzzles to one transaction. Its first run looks in the
// database. If that has none, the solver makes one, and the transaction runs again.
// The transaction must pass on each method's error.
type Supply struct {
	dealer *Dealer
	make   func(context.Context) error // makes what was lacking
	chosen bool                        // that is a deal which the player asked for by number
	made   storage.Deal
	wake   bool // the pools may be short now
}

// Supplying runs write, and again each time that the solver has made something
// that it lacked. owner names whose job that is in the queue. mayCertify is asked
// before the search for a deal that was chosen by number.
func (d *Dealer) Supplying(ctx context.Context, owner string, mayCertify func() error, write func(*Supply) error) error {
	s := &Supply{dealer: d}
	err := write(s)
	for errors.Is(err, errLacking) {
		// Someone ahead in the queue may have made it, as when a whole place asks
		// for one daily. So the transaction is tried again before any solving.
		var written bool
		job := func(ctx context.Context) error {
			if err := write(s); !errors.Is(err, errLacking) {
				written = true
				return err
			}
			return s.make(ctx)
		}
		if !s.chosen {
			err = d.queue.Deal(ctx, owner, job)
		} else if err = mayCertify(); err == nil {
			err = d.queue.Certify(ctx, owner, job)
		}
		if err == nil && !written {
			err = write(s)
		}
	}
	if s.wake {
		d.wake()
	}
	return err
}

// Recount has the pools looked at after the transaction, which may have made them short.
func (s *Supply) Recount() { s.wake = true }

// Shuffle returns the deal of that number, or for zero of any. It may not be winnable.
func (s *Supply) Shuffle(tx *storage.Tx, d engine.Difficulty, number int) (storage.Deal, error) {
	deal, err := numberedDeal(d, cmp.Or(number, s.dealer.chance.number()))
	if err != nil {
		return deal, err
	}
	return keepDeal(tx, deal)
}

// Secret returns a certified deal that has no number, and that nobody has seen. It has
// that grade, or for Ungraded any.
func (s *Supply) Secret(tx *storage.Tx, d engine.Difficulty, g engine.Grade) (storage.Deal, error) {
	return s.spare(tx, storage.Pool{Difficulty: d, Grade: g})
}

// Winning returns the certified deal of that number, or for zero one that the player has not met.
// That one has the grade g, or for Ungraded any.
func (s *Supply) Winning(tx *storage.Tx, d engine.Difficulty, g engine.Grade, number int, player string) (storage.Deal, error) {
	for number == 0 {
		deal, err := s.spare(tx, storage.Pool{Difficulty: d, Numbered: true, Grade: g})
		if err != nil {
			return deal, err
		}
		// A spare's number is drawn at random, and so may have been played before.
		if met, err := tx.HasMet(player, deal.ID); err != nil || !met {
			return deal, err
		}
		s.made = storage.Deal{}
	}
	if s.made.Line != "" && s.made.Difficulty == d {
		return keepDeal(tx, s.made)
	}
	deal, err := s.Shuffle(tx, d, number)
	if err != nil || deal.Line != "" {
		return deal, err
	}
	s.chosen, s.make = true, func(ctx context.Context) error {
		s.made = storage.Deal{Difficulty: d, Number: deal.Number, Cards: deal.Cards}
		if err := s.dealer.gradeDeal(ctx, &s.made); err != nil {
			return err
		}
		return s.dealer.certify(ctx, &s.made, solver.FastNodes)
	}
	return deal, errLacking
}

func (s *Supply) spare(tx *storage.Tx, pool storage.Pool) (storage.Deal, error) {
	// The pool may have changed since the deal was made, as when an admin sets another difficulty.
	if s.made.Line != "" && pool.Holds(s.made) {
		return keepDeal(tx, s.made)
	}
	// Where any grade will do, each gets the same chance, whichever the pools hold most of.
	first := pool
	if pool.Grade == engine.Ungraded {
		first.Grade = s.dealer.chance.grade()
	}
	deal, err := tx.TakeSpare(first)
	if first != pool && errors.Is(err, storage.ErrNotFound) {
		deal, err = tx.TakeSpare(pool)
	}
	return deal, s.orMake(err, func(ctx context.Context) (err error) {
		s.made, err = s.dealer.freshDeal(ctx, pool)
		return err
	})
}

// Puzzle returns the puzzle that find gives. If it finds none, one of that kind is made.
func (s *Supply) Puzzle(d engine.Difficulty, level puzzle.Level, find func() (storage.Puzzle, error)) (storage.Puzzle, error) {
	found, err := find()
	return found, s.orMake(err, func(ctx context.Context) error { return s.dealer.makePuzzle(ctx, puzzleKind{d, level, false}) })
}

// DayLevel is the level of a day's puzzle.
const DayLevel = puzzle.Medium

// DayPuzzle returns a day's puzzle or, if it has none, one from a secret shuffle that nobody has seen.
func (s *Supply) DayPuzzle(tx *storage.Tx, day int64, d engine.Difficulty) (storage.Puzzle, error) {
	found, err := tx.DayPuzzle(day, d, int(DayLevel))
	return found, s.orMake(err, func(ctx context.Context) error { return s.dealer.makePuzzle(ctx, puzzleKind{d, DayLevel, true}) })
}

// orMake takes the error of a look in a pool.
func (s *Supply) orMake(err error, maker func(context.Context) error) error {
	if s.wake = true; errors.Is(err, storage.ErrNotFound) {
		s.make = maker
		return errLacking
	}
	return err
}

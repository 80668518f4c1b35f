// Package dealer makes certified, graded deals and puzzles, and keeps pools of them
// ready so that a player seldom waits for one.
package dealer

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"

	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/solver/grade"
	"spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// ErrUncertified means that no winning line was found for a deal.
var ErrUncertified = errors.New("the solver has not won that deal")

// Dealer is safe for concurrent use, and several may share one database.
type Dealer struct {
	store  *storage.Store
	queue  *queue.Queue
	log    *slog.Logger
	chance *chance
	taken  chan struct{} // tells the pools' worker to look again
}

// New returns a dealer. source is for tests: only nil keeps a contest's cards secret.
func New(store *storage.Store, q *queue.Queue, log *slog.Logger, source rand.Source) *Dealer {
	return &Dealer{store: store, queue: q, log: log, chance: &chance{source: source}, taken: make(chan struct{}, 1)}
}

func numberedDeal(d engine.Difficulty, number int) (storage.Deal, error) {
	cards, err := engine.Numbered(d, number)
	return storage.Deal{Difficulty: d, Number: int64(number), Cards: cards.String()}, err
}

// gradeDeal gives deal its grade.
func (d *Dealer) gradeDeal(ctx context.Context, deal *storage.Deal) error {
	cards, err := engine.ParseDeal(deal.Cards)
	if err != nil {
		return err
	}
	d.queue.Pause(ctx)()
	deal.Grade, _ = grade.Of(cards)
	return ctx.Err()
}

// certify gives deal a line that wins under the standard rules, or returns
// ErrUncertified. The solver has replayed the line on the engine.
func (d *Dealer) certify(ctx context.Context, deal *storage.Deal, nodes int64) error {
	cards, err := engine.ParseDeal(deal.Cards)
	if err != nil {
		return err
	}
	found, err := d.queue.Solve(ctx, cards.Position(), engine.Rules{}, nodes)
	if err != nil {
		return err
	}
	if found.Verdict != solver.Won {
		return ErrUncertified
	}
	deal.Line, deal.Par = found.Line.String(), found.Line.CardMoves()
	return nil
}

// freshDeal shuffles until it has a certified deal for the pool. It solves only
// those of the pool's grade. Any of them will do, so it gives up early on a stubborn one.
func (d *Dealer) freshDeal(ctx context.Context, pool storage.Pool) (deal storage.Deal, err error) {
	for {
		if !pool.Numbered {
			deal = storage.Deal{Difficulty: pool.Difficulty, Cards: engine.Shuffle(pool.Difficulty, d.chance).String()}
		} else if deal, err = numberedDeal(pool.Difficulty, d.chance.number()); err != nil {
			return deal, err
		}
		if err := d.gradeDeal(ctx, &deal); err != nil {
			return deal, err
		}
		if !pool.Holds(deal) {
			continue
		}
		if err := d.certify(ctx, &deal, solver.FastNodes/8); !errors.Is(err, ErrUncertified) {
			return deal, err
		}
	}
}

// keepDeal stores a deal, or returns the one that already has its number. A
// stored line is never replaced, so that par stays what players were told.
func keepDeal(tx *storage.Tx, deal storage.Deal) (storage.Deal, error) {
	if deal.Number != 0 {
		if err := tx.Lock(storage.DealLock(deal.Difficulty, deal.Number)); err != nil {
			return deal, err
		}
		known, err := tx.NumberedDeal(deal.Difficulty, deal.Number)
		switch {
		case err == nil && known.Line == "":
			known.Line, known.Par = deal.Line, deal.Par
			fallthrough
		case err == nil:
			known.Spare, known.Grade = deal.Spare, cmp.Or(known.Grade, deal.Grade)
			deal = known
		case !errors.Is(err, storage.ErrNotFound):
			return deal, err
		}
	}
	err := tx.PutDeal(&deal)
	return deal, err
}

// puzzleKind names a pool of puzzles.
type puzzleKind struct {
	difficulty engine.Difficulty
	level      puzzle.Level
	daily      bool // its puzzles are for days, and come from secret shuffles
}

// makePuzzle looks through deals until one has a puzzle, and adds that to the pool.
func (d *Dealer) makePuzzle(ctx context.Context, kind puzzleKind) error {
	for {
		spare := storage.Puzzle{Difficulty: kind.difficulty, Level: int(kind.level), Daily: kind.daily, Spare: true}
		if kind.daily {
			spare.Cards = engine.Shuffle(kind.difficulty, d.chance).String()
		} else {
			spare.Number = d.chance.number()
		}
		deal, err := DealOf(spare)
		if err != nil {
			return err
		}
		made, found, err := puzzle.Find(ctx, deal, kind.level, d.queue.Pause(ctx))
		if err != nil {
			return err
		}
		if found {
			spare.Lead, spare.Solution = made.Lead.String(), made.Solution.String()
			return d.store.Write(ctx, nil, func(tx *storage.Tx) error { return tx.AddPuzzle(spare) })
		}
	}
}

// DealOf returns the deal that a puzzle comes from.
func DealOf(p storage.Puzzle) (engine.Deal, error) {
	if p.Number == 0 {
		return engine.ParseDeal(p.Cards)
	}
	return engine.Numbered(p.Difficulty, p.Number)
}

package play

import (
	"context"
	"errors"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/storage"
)

// errNeedsDeal rolls a transaction back so that the solver can make the deal, or
// the puzzle, that it lacks.
var errNeedsDeal = errors.New("no certified deal is at hand")

func numberedDeal(d engine.Difficulty, number int) (storage.Deal, error) {
	cards, err := engine.Numbered(d, number)
	return storage.Deal{Difficulty: d, Number: int64(number), Cards: cards.String()}, err
}

// certify gives deal a line that wins under the standard rules, or returns
// ErrUncertified. The solver has replayed the line on the engine.
func (q *queue) certify(ctx context.Context, deal *storage.Deal, nodes int64) error {
	_, game, err := replay(*deal, "")
	if err != nil {
		return err
	}
	found, err := q.solve(ctx, game.Position(), engine.Rules{}, nodes)
	if err != nil {
		return err
	}
	if found.Verdict != solver.Won {
		return ErrUncertified
	}
	deal.Line, deal.Par = found.Line.String(), found.Line.CardMoves()
	return nil
}

// freshDeal shuffles until it has a certified deal for the pool. Any deal will
// do, so it gives up early on a stubborn one.
func (q *queue) freshDeal(ctx context.Context, random *chance, pool storage.Pool) (deal storage.Deal, err error) {
	for {
		if !pool.Numbered {
			deal = storage.Deal{Difficulty: pool.Difficulty, Cards: engine.Shuffle(pool.Difficulty, random).String()}
		} else if deal, err = numberedDeal(pool.Difficulty, random.number()); err != nil {
			return deal, err
		}
		if err := q.certify(ctx, &deal, solver.FastNodes/8); !errors.Is(err, ErrUncertified) {
			return deal, err
		}
	}
}

// keepDeal stores a deal, or returns the one that already has its number. A
// stored line is never replaced, so that par stays what players were told.
func (t *txn) keepDeal(deal storage.Deal) (storage.Deal, error) {
	if deal.Number != 0 {
		if err := t.Lock(storage.DealLock(deal.Difficulty, deal.Number)); err != nil {
			return deal, err
		}
		known, err := t.NumberedDeal(deal.Difficulty, deal.Number)
		switch {
		case err == nil && known.Line == "":
			known.Line, known.Par = deal.Line, deal.Par
			fallthrough
		case err == nil:
			known.Spare = deal.Spare
			deal = known
		case !errors.Is(err, storage.ErrNotFound):
			return deal, err
		}
	}
	err := t.PutDeal(&deal)
	return deal, err
}

// supply gets certified deals to a transaction. The first run of the
// transaction looks in the database. If that has none, the solver makes one in
// between, and the second run uses it.
type supply struct {
	queue  *queue
	chance *chance
	pool   storage.Pool // the pool that was empty
	wanted storage.Deal // or else the deal that has no line
	puzzle puzzleKind   // or else the kind of puzzle that was lacking
	made   storage.Deal
	took   bool
}

func (p *supply) spare(t *txn, pool storage.Pool) (storage.Deal, error) {
	// The pool may have changed since the deal was made, as when an admin sets another difficulty.
	if p.made.Line != "" && pool == (storage.Pool{Difficulty: p.made.Difficulty, Numbered: p.made.Number != 0}) {
		return t.keepDeal(p.made)
	}
	p.pool, p.puzzle, p.took = pool, puzzleKind{}, true
	deal, err := t.TakeSpare(pool)
	return deal, missing(err, errNeedsDeal)
}

func (p *supply) numbered(t *txn, d engine.Difficulty, number int) (storage.Deal, error) {
	if p.made.Line != "" && p.made.Difficulty == d {
		return t.keepDeal(p.made)
	}
	deal, err := numberedDeal(d, number)
	if err == nil {
		deal, err = t.keepDeal(deal)
	}
	if err != nil || deal.Line != "" {
		return deal, err
	}
	p.wanted = storage.Deal{Difficulty: d, Number: deal.Number, Cards: deal.Cards}
	return deal, errNeedsDeal
}

// lookedFor takes the error of a search for a puzzle. If none was found, one is made.
func (p *supply) lookedFor(kind puzzleKind, err error) error {
	p.puzzle, p.took = kind, true
	return missing(err, errNeedsDeal)
}

func (p *supply) solve(ctx context.Context) (err error) {
	if p.wanted.Number == 0 {
		p.made, err = p.queue.freshDeal(ctx, p.chance, p.pool)
		return err
	}
	p.made = p.wanted
	return p.queue.certify(ctx, &p.made, solver.FastNodes)
}

// writeWithDeal runs a transaction that may need a certified deal or a puzzle. It starts
// with the lock of the player or, if there is none, of the place. fn should spend
// its allowance before it asks for the deal, so that a player who has none left
// cannot keep the solver busy.
func (s *Service) writeWithDeal(ctx context.Context, who Actor, fn func(*txn, *supply) error) error {
	p := supply{queue: s.queue, chance: s.chance}
	lock := storage.PlayerLock(who.Player)
	if who.Player == "" {
		lock = storage.PlaceLock(who.Server)
	}
	transaction := s.asWriter(ctx, who, func(t *txn) error { return fn(t, &p) })
	write := func() error { return s.store.WriteLocking(ctx, []storage.Lock{lock}, transaction) }
	err := write()
	for errors.Is(err, errNeedsDeal) {
		// Someone ahead in the queue may have made the deal, as when a whole server
		// asks for one daily. So the transaction is tried again before any solving.
		var written bool
		job := func(ctx context.Context) error {
			if err := write(); !errors.Is(err, errNeedsDeal) {
				written = true
				return err
			}
			if p.puzzle != (puzzleKind{}) {
				return s.makePuzzle(ctx, p.puzzle)
			}
			return p.solve(ctx)
		}
		if p.wanted.Number == 0 {
			// An empty pool is not the player's doing, and does not count as a search.
			err = s.queue.run(ctx, &s.queue.deals, queueName(who), job)
		} else if err = s.limits.spend(who.Player, searches, s.now()); err == nil {
			err = s.queue.runSearch(ctx, &s.queue.deals, queueName(who), job)
		}
		if err == nil && !written {
			err = write()
		}
	}
	if p.took {
		s.wakePool()
	}
	return err
}

// queueName is who owns the actor's job in the queue: the player or, if there is none, the place.
func queueName(who Actor) string {
	if who.Player == "" {
		return "server " + who.Server
	}
	return who.Player
}

package dealer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/solver/puzzle"
	"spiderbot/storage"
)

const (
	spareWinningDeals = 10 // at each difficulty and grade
	spareSecretDeals  = 2  // at each difficulty and grade, beyond one for each place that posts such dailies
	sparePuzzles      = 5  // at each difficulty, for each level and for days
)

var errPoolsFull = errors.New("every pool is full")

func (d *Dealer) wake() {
	select {
	case d.taken <- struct{}{}:
	default:
	}
}

// KeepPools fills the pools of deals, and then those of puzzles, until ctx ends. It
// gives way to players' searches, and works at most half of the time unless a pool
// of deals is empty.
func (d *Dealer) KeepPools(ctx context.Context) {
	for ctx.Err() == nil {
		started := time.Now()
		urgent, err := d.addSpare(ctx)
		rest, wake := time.Since(started), (<-chan struct{})(nil)
		switch {
		case errors.Is(err, errPoolsFull):
			rest, wake = time.Minute, d.taken
		case errors.Is(err, queue.ErrBusy), errors.Is(err, context.Canceled):
			rest = time.Second
		case err != nil:
			d.log.Error("Cannot add a deal to the pool", "error", err)
			rest = time.Minute
		case urgent:
			continue
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(rest):
		}
	}
}

// addSpare adds to the pool that has the fewest, and reports whether that was an empty pool of deals.
func (d *Dealer) addSpare(ctx context.Context) (urgent bool, err error) {
	defer panicAs(&err)
	var pool storage.Pool
	var kind puzzleKind
	var had int
	err = d.store.Read(ctx, func(tx *storage.Tx) (err error) {
		if pool, had, err = shortestPool(tx); err == nil && pool.Difficulty == 0 {
			kind, err = scarcestPuzzles(tx)
		}
		return err
	})
	switch {
	case err != nil:
		return false, err
	case pool.Difficulty == 0:
		return false, d.queue.WhenIdle(ctx, func(ctx context.Context) error { return d.makePuzzle(ctx, kind) })
	}
	var deal storage.Deal
	err = d.queue.WhenIdle(ctx, func(ctx context.Context) (err error) {
		deal, err = d.freshDeal(ctx, pool)
		return err
	})
	if err != nil {
		return false, err
	}
	deal.Spare = true
	return had == 0, d.store.Write(ctx, nil, func(tx *storage.Tx) error {
		_, err := keepDeal(tx, deal)
		return err
	})
}

// panicAs, when deferred, turns a panic into an error, so that background work cannot end the bot.
func panicAs(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("panic: %v", r)
	}
}

// shortestPool returns the zero Pool if every pool of deals is full.
func shortestPool(tx *storage.Tx) (shortest storage.Pool, fewest int, err error) {
	for _, g := range engine.Grades() {
		for _, d := range engine.Difficulties() {
			posting, err := tx.PostingPlaces(d, g)
			if err != nil {
				return shortest, 0, err
			}
			for _, pool := range []storage.Pool{{Difficulty: d, Grade: g, Numbered: true}, {Difficulty: d, Grade: g}} {
				want := spareWinningDeals
				if !pool.Numbered {
					want = spareSecretDeals + posting
				}
				have, err := tx.Spares(pool)
				if err != nil {
					return shortest, 0, err
				}
				if have < want && (shortest.Difficulty == 0 || have < fewest) {
					shortest, fewest = pool, have
				}
			}
		}
	}
	return shortest, fewest, nil
}

// scarcestPuzzles returns errPoolsFull if no kind is short.
func scarcestPuzzles(tx *storage.Tx) (scarcest puzzleKind, err error) {
	fewest := sparePuzzles
	for _, kind := range []puzzleKind{{level: DayLevel, daily: true}, {level: puzzle.Easy}, {level: puzzle.Medium}, {level: puzzle.Hard}} {
		for _, kind.difficulty = range engine.Difficulties() {
			have, err := tx.SparePuzzles(kind.difficulty, int(kind.level), kind.daily)
			if err != nil {
				return scarcest, err
			}
			if have < fewest {
				scarcest, fewest = kind, have
			}
		}
	}
	if fewest == sparePuzzles {
		return scarcest, errPoolsFull
	}
	return scarcest, nil
}

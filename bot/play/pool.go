package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

const (
	spareWinningDeals = 20 // at each difficulty
	spareDailyDeals   = 4  // at each difficulty, beyond one for each server that posts
)

func (s *Service) wakePool() {
	select {
	case s.taken <- struct{}{}:
	default:
	}
}

// KeepPool keeps certified deals ready, for Winning Deals and for every
// server's next daily, and then puzzles, until ctx ends. It gives way to players'
// searches, and works at most half of the time unless a pool is empty.
func (s *Service) KeepPool(ctx context.Context) {
	for ctx.Err() == nil {
		started := time.Now()
		had, err := s.addSpare(ctx)
		rest, wake := time.Since(started), (<-chan struct{})(nil)
		switch {
		case errors.Is(err, errPoolFull):
			rest, wake = time.Minute, s.taken
		case errors.Is(err, ErrBusy), errors.Is(err, context.Canceled):
			rest = time.Second
		case err != nil:
			s.log.Error("cannot add a deal to the pool", "error", err)
			rest = time.Minute
		case had == 0:
			continue
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(rest):
		}
	}
}

var errPoolFull = errors.New("every pool is full")

// addSpare adds a deal to the pool that has the fewest, and returns how many that had.
func (s *Service) addSpare(ctx context.Context) (had int, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	var pool storage.Pool
	err = s.read(ctx, Actor{}, func(t *txn) (err error) {
		pool, had, err = t.shortestPool()
		return err
	})
	if errors.Is(err, errPoolFull) {
		return sparePuzzles, s.addSparePuzzle(ctx)
	}
	if err != nil {
		return had, err
	}
	var deal storage.Deal
	err = s.queue.whenIdle(ctx, func(ctx context.Context) (err error) {
		deal, err = s.queue.freshDeal(ctx, s.chance, pool)
		return err
	})
	if err != nil {
		return had, err
	}
	deal.Spare = true
	return had, s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		_, err := t.keepDeal(deal)
		return err
	})
}

func (t *txn) shortestPool() (shortest storage.Pool, fewest int, err error) {
	for _, d := range engine.Difficulties() {
		posting, err := t.PostingServers(d)
		if err != nil {
			return shortest, 0, err
		}
		for _, pool := range []storage.Pool{{Difficulty: d, Numbered: true}, {Difficulty: d}} {
			want := spareWinningDeals
			if !pool.Numbered {
				want = spareDailyDeals + posting
			}
			have, err := t.Spares(pool)
			if err != nil {
				return shortest, 0, err
			}
			if have < want && (shortest.Difficulty == 0 || have < fewest) {
				shortest, fewest = pool, have
			}
		}
	}
	if shortest.Difficulty == 0 {
		return shortest, 0, errPoolFull
	}
	return shortest, fewest, nil
}

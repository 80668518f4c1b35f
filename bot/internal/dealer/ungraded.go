package dealer

import (
	"context"
	"math"
	"time"

	"spiderbot/storage"
)

// gradedAtOnce is how many stored deals get their grades in one write.
const gradedAtOnce = 20

// GradeStoredDeals grades the Winning Deals that were stored without a grade, newest
// first. It works a third of the time, and returns when none is left or ctx ends.
func (d *Dealer) GradeStoredDeals(ctx context.Context) {
	for below := int64(math.MaxInt64); ; {
		started := time.Now()
		lowest, err := d.gradeBelow(ctx, below)
		rest := 2 * time.Since(started)
		switch {
		case ctx.Err() != nil, err == nil && lowest == 0:
			return
		case err != nil:
			d.log.Error("Cannot grade the stored deals", "error", err)
			rest = time.Minute
		default:
			below = lowest
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
	}
}

// gradeBelow grades a few deals whose ids are below that one. It returns the lowest
// of their ids, or zero if there was none. A deal whose cards are damaged is passed over.
func (d *Dealer) gradeBelow(ctx context.Context, below int64) (lowest int64, err error) {
	defer panicAs(&err)
	var deals []storage.Deal
	err = d.store.Read(ctx, func(tx *storage.Tx) (err error) {
		deals, err = tx.UngradedDeals(below, gradedAtOnce)
		return err
	})
	if err != nil || len(deals) == 0 {
		return 0, err
	}
	for i := range deals {
		if err := d.gradeDeal(ctx, &deals[i]); ctx.Err() != nil {
			return 0, ctx.Err()
		} else if err != nil {
			d.log.Error("Cannot grade a stored deal", "deal", deals[i].ID, "error", err)
		}
	}
	return deals[len(deals)-1].ID, d.store.Write(ctx, nil, func(tx *storage.Tx) (err error) {
		for i := 0; i < len(deals) && err == nil; i++ {
			err = tx.SaveGrade(deals[i])
		}
		return err
	})
}

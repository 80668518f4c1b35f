package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// removedRetention is how long a place's data outlives the bot's removal, in case that was a mistake.
	removedRetention = 30 * 24 * time.Hour
	// idleRetention is how long the data of a place without the bot outlives its last game.
	idleRetention = 365 * 24 * time.Hour
	// droppedRetention is how long the buttons of a game that was never played keep working.
	droppedRetention  = 30 * 24 * time.Hour
	solutionRetention = 90 * 24 * time.Hour
	// keyRetention is far longer than it can take to deliver a request twice.
	keyRetention = time.Hour

	// TidyBatch is how many games one tidying ends or deletes.
	TidyBatch = 100
	// purgeBatch is how many rows of a place are deleted in one transaction.
	purgeBatch = 500
	// longestStep is how far the trusted time moves at each tidying.
	longestStep = 30 * time.Minute
)

// Tidy deletes what has been kept long enough, and the last traces of all that
// has been deleted. It is meant to run once a minute.
//
// Nothing expires while the clock has just jumped. A stored time follows the clock
// by a small step at each call, and must have caught up. So a jump of a day is
// believed after about an hour, and one of a year after 12 days.
func (s *Service) Tidy(ctx context.Context) error {
	var expired []string
	err := s.WriteAlone(ctx, Actor{}, func(t *Txn) error {
		trusted, err := t.DB.TrustedTime()
		if err != nil {
			return err
		}
		trusted = cmp.Or(trusted, t.Now)
		jump := t.Now.Sub(trusted)
		err = errors.Join(t.DB.SetTrustedTime(trusted.Add(min(max(jump, -longestStep), longestStep))), t.DB.DeleteBlankEntries())
		if err != nil || jump > longestStep {
			return err
		}
		if expired, err = t.expiredPlaces(); err != nil {
			return err
		}
		return errors.Join(
			tell(s, func(m Tidier) error { return m.Tidy(t) }),
			t.DB.PruneDropped(t.Now.Add(-droppedRetention), TidyBatch),
			t.DB.Expire(t.Now.Add(-keyRetention), t.Now.Add(-solutionRetention)))
	})
	for i := 0; i < len(expired) && err == nil; i++ {
		err = s.purge(ctx, expired[i])
	}
	if err != nil {
		return err
	}
	return s.store.Scrub(ctx)
}

func (t *Txn) expiredPlaces() ([]string, error) {
	return t.DB.ExpiredPlaces(t.Now.Add(-removedRetention), t.Now.Add(-idleRetention))
}

// purge deletes a place in batches, between which players' moves get their turns.
// A place that comes back meanwhile keeps what is left.
func (s *Service) purge(ctx context.Context, place string) error {
	for done := false; !done; {
		err := s.WriteAlone(ctx, Actor{}, func(t *Txn) error {
			still, err := t.expiredPlaces()
			if done = !slices.Contains(still, place); err == nil && !done {
				done, err = t.DB.PurgePlace(place, purgeBatch)
			}
			return err
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

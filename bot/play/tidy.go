package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"spiderbot/storage"
)

const (
	// serverRetention is how long a server's data outlives the bot's removal,
	// in case that was a mistake.
	serverRetention = 30 * 24 * time.Hour
	// idleRetention is how long the data of a place without the bot outlives its last game.
	idleRetention = 365 * 24 * time.Hour
	// droppedRetention is how long the buttons of a game that was never played keep working.
	droppedRetention = 30 * 24 * time.Hour
	// raceGameRetention is how long the game of a race that has closed can lie unplayed.
	raceGameRetention = 24 * time.Hour
	solutionRetention = 90 * 24 * time.Hour
	// requestRetention is far longer than Discord can take to deliver a command twice.
	requestRetention = time.Hour
	// purgeBatch is how many rows of a server are deleted in one transaction.
	purgeBatch = 500
)

// Tidy deletes what has been kept long enough, and the last traces of all that
// has been deleted. Nothing expires while the clock has just jumped.
func (s *Service) Tidy(ctx context.Context) error {
	now, steady, err := s.steadyTime(ctx)
	if steady {
		err = errors.Join(s.purgePlaces(ctx, now), s.expire(ctx, now))
	}
	if err != nil {
		return err
	}
	if err := s.writeLocking(ctx, Actor{}, nil, func(t *txn) error { return t.DeleteBlankEntries() }); err != nil {
		return err
	}
	return s.store.Scrub(ctx)
}

// purgePlaces deletes the places whose time is up.
func (s *Service) purgePlaces(ctx context.Context, now time.Time) error {
	var ids []string
	expired := func(t *txn) ([]string, error) {
		return t.ExpiredServers(now.Add(-serverRetention), now.Add(-idleRetention))
	}
	err := s.read(ctx, Actor{}, func(t *txn) (err error) {
		ids, err = expired(t)
		return err
	})
	if err != nil {
		return err
	}
	for _, id := range ids {
		// Players' moves get their turns between the batches. A server that comes
		// back meanwhile keeps what is left.
		for done := false; !done; {
			err := s.writeAlone(ctx, Actor{Server: id}, func(t *txn) error {
				still, err := expired(t)
				if done = !slices.Contains(still, id); err == nil && !done {
					done, err = t.PurgeServer(id, purgeBatch)
				}
				return err
			})
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}

// expire ends the games that were left in closed races, and deletes the games
// that were never played and the short-lived records.
func (s *Service) expire(ctx context.Context, now time.Time) error {
	err := s.writeAlone(ctx, Actor{}, func(t *txn) error {
		left, err := t.LeftRaceGames(now.Add(-raceGameRetention), claimSize)
		if err != nil {
			return err
		}
		for _, row := range left {
			g, err := t.outline(row)
			if err == nil {
				err = g.abandon()
			}
			if err != nil {
				return err
			}
		}
		_, err = t.PruneDropped(now.Add(-droppedRetention), claimSize)
		return err
	})
	if err != nil {
		return err
	}
	return s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		return t.Expire(storage.Expiry{
			Requests: now.Add(-requestRetention), Attempts: now.Add(-attemptRetention), Solutions: now.Add(-solutionRetention),
		})
	})
}

package play

import (
	"cmp"
	"context"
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
	droppedRetention  = 30 * 24 * time.Hour
	solutionRetention = 90 * 24 * time.Hour
	// requestRetention is far longer than Discord can take to deliver a command twice.
	requestRetention = time.Hour
	// purgeBatch is how many rows of a server are deleted in one transaction.
	purgeBatch = 500
)

// Forget deletes the player's data. It keeps, until each closes, the bare fact
// that they have started a contest that is still open, and returns how many those are.
func (s *Service) Forget(ctx context.Context, who Actor) (kept int, err error) {
	// It is paid for before the write, for which every other write waits.
	if err := s.limits.spend(who.Player, deletions, s.now()); err != nil {
		return 0, err
	}
	err = s.writeAlone(ctx, who, func(t *txn) (err error) {
		played, err := t.dailiesPlayed()
		if err != nil {
			return err
		}
		if kept, err = t.DeletePlayer(who.Player, t.now); err != nil {
			return err
		}
		for server, days := range played {
			if err := t.revise(server, days); err != nil {
				return err
			}
		}
		return nil
	})
	return kept, err
}

// dailiesPlayed returns the days whose boards list the player, in order, for each server.
func (t *txn) dailiesPlayed() (map[string][]storage.Day, error) {
	entries, err := t.EntriesOf(t.who.Player)
	played := map[string][]storage.Day{}
	for _, e := range entries {
		day, err := t.Day(e.Day)
		if err != nil {
			return nil, err
		}
		if !isRace(day) {
			played[day.Server] = append(played[day.Server], day)
		}
	}
	return played, err
}

// Tidy deletes what has been kept long enough, and the last traces of all that
// has been deleted.
func (s *Service) Tidy(ctx context.Context) error {
	now := s.now()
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
	err = s.writeAlone(ctx, Actor{}, func(t *txn) error {
		_, err := t.PruneDropped(now.Add(-droppedRetention), claimSize)
		return err
	})
	if err != nil {
		return err
	}
	err = s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		return t.Expire(storage.Expiry{
			Days: now, Requests: now.Add(-requestRetention), Attempts: now.Add(-attemptRetention), Solutions: now.Add(-solutionRetention),
		})
	})
	if err != nil {
		return err
	}
	return s.store.Scrub(ctx)
}

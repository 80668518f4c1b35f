package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

// Term is one spell of a process as the leader.
type Term = storage.Term

// Lead calls lead whenever this process is elected to do the work that only one
// may: see [storage.Store.Lead].
func (s *Service) Lead(ctx context.Context, lease time.Duration, lead func(context.Context, *Term) error) error {
	return s.store.Lead(ctx, lease, s.log, func(ctx context.Context, term *Term) error {
		// The first write throws the spare secrets away and notices a restore. It
		// comes before cron and the pool look. If it fails, the next write does that.
		_ = s.writeLocking(ctx, Actor{}, nil, func(*txn) error { return nil })
		return lead(ctx, term)
	})
}

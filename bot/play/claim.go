package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

const (
	// postLease keeps a second process off a message that is being sent or edited.
	// It ends before cron's next minute, which then takes up what was cut short.
	postLease = 50 * time.Second
	// nonceLife is the short end of the few minutes for which a repeat of a
	// message is dropped by its nonce.
	nonceLife = 2 * time.Minute
	// attemptRetention outlasts the longest time for which a message is tried.
	attemptRetention = longestDay
	// claimSize is the most jobs of one kind that one transaction claims.
	claimSize = 100
)

// Claim is the right to send one new message, for a short time.
type Claim struct {
	// Nonce is the same in every attempt at the message.
	Nonce string
	// InDoubtSince is set if an attempt made at that time or later may have
	// arrived, too long ago for Nonce to stop a repeat. The caller must then look
	// for the message before sending it.
	InDoubtSince time.Time

	first bool // no attempt came before this one
	until time.Time
}

// claim records an attempt at a message. The transaction that records the
// message as sent must forget the attempts.
func (t *txn) claim(nonce string) (Claim, error) {
	earlier, err := t.Attempt(nonce, t.now)
	c := Claim{Nonce: nonce, first: earlier.IsZero(), until: t.now.Add(postLease)}
	if !c.first && c.until.Sub(earlier) > nonceLife {
		c.InDoubtSince = earlier
	}
	return c, err
}

// Holds reports whether a claim's message may still be sent. Once it may not,
// another process may have sent it.
func (s *Service) Holds(c Claim) bool { return s.now().Before(c.until) }

// EndClaims makes every claimed daily post and announcement due again. It is for
// a new leader, which can so repeat what was cut short while the nonce still
// counts. A message that is really on its way is safe for the same reason.
func (s *Service) EndClaims(ctx context.Context) error {
	return s.writeAlone(ctx, Actor{}, func(t *txn) error { return t.HastenPosts(t.now, t.now.Add(postLease)) })
}

// claimDue locks a batch of due rows, and has take put each one off. It returns
// the jobs that take wants done.
func claimDue[Row, Job any](
	ctx context.Context, s *Service, find func(*storage.Tx, time.Time, int) ([]Row, error), lockOf func(Row) storage.Lock,
	take func(*txn, Row) (job Job, wanted bool, err error),
) (jobs []Job, err error) {
	err = s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		rows, err := lockDue(t, func(now time.Time, limit int) ([]Row, error) { return find(t.Tx, now, limit) }, lockOf)
		if err != nil {
			return err
		}
		jobs = nil // The transaction may be run again.
		for _, row := range rows {
			job, wanted, err := take(t, row)
			if err != nil {
				return err
			}
			if wanted {
				jobs = append(jobs, job)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return jobs, nil
}

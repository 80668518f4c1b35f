// Package outbox decides when each message that the bot sends unprompted is tried:
// every post, edit, announcement, role and reminder.
//
// A transaction asks for a job with [storage.Tx.AskJob], so the request commits
// with the change that calls for it. A job holds no content. Whoever claims it
// reads what there is to send just then, and may find nothing. So a job that runs
// early or twice does no harm, and one that a crash cuts short simply runs again.
package outbox

import (
	"context"
	"time"

	"spiderbot/storage"
)

const (
	// claimLife is how long a claim keeps other processes off a job.
	claimLife = 50 * time.Second
	// nonceLife is the short end of the few minutes for which Discord drops a repeat of a message.
	nonceLife = 2 * time.Minute

	// The wait after a failure doubles from the first figure to the second.
	firstRetry, longestRetry = 5 * time.Second, 5 * time.Minute
	doublings                = 6
	// A problem that only an admin can cure waits longer, since Discord bans a host
	// for many refusals. It is given up after about two days.
	firstLastingRetry, longestLastingRetry = 5 * time.Minute, time.Hour
	mostLastingFailures                    = 50
)

// The outbox's records.
type (
	// Kind says what sort of message a job sends. Each mode names its own.
	Kind = storage.JobKind
	// Key names a job.
	Key = storage.JobKey
	// Job is a claimed job.
	Job = storage.Job
)

// Outbox is safe for concurrent use, and several may share one database.
type Outbox struct {
	store *storage.Store
	now   func() time.Time
	began time.Time // when this process started
}

// New returns the outbox of a database.
func New(store *storage.Store, now func() time.Time) *Outbox { return &Outbox{store, now, now()} }

// Due returns the jobs of a kind that can be claimed. It costs no write.
func (o *Outbox) Due(ctx context.Context, kind Kind) (keys []Key, err error) {
	err = o.store.Read(ctx, func(tx *storage.Tx) (err error) {
		keys, err = tx.DueJobs(kind, o.now())
		return err
	})
	return keys, err
}

// Claim reserves up to limit due jobs of a kind for the caller, who ends each with
// Done or Failed. One that is not ended is due again when its claim runs out.
func (o *Outbox) Claim(ctx context.Context, kind Kind, limit int) (jobs []Job, err error) {
	err = o.store.Write(ctx, nil, func(tx *storage.Tx) (err error) {
		jobs, err = tx.ClaimJobs(kind, o.now(), o.now().Add(claimLife), limit)
		return err
	})
	return jobs, err
}

// ClaimThese is Claim for those of the jobs with these keys that are due.
func (o *Outbox) ClaimThese(ctx context.Context, keys ...Key) (jobs []Job, err error) {
	err = o.store.Write(ctx, nil, func(tx *storage.Tx) error {
		jobs = nil
		for _, key := range keys {
			claimed, err := tx.ClaimJob(key, o.now(), o.now().Add(claimLife))
			if jobs = append(jobs, claimed...); err != nil {
				return err
			}
		}
		return nil
	})
	return jobs, err
}

// Left returns how long a job's claim still stands. After that, another process may
// have sent its message.
func (o *Outbox) Left(job Job) time.Duration { return job.HeldUntil.Sub(o.now()) }

// InDoubt reports whether a new message that was first due at that time must be
// looked for before it is sent. It need not be while its nonce would still stop
// a repeat, unless this process started since: its database may be a restored one.
func (o *Outbox) InDoubt(job Job, firstDue time.Time) bool {
	return job.HeldUntil.Sub(firstDue) > nonceLife || o.began.After(firstDue)
}

// Done ends a job. It runs again only if it has been asked for since it was claimed.
func (o *Outbox) Done(ctx context.Context, job Job) error {
	return o.store.Write(ctx, nil, func(tx *storage.Tx) error { return tx.EndJob(job) })
}

// Failure says how a try at a job went wrong.
type Failure struct {
	Problem Problem
	Wait    time.Duration // the least that Discord asks the bot to wait
	// Expires is when the job will have something else to send, if that is known.
	// The next try is no later.
	Expires time.Time
}

// Failed sets the time of a job's next try, or gives it up.
func (o *Outbox) Failed(ctx context.Context, job Job, f Failure) error {
	// An outage counts only as far as the wait still grows, so it brings no job nearer to being given up.
	first, longest, failures := firstRetry, longestRetry, max(job.Failures, min(job.Failures+1, doublings))
	if f.Problem.Lasting() {
		if failures = job.Failures + 1; failures >= mostLastingFailures && f.Expires.IsZero() {
			return o.Done(ctx, job)
		}
		first, longest = firstLastingRetry, longestLastingRetry
	}
	next := o.now().Add(max(min(first<<min(job.Failures, doublings), longest), f.Wait))
	if !f.Expires.IsZero() && next.After(f.Expires) {
		next = f.Expires
	}
	return o.store.Write(ctx, nil, func(tx *storage.Tx) error { return tx.HoldJob(job, failures, next) })
}

// EndClaims makes every claimed job due again. It is for a new leader, which can
// so repeat what was cut short while the nonce still counts. A message that is
// really on its way is safe for the same reason.
func (o *Outbox) EndClaims(ctx context.Context) error {
	return o.store.Write(ctx, nil, func(tx *storage.Tx) error { return tx.EndClaims(o.now()) })
}

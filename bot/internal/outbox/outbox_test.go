package outbox

import (
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

var letter = Key{Kind: "letter", Place: "place"}

// rig is an outbox whose clock stands still until it is moved.
type rig struct {
	*Outbox
	t     *testing.T
	clock time.Time
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	store, err := storage.Open(t.Context(), storagetest.Location(t))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	r := &rig{t: t, clock: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)}
	r.Outbox = New(store, func() time.Time { return r.clock })
	return r
}

func (r *rig) write(fn func(*storage.Tx) error) {
	r.t.Helper()
	must(r.t, r.store.Write(r.t.Context(), nil, fn))
}

func (r *rig) ask(key Key, in time.Duration) {
	r.t.Helper()
	r.write(func(tx *storage.Tx) error { return tx.AskJob(key, r.clock.Add(in)) })
}

// claimAfter lets time pass, and claims the letters that are due.
func (r *rig) claimAfter(d time.Duration) []Job {
	r.t.Helper()
	r.clock = r.clock.Add(d)
	jobs, err := r.Claim(r.t.Context(), letter.Kind, 10)
	must(r.t, err)
	return jobs
}

// dueIn claims the one job, which must fall due after exactly that long.
func (r *rig) dueIn(d time.Duration) Job {
	r.t.Helper()
	if early := r.claimAfter(d - time.Millisecond); len(early) > 0 {
		r.t.Fatalf("a job is due before %v", d)
	}
	jobs := r.claimAfter(time.Millisecond)
	if len(jobs) != 1 {
		r.t.Fatalf("%d jobs are due after %v", len(jobs), d)
	}
	return jobs[0]
}

func (r *rig) done(job Job)            { r.t.Helper(); must(r.t, r.Done(r.t.Context(), job)) }
func (r *rig) fail(job Job, f Failure) { r.t.Helper(); must(r.t, r.Failed(r.t.Context(), job, f)) }
func (r *rig) wantEmpty()              { r.t.Helper(); equal(r.t, "jobs left", r.claimAfter(1000*time.Hour), nil) }

func TestAJobRunsOnceAtTheEarliestTimeAskedFor(t *testing.T) {
	r := newRig(t)
	for _, in := range []time.Duration{time.Hour, time.Minute, 2 * time.Minute} {
		r.ask(letter, in)
	}
	job := r.dueIn(time.Minute)
	equal(t, "the job", job.JobKey, letter)
	r.done(job)
	r.wantEmpty()
}

func TestOnlyWhatIsDueAndAskedForIsClaimed(t *testing.T) {
	r := newRig(t)
	parcel, later := Key{Kind: "parcel", Item: 1}, Key{Kind: "card"}
	r.ask(parcel, 0)
	r.ask(Key{Kind: "parcel", Item: 2}, 0)
	r.ask(later, time.Second)
	due, err := r.Due(t.Context(), "card")
	must(t, err)
	equal(t, "cards that are due", len(due), 0)
	equal(t, "letters", r.claimAfter(0), nil)
	jobs, err := r.ClaimThese(t.Context(), parcel, later, letter)
	must(t, err)
	equal(t, "the claims", jobs, []Job{{JobKey: parcel, HeldUntil: r.clock.Add(claimLife), Claimed: true}})
}

func TestAClaimEndsByItselfAndItsOldHolderChangesNothing(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	first := r.dueIn(0)
	equal(t, "held at first", r.Left(first) > 0, true)
	second := r.dueIn(claimLife)
	equal(t, "still held", r.Left(first) > 0, false)
	r.fail(first, Failure{Wait: time.Hour})
	r.done(first)
	r.done(r.dueIn(claimLife))
	r.fail(second, Failure{})
	r.wantEmpty()
}

func TestAJobThatIsAskedForWhileClaimedRunsAgainAfterwards(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	job := r.dueIn(0)
	r.ask(letter, 0)
	equal(t, "beside the first", r.claimAfter(time.Second), nil)
	r.done(job)
	job = r.claimAfter(0)[0]
	r.ask(letter, time.Hour)
	r.done(job)
	r.done(r.dueIn(time.Hour))
	r.wantEmpty()
}

func TestALaterRequestOutlivesAnEarlierTryThatFails(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	job := r.dueIn(0)
	r.ask(letter, time.Hour)
	r.fail(job, Failure{})
	r.done(r.dueIn(firstRetry))
	equal(t, "failures after a success", r.dueIn(time.Hour-firstRetry).Failures, 0)
}

func TestTheWaitAfterAFailureGrows(t *testing.T) {
	const s, m = time.Second, time.Minute
	for problem, waits := range map[Problem][]time.Duration{
		Unreachable: {5 * s, 10 * s, 20 * s, 40 * s, 80 * s, 160 * s, 5 * m, 5 * m},
		CannotSend:  {5 * m, 10 * m, 20 * m, 40 * m, 60 * m, 60 * m},
	} {
		t.Run(string(problem), func(t *testing.T) {
			r := newRig(t)
			r.ask(letter, 0)
			job := r.dueIn(0)
			for _, wait := range waits {
				r.fail(job, Failure{Problem: problem})
				r.ask(letter, 0) // That does not shorten the wait.
				job = r.dueIn(wait)
			}
		})
	}
}

func TestTheNextTryKeepsToARateLimitAndToAnExpiry(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	r.fail(r.dueIn(0), Failure{Wait: 19 * time.Minute})
	job := r.dueIn(19 * time.Minute)
	r.fail(job, Failure{Problem: CannotSend, Expires: r.clock.Add(time.Minute)})
	r.fail(r.dueIn(time.Minute), Failure{Problem: CannotSend})

	r.write(func(tx *storage.Tx) error { return tx.ForgiveJob(letter, r.clock) })
	equal(t, "failures once they are forgiven", r.dueIn(0).Failures, 0)
}

func TestOnlyALastingProblemWithNoExpiryIsGivenUp(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	job := r.dueIn(0)
	job.Failures = mostLastingFailures - 2
	r.fail(job, Failure{Problem: NoAccess})
	r.fail(r.dueIn(longestLastingRetry), Failure{Problem: Unreachable})
	job = r.dueIn(longestRetry)
	r.fail(job, Failure{Problem: NoAccess, Expires: r.clock.Add(24 * time.Hour)})
	r.fail(r.dueIn(longestLastingRetry), Failure{Problem: NoAccess})
	r.wantEmpty()
}

func TestALongOutageBringsNoJobNearerToBeingGivenUp(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	for range mostLastingFailures {
		r.fail(r.claimAfter(longestRetry)[0], Failure{Problem: Unreachable})
	}
	r.fail(r.claimAfter(longestRetry)[0], Failure{Problem: NoAccess})
	r.dueIn(longestLastingRetry)
}

func TestJobsThatFailComeLast(t *testing.T) {
	r := newRig(t)
	r.ask(letter, 0)
	r.fail(r.dueIn(0), Failure{})
	fresh := Key{Kind: letter.Kind, Item: 1}
	r.ask(fresh, time.Minute)
	r.clock = r.clock.Add(time.Hour)
	jobs, err := r.Claim(t.Context(), letter.Kind, 1)
	must(t, err)
	equal(t, "the first", jobs[0].JobKey, fresh)
}

func TestANewLeaderEndsClaimsButNoBackOff(t *testing.T) {
	r := newRig(t)
	r.ask(Key{Kind: letter.Kind, Item: 1}, 0)
	r.fail(r.dueIn(0), Failure{Problem: NoAccess})
	r.ask(letter, time.Second)
	r.dueIn(time.Second)
	must(t, r.EndClaims(t.Context()))
	equal(t, "the job that is due again", r.dueIn(0).JobKey, letter)
}

func TestAMessageIsInDoubtOnceItsNonceMayHaveLapsed(t *testing.T) {
	r := newRig(t)
	started := r.clock
	r.ask(letter, 0)
	job := r.dueIn(0)
	equal(t, "on time", r.InDoubt(job, started), false)
	equal(t, "due before this process started", r.InDoubt(job, started.Add(-time.Second)), true)
	equal(t, "at the second try", r.InDoubt(r.dueIn(claimLife), started), false)
	equal(t, "at the third", r.InDoubt(r.dueIn(claimLife), started), true)
}

func TestAtOnceEachJobIsClaimedOnce(t *testing.T) {
	r := newRig(t)
	want := map[string]int{}
	for i := range 20 {
		want[fmt.Sprint(i)] = 1
		r.ask(Key{Kind: letter.Kind, Target: fmt.Sprint(i)}, 0)
	}
	var claimers sync.WaitGroup
	var claims [6][]Job
	var errs [6]error
	for i := range claims {
		claimers.Go(func() { claims[i], errs[i] = r.Claim(t.Context(), letter.Kind, 8) })
	}
	claimers.Wait()
	got := map[string]int{}
	for i, jobs := range claims {
		must(t, errs[i])
		for _, job := range jobs {
			got[job.Target]++
		}
	}
	equal(t, "claims of each job", got, want)
}

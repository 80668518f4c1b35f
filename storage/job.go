package storage

import "time"

// JobKind says what sort of message a job of the outbox sends. The values are stored.
type JobKind string

// JobKey names a job. Which of the other fields it uses depends on its kind.
type JobKey struct {
	Kind   JobKind
	Place  string
	Item   int64  // the id of a contest, a game or an announcement
	Target string // a channel, a message or a player
}

func (k *JobKey) fields() []any { return []any{&k.Kind, &k.Place, &k.Item, &k.Target} }

// Job is a row of the outbox: a message that is to be sent or edited.
type Job struct {
	JobKey
	DueAt time.Time // when it has been asked for; zero if not since its last claim
	// HeldUntil is set while a try is under way or has failed. The next try comes
	// at that time, whatever DueAt says.
	HeldUntil time.Time
	Claimed   bool // a try is under way
	Failures  int  // failed tries in a row
}

var outbox = newRelation("outbox", `kind place_id item_id target due_at held_until claimed failures`)

func (j *Job) fields() []any {
	return append(j.JobKey.fields(), (*instant)(&j.DueAt), (*instant)(&j.HeldUntil), &j.Claimed, &j.Failures)
}

const (
	jobColumns = `kind, place_id, item_id, target`
	isThatJob  = `kind = ?1 AND place_id = ?2 AND item_id = ?3 AND target = ?4 `
	// isPlayersJob selects the reminder of the player ?1, which is the one job that names a player.
	isPlayersJob = `place_id = '' AND target = ?1`
	// jobIsDue takes the time as ?5, so that it can follow isThatJob.
	jobIsDue = `(held_until = 0 AND due_at <= ?5 OR held_until BETWEEN 1 AND ?5) `
	// keepEarlier ends an insert of jobs. On PostgreSQL it locks a row that is there
	// already, so the job cannot be claimed before the change that it is to show commits.
	keepEarlier = `ON CONFLICT (` + jobColumns + `) DO UPDATE SET due_at = excluded.due_at WHERE outbox.due_at = 0 OR outbox.due_at > excluded.due_at`
)

// AskJob makes sure that a job is taken up no later than at, and after this transaction.
func (tx *Tx) AskJob(k JobKey, at time.Time) error {
	return tx.db.Exec(`INSERT INTO outbox (`+jobColumns+`, due_at) VALUES (?, ?, ?, ?, ?) `+keepEarlier, append(k.fields(), (*instant)(&at))...)
}

// AskEdits asks for a job of that kind for each of a contest's posts.
func (tx *Tx) AskEdits(kind JobKind, c Contest, at time.Time) error {
	return tx.db.Exec(`INSERT INTO outbox (`+jobColumns+`, due_at) SELECT CAST(?1 AS TEXT), CAST(?2 AS TEXT), contest_id, channel_id, CAST(?4 AS BIGINT)
		FROM posts WHERE contest_id = ?3 AND message_id <> '' AND deleted = 0 ORDER BY channel_id `+keepEarlier, kind, c.Place, c.ID, (*instant)(&at))
}

// Job returns a job, or a zero Job.
func (tx *Tx) Job(k JobKey) (Job, error) {
	return oneOr(tx, Job{}, outbox.selectFrom()+`WHERE `+isThatJob, k.fields()...)
}

// DueJobs returns the jobs of a kind that can be claimed.
func (tx *Tx) DueJobs(kind JobKind, now time.Time) ([]JobKey, error) {
	return all[JobKey](tx, `SELECT `+jobColumns+` FROM outbox WHERE kind = ?1 AND `+jobIsDue, append((&JobKey{Kind: kind}).fields(), (*instant)(&now))...)
}

// ClaimJobs holds up to limit due jobs of a kind until then, and returns them.
// Those that have been failing come last.
func (tx *Tx) ClaimJobs(kind JobKind, now, until time.Time, limit int) ([]Job, error) {
	return tx.claimJobs(`kind = ?1 `, JobKey{Kind: kind}, now, until, limit)
}

// ClaimJob is [Tx.ClaimJobs] for the job with that key.
func (tx *Tx) ClaimJob(k JobKey, now, until time.Time) ([]Job, error) {
	return tx.claimJobs(isThatJob, k, now, until, 1)
}

func (tx *Tx) claimJobs(which string, k JobKey, now, until time.Time, limit int) ([]Job, error) {
	return all[Job](tx, `WITH due AS MATERIALIZED (SELECT `+jobColumns+` FROM outbox WHERE `+which+`AND `+jobIsDue+`
			ORDER BY failures, due_at, item_id LIMIT ?7`+tx.db.Conn.SkipLocked()+`)
		UPDATE outbox SET held_until = ?6, claimed = 1, due_at = CASE WHEN due_at <= ?5 THEN 0 ELSE due_at END
		WHERE (`+jobColumns+`) IN (SELECT `+jobColumns+` FROM due) RETURNING `+jobColumns+`, due_at, held_until, claimed, failures`,
		append(k.fields(), (*instant)(&now), (*instant)(&until), limit)...)
}

// EndJob records that a claimed job is done. It stays only if it has been asked
// for again. If the claim has passed to someone else, nothing changes.
func (tx *Tx) EndJob(claimed Job) error {
	return tx.db.Each([]string{
		`DELETE FROM outbox WHERE ` + isThatJob + `AND held_until = ?5 AND due_at = 0`,
		`UPDATE outbox SET held_until = 0, claimed = 0, failures = 0 WHERE ` + isThatJob + `AND held_until = ?5`,
	}, append(claimed.JobKey.fields(), (*instant)(&claimed.HeldUntil))...)
}

// HoldJob ends the claim on a job that has failed, and sets its next try.
func (tx *Tx) HoldJob(claimed Job, failures int, until time.Time) error {
	return tx.db.Exec(`UPDATE outbox SET held_until = ?6, claimed = 0, failures = ?7 WHERE `+isThatJob+`AND held_until = ?5`,
		append(claimed.JobKey.fields(), (*instant)(&claimed.HeldUntil), (*instant)(&until), failures)...)
}

// ForgiveJob forgets a job's failures, so that it does not wait for its next try.
func (tx *Tx) ForgiveJob(k JobKey, now time.Time) error {
	return tx.db.Exec(`UPDATE outbox SET held_until = ?5, failures = 0 WHERE `+isThatJob+`AND held_until > 0 AND claimed = 0`,
		append(k.fields(), (*instant)(&now))...)
}

// EndClaims makes every claimed job due now.
func (tx *Tx) EndClaims(now time.Time) error {
	return tx.db.Exec(`UPDATE outbox SET held_until = ?1 WHERE held_until > ?1 AND claimed = 1`, (*instant)(&now))
}

// WakeJobs makes a place's jobs due now. Each looks afresh at what it has to do.
func (tx *Tx) WakeJobs(place string, now time.Time) error {
	return tx.db.Exec(`UPDATE outbox SET due_at = ?1 WHERE place_id = ?2 AND due_at > ?1`, (*instant)(&now), place)
}

// WakeJobsAfter makes every job that waits beyond limit due now.
func (tx *Tx) WakeJobsAfter(limit, now time.Time) error {
	return tx.db.Each([]string{
		`UPDATE outbox SET due_at = ?1 WHERE due_at > ?2`,
		`UPDATE outbox SET held_until = ?1 WHERE held_until > ?2`,
	}, (*instant)(&now), (*instant)(&limit))
}

// WakeStreakJobs makes the jobs of a kind due now whose target is a player with a
// streak that hangs on a place.
func (tx *Tx) WakeStreakJobs(kind JobKind, place string, now time.Time) error {
	return tx.db.Exec(`UPDATE outbox SET due_at = ?1 WHERE kind = ?2 AND due_at > ?1 AND ?3 =
		(SELECT contests.place_id FROM players JOIN contests ON contests.id = streak_latest_daily_id WHERE players.id = target)`,
		(*instant)(&now), kind, place)
}

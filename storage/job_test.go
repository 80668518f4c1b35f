package storage_test

import (
	"errors"
	"testing"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

func claim(t *testing.T, tx *storage.Tx, now int64, limit int) []storage.Job {
	t.Helper()
	claimed, err := tx.ClaimJobs("edit", at(now), at(now+50), limit)
	must(t, err)
	return claimed
}

func TestAJobFromItsRequestToItsEnd(t *testing.T) {
	key := storage.JobKey{Kind: "edit", Place: "s", Item: 1, Target: "c"}
	must(t, openAny(t).WriteAlone(t.Context(), func(tx *storage.Tx) error {
		want := func(when string, want storage.Job) {
			t.Helper()
			got, err := tx.Job(key)
			must(t, err)
			equal(t, when, got, want)
		}
		must(t, errors.Join(tx.AskJob(key, at(20)), tx.AskJob(key, at(10)), tx.AskJob(key, at(30)), tx.AskJob(storage.JobKey{Kind: "later"}, at(900))))
		equal(t, "claims before it is due", claim(t, tx, 9, 5), nil)
		due, err := tx.DueJobs("edit", at(10))
		must(t, err)
		equal(t, "the jobs that are due", due, []storage.JobKey{key})
		first := claim(t, tx, 10, 5)
		equal(t, "the claim", first, []storage.Job{{JobKey: key, HeldUntil: at(60), Claimed: true}})

		must(t, tx.AskJob(key, at(11)))
		equal(t, "claims while it is held", claim(t, tx, 59, 5), nil)
		must(t, tx.EndJob(first[0]))
		want("having been asked for during its try", storage.Job{JobKey: key, DueAt: at(11)})

		must(t, tx.HoldJob(claim(t, tx, 100, 5)[0], 1, at(500)))
		must(t, tx.EndClaims(at(110)))
		want("after a failure", storage.Job{JobKey: key, HeldUntil: at(500), Failures: 1})
		must(t, tx.ForgiveJob(key, at(120)))
		overtaken := claim(t, tx, 120, 5)
		must(t, tx.EndClaims(at(130)))
		last, err := tx.ClaimJob(key, at(130), at(180))
		must(t, errors.Join(err, tx.EndJob(overtaken[0]), tx.HoldJob(overtaken[0], 9, at(999))))
		want("after reports from a claim that has passed on", storage.Job{JobKey: key, HeldUntil: at(180), Claimed: true})
		must(t, tx.EndJob(last[0]))
		want("once it is done", storage.Job{})
		return nil
	}))
}

func TestEditsAreAskedForEachPostThatShowsAContest(t *testing.T) {
	s := populated(t, `UPDATE days SET number = 2 WHERE id = 2; UPDATE servers SET posting = 0, crown_at = 0; UPDATE posts SET message_id = '' WHERE day_id = 4;`)
	must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
		return errors.Join(tx.AskEdits("daily", storage.Contest{ID: 1, Place: server, Number: 1}, at(10)),
			tx.AskEdits("daily", storage.Contest{ID: 2, Place: server, Number: 2}, at(5)),
			tx.AskEdits("race", storage.Contest{ID: 3, Place: server}, at(10)), tx.AskEdits("race", storage.Contest{ID: 4, Place: server}, at(10)))
	}))
	equal(t, "the jobs", jobs(t, s), []storage.Job{job("daily", server, 1, channel, 10), job("daily", server, 2, channel, 5), job("race", server, 3, channel, 10)})
}

func TestAClaimPassesOverJobsThatOtherWritesHold(t *testing.T) {
	t.Parallel()
	s := openAt(t, storagetest.MigratedPostgres(t))
	key := func(item int64) storage.JobKey { return storage.JobKey{Kind: "edit", Item: item} }
	claimed := func(item int64) []storage.Job {
		return []storage.Job{{JobKey: key(item), HeldUntil: at(60), Claimed: true}}
	}
	write := func(fn func(*storage.Tx)) {
		must(t, s.Write(t.Context(), nil, func(tx *storage.Tx) error { fn(tx); return nil }))
	}
	write(func(tx *storage.Tx) {
		must(t, errors.Join(tx.AskJob(key(1), at(1)), tx.AskJob(key(2), at(2)), tx.AskJob(key(3), at(3))))
	})
	write(func(tx *storage.Tx) {
		equal(t, "the first claim", claim(t, tx, 10, 1), claimed(1))
		must(t, tx.AskJob(key(2), at(9))) // The job must show this write's change, so it has to wait.
		write(func(tx *storage.Tx) { equal(t, "a claim meanwhile", claim(t, tx, 10, 5), claimed(3)) })
	})
	write(func(tx *storage.Tx) { equal(t, "a claim afterwards", claim(t, tx, 10, 5), claimed(2)) })
}

package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

// mostFailedEdits is when an edit is given up: after two days of hourly tries,
// if only an admin can cure its problem.
const mostFailedEdits = 48

// CloseDays asks for the last edit of the posts of every daily that has closed,
// wherever they are and whether or not a new day has opened.
func (s *Service) CloseDays(ctx context.Context) error {
	return s.eachDueContest(ctx, (*storage.Tx).DailiesToSettle, func(t *txn, day storage.Day) error {
		day.Settled, day.EditAt = true, t.now
		return t.PutDay(&day)
	})
}

// outdatePosts marks the posts of the contests whose EditAt has come. It waits
// for the moves under way there: one that found an edit asked for already has
// not asked again, and must be in this one.
func (s *Service) outdatePosts(ctx context.Context) error {
	return s.eachDueContest(ctx, (*storage.Tx).DaysToEdit, func(t *txn, c storage.Contest) error { return t.OutdatePosts(c.ID) })
}

// eachDueContest changes the contests that find returns, a batch at a time and
// each with its place's lock, until there are no more.
func (s *Service) eachDueContest(
	ctx context.Context, find func(*storage.Tx, time.Time, int) ([]storage.Contest, error), change func(*txn, storage.Contest) error,
) error {
	for {
		changed, err := claimDue(ctx, s, find, placeOfContest, func(t *txn, c storage.Contest) (int64, bool, error) {
			return c.ID, true, change(t, c)
		})
		if len(changed) < claimSize {
			return err
		}
	}
}

// ClaimEdits returns daily posts that are out of date, and reserves them for the
// caller, who must edit each and call Edited, EditFailed, EditDelayed or
// PostGone. One that is not accounted for, as after a crash, is returned again
// a minute later.
func (s *Service) ClaimEdits(ctx context.Context) ([]Post, error) {
	if err := s.outdatePosts(ctx); err != nil {
		return nil, err
	}
	return claimDue(ctx, s, (*storage.Tx).PostsToEdit, contestOfPost, func(t *txn, row storage.Post) (Post, bool, error) {
		post, wanted, err := t.editOf(row)
		if err != nil {
			s.log.Error("Cannot rebuild a daily post", "day", row.Day, "error", err)
		}
		if wanted = wanted && err == nil; wanted {
			row.HeldUntil = t.now.Add(postLease)
		} else {
			row.Shown = row.Version
		}
		return post, wanted, t.PutPost(row)
	})
}

func (t *txn) editOf(row storage.Post) (post Post, wanted bool, err error) {
	day, err := t.Day(row.Day)
	if err != nil {
		return post, false, err
	}
	server, err := t.Server(day.Server)
	if err != nil || row.Message == "" || server.BotLeft {
		return post, false, err
	}
	post, err = t.post(server, day)
	post.Channel, post.Message, post.Role, post.Ping, post.version = row.Channel, row.Message, row.Role, row.Role != "", row.Version
	return post, true, err
}

// onEdit changes the record of a message that shows a contest.
func (s *Service) onEdit(ctx context.Context, contest int64, channel string, change func(*txn, *storage.Post) error) error {
	return s.writeContest(ctx, contest, func(t *txn) error {
		row, err := t.Post(contest, channel)
		if err != nil || row.Day == 0 {
			return err
		}
		if err := change(t, &row); err != nil {
			return err
		}
		return t.PutPost(row)
	})
}

// Edited records that a claimed edit has arrived.
func (s *Service) Edited(ctx context.Context, post Post) error {
	return s.onEdit(ctx, post.Day, post.Channel, func(_ *txn, row *storage.Post) error {
		row.Shown, row.HeldUntil, row.Failures = max(row.Shown, post.version), time.Time{}, 0
		return nil
	})
}

// EditDelayed records that Discord takes no edit of this one post for a while.
func (s *Service) EditDelayed(ctx context.Context, post Post, wait time.Duration) error {
	return s.onEdit(ctx, post.Day, post.Channel, func(t *txn, row *storage.Post) error {
		row.HeldUntil = t.now.Add(wait)
		return nil
	})
}

// EditFailed records the code of why a post could not be brought up to date. It
// is tried again later. A lasting problem is one that only an admin can cure.
func (s *Service) EditFailed(ctx context.Context, post Post, problem string, lasting bool) error {
	return s.onEdit(ctx, post.Day, post.Channel, func(t *txn, row *storage.Post) error {
		backOff(row, t.now, lasting)
		server, err := t.Server(post.Server)
		if err != nil || server.Channel != post.Channel {
			return err // A channel that the daily has left is not the admin's worry.
		}
		server.Problem, server.ProblemAt = problem, t.now
		return t.PutServer(server)
	})
}

func backOff(row *storage.Post, now time.Time, lasting bool) {
	wait := min(time.Minute<<min(row.Failures, 6), longestRetry)
	if row.Failures++; lasting {
		wait = longestLastingRetry
		if row.Failures >= mostFailedEdits {
			row.Shown, row.Failures = row.Version, 0
		}
	}
	row.HeldUntil = now.Add(wait)
}

// PostGone records that a post has been deleted. It is neither edited nor sent again.
func (s *Service) PostGone(ctx context.Context, post Post) error {
	return s.onEdit(ctx, post.Day, post.Channel, func(t *txn, row *storage.Post) error {
		if row.Message != post.Message {
			return nil
		}
		row.Message, row.Shown = "", row.Version
		day, err := t.Day(post.Day)
		if err != nil || day.Message != post.Message {
			return err
		}
		day.Message = ""
		return t.PutDay(&day)
	})
}

package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

// neverClaimed holds back for good a post that cron has no way to edit.
const neverClaimed = 100 * 365 * 24 * time.Hour

// RacePosted records the message that shows a race, unless one is known already.
func (s *Service) RacePosted(ctx context.Context, id int64, message string) error {
	return s.writeContest(ctx, id, func(t *txn) error {
		contest, err := t.Day(id)
		if err != nil || contest.Message != "" {
			return missing(err, nil)
		}
		// Whoever joined before now asked for an edit of no message.
		entrants, err := t.Entrants(id)
		if err != nil {
			return err
		}
		if contest.Message = message; entrants > 0 || contest.Settled {
			contest.EditAt = t.now.Add(raceEditDelay)
		}
		if err := t.PutDay(&contest); err != nil {
			return err
		}
		return t.PutPost(storage.Post{Day: id, Channel: contest.Channel, Message: message})
	})
}

// RaceGone records that nobody else can see a race's message: it has been
// deleted, or Discord made it private. The race then has a post with no message.
func (s *Service) RaceGone(ctx context.Context, id int64, message string) error {
	return s.writeContest(ctx, id, func(t *txn) error {
		contest, err := t.Day(id)
		if err != nil || contest.Message != "" && contest.Message != message {
			return err
		}
		contest.Message = ""
		if err := t.PutDay(&contest); err != nil {
			return err
		}
		return t.PutPost(storage.Post{Day: id, Channel: contest.Channel})
	})
}

// ClaimRaceEdits returns the races whose messages are out of date, and reserves
// each for the caller, who must call RaceEdited, RaceEditFailed or RaceGone. So a
// message has one edit on its way at a time.
func (s *Service) ClaimRaceEdits(ctx context.Context) ([]Race, error) {
	if err := s.outdatePosts(ctx); err != nil {
		return nil, err
	}
	return claimDue(ctx, s, (*storage.Tx).RacePostsToEdit, contestOfPost, func(t *txn, row storage.Post) (Race, bool, error) {
		race, err := t.raceToShow(row.Day)
		if err != nil {
			return Race{}, false, err
		}
		row.HeldUntil = t.now.Add(postLease)
		return race, true, t.PutPost(row)
	})
}

// raceToShow reads a race, with the version of its post.
func (t *txn) raceToShow(id int64) (Race, error) {
	contest, err := t.Day(id)
	if err != nil {
		return Race{}, missing(err, ErrNoRace)
	}
	post, err := t.Post(id, contest.Channel)
	if err != nil {
		return Race{}, err
	}
	race, err := t.race(contest, 0)
	race.version = post.Version
	return race, err
}

// RaceToShow returns a race for an edit of its message that has not been claimed.
// The caller calls RaceShown once the message shows it.
func (s *Service) RaceToShow(ctx context.Context, id int64) (race Race, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) error {
		race, err = t.raceToShow(id)
		return err
	})
	return race, err
}

// RaceShown records that a race's message shows what RaceToShow returned.
func (s *Service) RaceShown(ctx context.Context, race Race) error {
	return s.onEdit(ctx, race.Contest, race.Channel, func(_ *txn, post *storage.Post) error {
		post.Shown = max(post.Shown, min(race.version, post.Version))
		return nil
	})
}

// StaleRaces returns those of the races that are not live and whose messages are out of date.
func (s *Service) StaleRaces(ctx context.Context, ids []int64) (stale []int64, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) error {
		stale = nil
		for _, id := range ids {
			due, err := t.needsToken(id)
			if missing(err, nil) != nil {
				return err
			}
			if due {
				stale = append(stale, id)
			}
		}
		return nil
	})
	return stale, err
}

func (t *txn) needsToken(id int64) (bool, error) {
	race, err := t.Race(id)
	if err != nil || race.Live {
		return false, err
	}
	contest, err := t.Day(id)
	if err != nil {
		return false, err
	}
	post, err := t.Post(id, contest.Channel)
	return post.Version > post.Shown, err
}

// RaceEdited records that a claimed edit has arrived. With reached unset, the
// bot's own token cannot edit the message: the race is not live from then on,
// and its edits are left to whoever holds an interaction's token for it. See
// [Service.StaleRaces].
func (s *Service) RaceEdited(ctx context.Context, race Race, reached bool) error {
	return s.onEdit(ctx, race.Contest, race.Channel, func(t *txn, post *storage.Post) error {
		post.HeldUntil, post.Failures = time.Time{}, 0
		if reached {
			post.Shown = max(post.Shown, min(race.version, post.Version))
			return nil
		}
		row, err := t.Race(race.Contest)
		if err != nil {
			return err
		}
		row.Live, post.HeldUntil = false, t.now.Add(neverClaimed)
		return t.PutRace(row)
	})
}

// RaceEditFailed has an edit tried again later, and after wait at the soonest.
func (s *Service) RaceEditFailed(ctx context.Context, race Race, wait time.Duration) error {
	return s.onEdit(ctx, race.Contest, race.Channel, func(t *txn, post *storage.Post) error {
		post.HeldUntil = t.now.Add(max(wait, min(2*raceEditDelay<<min(post.Failures, 10), longestRetry)))
		post.Failures++
		return nil
	})
}

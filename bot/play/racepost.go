package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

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

// ClaimRaceEdits returns the races whose messages are out of date, and reserves
// each for the caller, who must call RaceEdited or RaceEditFailed. So a message
// has one edit on its way at a time.
func (s *Service) ClaimRaceEdits(ctx context.Context) ([]Race, error) {
	if err := s.outdatePosts(ctx); err != nil {
		return nil, err
	}
	return claimDue(ctx, s, (*storage.Tx).RacePostsToEdit, contestOfPost, func(t *txn, row storage.Post) (Race, bool, error) {
		contest, err := t.Day(row.Day)
		if err != nil {
			return Race{}, false, err
		}
		race, err := t.race(contest, 0)
		if err != nil {
			return Race{}, false, err
		}
		race.version, row.HeldUntil = row.Version, t.now.Add(postLease)
		return race, true, t.PutPost(row)
	})
}

// RaceEdited records that a claimed edit has arrived or, with reached unset, that
// the message is out of the bot's reach. Presses refresh it from then on.
func (s *Service) RaceEdited(ctx context.Context, race Race, reached bool) error {
	return s.onEdit(ctx, race.Contest, race.Channel, func(t *txn, post *storage.Post) error {
		post.Shown, post.HeldUntil, post.Failures = max(post.Shown, race.version), time.Time{}, 0
		row, err := t.Race(race.Contest)
		if err != nil || reached || !row.Live {
			return err
		}
		row.Live = false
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

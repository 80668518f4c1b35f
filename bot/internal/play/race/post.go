package race

import (
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// editDelay gathers the changes to a race's standings into one edit.
const editDelay = 2 * time.Second

// postOf returns a race's one post.
func postOf(t *play.Txn, id int64) (storage.Post, error) {
	posts, err := t.DB.Posts(id)
	if len(posts) == 0 {
		return storage.Post{}, err
	}
	return posts[0], err
}

func jobKind(record storage.Race) outbox.Kind {
	if record.Live {
		return EditJob
	}
	return RefreshJob
}

// Job names the race's [EditJob] or its [RefreshJob].
func (r Race) Job(kind outbox.Kind) outbox.Key {
	return outbox.Key{Kind: kind, Place: r.Contest.Place, Item: r.Contest.ID, Target: r.Post.Channel}
}

func askEdit(t *play.Txn, c contest.Contest, at time.Time) error {
	record, err := t.DB.Race(c.ID)
	if err != nil {
		return err
	}
	return t.DB.AskEdits(jobKind(record), c, at)
}

// Posted records the message that shows a race, unless one is known already.
func (s *Service) Posted(ctx context.Context, r Race, message string) error {
	return s.onPost(ctx, r, func(t *play.Txn, now Race) error {
		if now.Post.Message != "" && !now.Post.Deleted {
			return nil
		}
		return recordPost(t, now, message, now.Record.Weekly)
	})
}

// recordPost stores a race's message, from which a weekly race's time runs. outdated
// says that the message may not show the race as it stands.
func recordPost(t *play.Txn, r Race, message string, outdated bool) error {
	if r.Record.Weekly && r.Post.Message == "" && !r.Closed {
		r.Contest.OpensAt, r.Contest.ClosesAt = t.Now, t.Now.Add(r.Record.Length)
		if err := t.DB.PutContest(&r.Contest); err != nil {
			return err
		}
	}
	r.Post.Message, r.Post.Deleted = message, false
	if err := t.DB.PutPost(r.Post); err != nil || r.Entrants == 0 && !r.Closed && !outdated {
		return err
	}
	// Whoever joined before now asked for an edit of no message.
	return askEdit(t, r.Contest, t.Now.Add(editDelay))
}

// Outdated asks for an edit of a race's message now.
func (s *Service) Outdated(ctx context.Context, r Race) error {
	return s.onPost(ctx, r, func(t *play.Txn, now Race) error { return askEdit(t, now.Contest, t.Now) })
}

// OutOfReach records that the bot cannot edit a race's message unprompted after all.
func (s *Service) OutOfReach(ctx context.Context, r Race) error {
	return s.onPost(ctx, r, func(t *play.Txn, now Race) error {
		now.Record.Live = false
		return errors.Join(t.DB.PutRace(now.Record), askEdit(t, now.Contest, t.Now))
	})
}

// onPost gives change the race as it now stands, with its locks, unless it has been deleted.
func (s *Service) onPost(ctx context.Context, r Race, change func(*play.Txn, Race) error) error {
	return s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		switch now, err := read(t, r.Contest.ID, 0); {
		case errors.Is(err, ErrNoRace):
			return nil
		case err != nil:
			return err
		default:
			return change(t, now)
		}
	}, storage.PlaceLock(r.Contest.Place), storage.ContestLock(r.Contest.ID))
}

// ToShow returns a race for an edit of its message, if it has one.
func (s *Service) ToShow(ctx context.Context, id int64) (r Race, shown bool, err error) {
	err = s.games.Read(ctx, play.Actor{}, func(t *play.Txn) (err error) {
		if r, err = read(t, id, 0); errors.Is(err, ErrNoRace) {
			return nil
		}
		return err
	})
	return r, err == nil && r.Post.Message != "" && !r.Post.Deleted, err
}

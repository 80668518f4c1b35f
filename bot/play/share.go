package play

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"
)

// sharePause keeps a doubled press from posting twice, and still lets a player
// try again if the first post never arrived.
const sharePause = time.Minute

// Share returns a finished game for posting in public. A game is shared once:
// the caller must call Shared when the post has arrived.
func (s *Service) Share(ctx context.Context, who Actor, id int64) (Game, error) {
	return s.onGame(ctx, who, byID(id), func(g *session) error {
		switch {
		case g.row.Status != Won && g.row.Status != Lost:
			return ErrNotOver
		case g.row.Shared || g.now.Sub(g.row.SharedAt).Abs() < sharePause:
			return ErrJustShared
		}
		g.row.SharedAt = g.now
		return g.SaveProgress(g.row)
	})
}

// Shared records that a game's result has been posted.
func (s *Service) Shared(ctx context.Context, who Actor, id int64) error {
	return s.write(ctx, who, func(t *txn) error {
		row, err := t.ownGame(id)
		if err != nil {
			return err
		}
		row.Shared = true
		return t.SaveProgress(row)
	})
}

// Publish allows the player to post a page of standings or statistics in public.
// key holds the page as it now reads, so that the same is posted once in an hour.
func (s *Service) Publish(ctx context.Context, who Actor, key string) error {
	return s.write(ctx, who, func(t *txn) error {
		if err := t.notPostedWithin(key, requestRetention); err != nil {
			return err
		}
		return t.spend(publicPosts)
	})
}

// notPostedWithin returns [ErrJustShared] if a transaction has been through here
// with that key so recently, and was not refused afterwards.
func (t *txn) notPostedWithin(key string, window time.Duration) error {
	first, err := t.FirstSightWithin(fmt.Sprintf("post %x", sha256.Sum256([]byte(key))), t.now, window)
	if err == nil && !first {
		return ErrJustShared
	}
	return err
}

package play

import (
	"context"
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
// key names the page and the message that shows it, so that a doubled press
// posts it once.
func (s *Service) Publish(ctx context.Context, who Actor, key string) error {
	return s.write(ctx, who, func(t *txn) error {
		switch first, err := t.FirstSight("post "+key, t.now); {
		case err != nil:
			return err
		case !first:
			return ErrJustShared
		}
		return t.spend(publicPosts)
	})
}

// Once returns [ErrJustShared] if it has been called with that key in the last
// minute or two, so that a doubled press posts once.
func (s *Service) Once(ctx context.Context, key string) error {
	return s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		first, err := t.FirstSight(fmt.Sprint("once ", key, " ", t.now.Unix()/60), t.now)
		if err == nil && first {
			first, err = t.FirstSight(fmt.Sprint("once ", key, " ", t.now.Unix()/60+1), t.now)
		}
		if err == nil && !first {
			return ErrJustShared
		}
		return err
	})
}

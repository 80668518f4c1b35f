package play

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"
)

// DoubledPress is how long a second press to publish something is taken for a
// repeat of the first. After that a player can try again, in case it never arrived.
const DoubledPress = time.Minute

// PublishResult returns a finished game for showing in public. A game is published
// once: the caller must call ResultPublished when it has arrived.
func (s *Service) PublishResult(ctx context.Context, who Actor, id int64) (Game, error) {
	return s.change(ctx, who, byID(id), func(g *Session) error {
		switch {
		case g.Row.Status != Won && g.Row.Status != Lost:
			return ErrNotOver
		case g.Row.Posted || g.Txn.Now.Sub(g.Row.PostedAt).Abs() < DoubledPress:
			return ErrJustPublished
		}
		g.Row.PostedAt = g.Txn.Now
		return g.Txn.DB.SaveProgress(g.Row)
	})
}

// ResultPublished records that a game's result has been shown in public.
func (s *Service) ResultPublished(ctx context.Context, who Actor, id int64) error {
	return s.Write(ctx, who, func(t *Txn) error {
		row, err := t.ownGame(id)
		if err != nil {
			return err
		}
		row.Posted = true
		return t.DB.SaveProgress(row)
	})
}

// Publish allows the player to show a page in public. key holds the page as it
// now reads, so that the same is published once in an hour.
func (s *Service) Publish(ctx context.Context, who Actor, key string) error {
	return s.Write(ctx, who, func(t *Txn) error {
		if err := t.NotPublishedWithin(key, keyRetention); err != nil {
			return err
		}
		return t.Spend(Publications)
	})
}

// NotPublishedWithin returns [ErrJustPublished] if a transaction has been through
// here with that key so recently, and was not refused afterwards.
func (t *Txn) NotPublishedWithin(key string, window time.Duration) error {
	first, err := t.DB.Once(fmt.Sprintf("publish %x", sha256.Sum256([]byte(key))), t.Now, window)
	if err == nil && !first {
		return ErrJustPublished
	}
	return err
}

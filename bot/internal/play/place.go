package play

import (
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/engine"
	"spiderbot/storage"
)

// Place returns a place's record, with the default settings if none is stored.
func (t *Txn) Place(id string) (storage.Place, error) {
	place, err := t.DB.Place(id)
	if errors.Is(err, storage.ErrNotFound) {
		return storage.Place{ID: id, Zone: "UTC", Difficulty: engine.Intermediate}, nil
	}
	return place, err
}

// LockPlace takes the lock of the actor's place.
func (t *Txn) LockPlace() error { return t.DB.Lock(storage.PlaceLock(t.Who.Place)) }

// UsePlace returns the actor's place, and records that it is in use, so that its
// data neither expires now nor is overlooked when it does. A [Pass] cannot put off
// the deletion of a place that the bot has left.
func (t *Txn) UsePlace() (storage.Place, error) {
	place, err := t.Place(t.Who.Place)
	if err != nil || t.Now.Sub(place.UsedAt) < 24*time.Hour && place.UsedAt.After(place.RemovedAt) {
		return place, err
	}
	if t.Who.Pass.Number != 0 && place.BotLeft() {
		return place, nil
	}
	if !t.DB.Holds(storage.PlaceLock(place.ID)) {
		if err := t.LockPlace(); err != nil {
			return place, err
		}
		return t.UsePlace()
	}
	place.UsedAt = calendar.Latest(place.RemovedAt.Add(time.Millisecond), t.Now)
	return place, t.DB.PutPlace(place)
}

// SetMembership records whether the bot is in a place. A removal starts the 30
// days after which its data goes, and coming back ends them.
func (s *Service) SetMembership(ctx context.Context, id string, member bool) error {
	// Every place is announced at every start, and almost none has changed.
	if place, err := s.Place(ctx, id); err != nil || member && place.Member || !member && place.BotLeft() {
		return err
	}
	return s.Write(ctx, Actor{}, func(t *Txn) error {
		place, err := t.Place(id)
		if err != nil {
			return err
		}
		if place.Member, place.RemovedAt = member, (time.Time{}); !member {
			place.RemovedAt = calendar.Latest(place.UsedAt, t.Now)
		}
		return errors.Join(t.DB.PutPlace(place), t.DB.WakeJobs(id, t.Now))
	}, storage.PlaceLock(id))
}

// Place is [Txn.Place] in a transaction of its own.
func (s *Service) Place(ctx context.Context, id string) (place storage.Place, err error) {
	err = s.Read(ctx, Actor{}, func(t *Txn) (err error) {
		place, err = t.Place(id)
		return err
	})
	return place, err
}

// MemberPlaces returns the places that the bot is taken to be in.
func (s *Service) MemberPlaces(ctx context.Context) (ids []string, err error) {
	err = s.Read(ctx, Actor{}, func(t *Txn) (err error) {
		ids, err = t.DB.MemberPlaces()
		return err
	})
	return ids, err
}

package play

import (
	"context"

	"spiderbot/storage"
)

// ChannelError refuses to start a public game, since the place keeps those to another channel.
type ChannelError struct{ Channel string }

func (e *ChannelError) Error() string { return "public games are kept to channel " + e.Channel }

// MayStartInPublic returns a *[ChannelError] unless the actor is where public games
// may start. One that has started may go on wherever it is.
func (t *Txn) MayStartInPublic() error {
	place, err := t.Place(t.Who.Place)
	if kept := place.PlayChannel; err == nil && kept != "" && kept != t.Who.Channel && kept != t.Who.Parent {
		return &ChannelError{kept}
	}
	return err
}

// MayStartInPublic is [Txn.MayStartInPublic] in a transaction of its own.
func (s *Service) MayStartInPublic(ctx context.Context, who Actor) error {
	return s.Read(ctx, who, (*Txn).MayStartInPublic)
}

// KeepPublicGamesTo sets the one channel of a place in which public games start. An
// empty one means anywhere.
func (s *Service) KeepPublicGamesTo(ctx context.Context, id, channel string) error {
	return s.Write(ctx, Actor{Place: id}, func(t *Txn) error {
		place, err := t.UsePlace()
		if err != nil {
			return err
		}
		place.PlayChannel = channel
		return t.DB.PutPlace(place)
	}, storage.PlaceLock(id))
}

// ChannelDeleted lets public games start anywhere in a place, if they were kept to that channel.
func (s *Service) ChannelDeleted(ctx context.Context, id, channel string) error {
	return s.Write(ctx, Actor{}, func(t *Txn) error {
		place, err := t.Place(id)
		if err != nil || place.PlayChannel != channel {
			return err
		}
		place.PlayChannel = ""
		return t.DB.PutPlace(place)
	}, storage.PlaceLock(id))
}
